/* The pieces of text that notation.c puts together. Private to this folder. */
#ifndef ANALYZE_VALUES_PHRASE_H
#define ANALYZE_VALUES_PHRASE_H

#include "analyze/values/notation.h"
#include "support/text.h"

/* How tightly an expression holds together. */
typedef enum { CHOICE, LOGIC, RELATION, BITS, SUM, PRODUCT, ATOM } Precedence;

typedef struct {
    const char *text;
    Precedence precedence;
    bool starts_with_parameter;
} Phrase;

/* `kind` says how to show a constant. */
Phrase phrase_of(Notation *n, const Value *value, int depth, TypeKind kind);
Phrase call_phrase(Notation *n, const char *name, const Value *const *arguments, uint32_t count,
                   int depth, TypeKind kind);

/* ---- sum_phrases.c ---- */

/* The order in which the factors of a product are written. */
int in_writing_order(const void *left, const void *right);

Phrase sum_phrase(Notation *n, const Value *sum, int depth);
Phrase element_phrase(Notation *n, const Value *load, int depth);

/* ---- logic_phrases.c ---- */

Phrase comparison_phrase(Notation *n, const Value *test, int depth);
Phrase junction_phrase(Notation *n, const Value *test, int depth);

static inline Phrase atom(const char *text)
{
    return (Phrase){text, ATOM, false};
}

static inline const char *within(Notation *n, Phrase phrase, Precedence least)
{
    return phrase.precedence < least ? arena_format(n->arena, "(%s)", phrase.text) : phrase.text;
}

static inline Phrase prefix(Notation *n, const char *sign, Phrase phrase)
{
    return atom(arena_format(n->arena, "%s%s", sign, within(n, phrase, ATOM)));
}

static inline Phrase infix(Notation *n, Phrase left, const char *sign, Phrase right,
                           Precedence precedence)
{
    if (equals(sign, "+") && right.precedence >= PRODUCT && right.text[0] == '-') {
        sign = "-";
        right.text++;
    }
    /* C reads `a & 1 == 0` as `a & (1 == 0)`, and few readers know the order of the others. */
    Precedence least = precedence == LOGIC      ? RELATION
                       : precedence == RELATION ? SUM
                       : precedence == BITS     ? PRODUCT
                                                : precedence;
    return (Phrase){arena_format(n->arena, "%s %s %s", within(n, left, least), sign,
                                 within(n, right, MAX(least, precedence + 1))),
                    precedence, left.starts_with_parameter && left.precedence >= least};
}

#endif

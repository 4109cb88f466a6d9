/* Tests as a programmer writes them. */
#include "analyze/values/literal.h"
#include "analyze/values/logic.h"
#include "analyze/values/phrase.h"
#include "support/sort.h"

#include <inttypes.h>
#include <math.h>

static bool is_round(int64_t number)
{
    return number % 8 == 0 || number % 10 == 0;
}

/* `x > 63` and `x >= 64` are one value. The rounder bound is shown. */
static Phrase bounded(Notation *n, Phrase left, bool is_below, Value bound, TypeKind kind)
{
    bool shifts = !is_round(bound.number) && is_round((int64_t)((uint64_t)bound.number - 1));
    bound.number -= shifts;
    return infix(n, left,
                 is_below ? (shifts ? "<=" : "<")
                 : shifts ? ">"
                          : ">=",
                 atom(literal_text(n->arena, &bound, kind)), RELATION);
}

/* `x >= 3 && x < 10` is compiled to an unsigned `x - 3 < 7`. */
static Phrase bound_phrase(Notation *n, const Value *test, int depth)
{
    Value left = *test->operands[0], bound = *test->operands[1];
    bool is_below = test->operation == IS_LESS;
    if (test->source.kind != KIND_UNSIGNED || left.kind != VALUE_POLYNOMIAL || left.number >= 0 ||
        left.number < -INT16_MAX || bound.highest > INT16_MAX)
        return bounded(n, phrase_of(n, test->operands[0], depth - 1, KIND_SIGNED), is_below, bound,
                       test->source.kind);
    int64_t low = -left.number;
    bound.number += low;
    left.number = 0;
    left.shape = 0;
    Phrase range = {
        arena_format(
            n->arena, "%" PRId64 " <= %s", low,
            bounded(n, phrase_of(n, &left, depth - 1, KIND_SIGNED), true, bound, KIND_SIGNED).text),
        RELATION, false};
    return is_below ? range : prefix(n, "!", range);
}

/* `isnan(x)` and its like compare x with itself, or |x| with infinity. NULL text for the rest. */
static Phrase classification(Notation *n, const Value *test, int depth)
{
    static const struct {
        Relation relation;
        const char *name;
    } CLASSES[] = {{IS_UNORDERED, "isnan"}, {IS_LESS | IS_EQUAL, "!isnan"},
                   {IS_EQUAL, "isinf"},     {IS_LESS | IS_UNORDERED, "!isinf"},
                   {IS_LESS, "isfinite"},   {IS_EQUAL | IS_UNORDERED, "!isfinite"}};
    const Value *a = test->operands[0], *b = test->operands[1];
    bool is_with_infinity =
        is_operation(a, OP_ABS) && is_constant(b) && isinf(float_of(b)) && float_of(b) > 0;
    if (a->shape == b->shape && a->id == b->id &&
        (test->operation & (IS_EQUAL | IS_UNORDERED)) != (IS_EQUAL | IS_UNORDERED))
        return call_phrase(n, test->operation & IS_UNORDERED ? "isnan" : "!isnan", &a, 1, depth,
                           KIND_FLOAT);
    for (size_t i = 0; is_with_infinity && i < COUNT_OF(CLASSES); i++)
        if (CLASSES[i].relation == (test->operation & ~(Relation)IS_GREATER))
            return call_phrase(n, CLASSES[i].name, a->operands, 1, depth, KIND_FLOAT);
    return atom(NULL);
}

/* The side that depends on the thread or on a loop is the one that a programmer puts first. */
static int variety_of(const Value *value, int depth)
{
    if (value->kind == VALUE_SYMBOL)
        return value->operation == SYMBOL_COUNTER ? 2
               : value->name &&
                       (starts_with(value->name, "%tid") || starts_with(value->name, "%ctaid"))
                   ? 3
                   : 0;
    int variety = value->kind >= VALUE_ITERATION ? 1 + (value->kind == VALUE_ITERATION) : 0;
    for (uint32_t i = 0; depth && value->kind < VALUE_ITERATION && i < value->count; i++)
        variety = MAX(variety, variety_of(value->operands[i], depth - 1));
    return variety;
}

Phrase comparison_phrase(Notation *n, const Value *test, int depth)
{
    static const char *const SIGNS[] = {
        "is never", "<", "==", "<=", ">", "!=", ">=", "is ordered with"};
    bool is_float = test->source.kind == KIND_FLOAT;
    Phrase named = is_float ? classification(n, test, depth) : atom(NULL);
    if (named.text)
        return named;
    if (!is_float && is_constant(test->operands[1]) && test->source.kind != KIND_BITS)
        return bound_phrase(n, test, depth);
    Phrase sides[] = {
        phrase_of(n, test->operands[0], depth - 1, is_float ? KIND_FLOAT : KIND_SIGNED),
        phrase_of(n, test->operands[1], depth - 1, is_float ? KIND_FLOAT : KIND_SIGNED)};
    int order = variety_of(test->operands[1], 4) - variety_of(test->operands[0], 4);
    bool is_turned = !is_constant(test->operands[1]) &&
                     (order ? order > 0 : strcmp(sides[0].text, sides[1].text) > 0);
    Relation relation = is_turned ? mirrored(test->operation) : test->operation;
    /* A test that holds for NaN is the negation of one that the source can have. */
    bool is_negated = relation & IS_UNORDERED && relation != (IS_UNORDERED | IS_LESS | IS_GREATER);
    Phrase plain = infix(n, sides[is_turned], SIGNS[(is_negated ? ~relation : relation) & 7],
                         sides[!is_turned], RELATION);
    return is_negated ? prefix(n, "!", plain) : plain;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const Phrase *)left)->text, ((const Phrase *)right)->text);
}

Phrase junction_phrase(Notation *n, const Value *test, int depth)
{
    Phrase *members = ARENA_NEW(n->arena, Phrase, test->count);
    for (uint32_t i = 0; i < test->count; i++)
        members[i] = phrase_of(n, test->operands[i], depth, KIND_PRED);
    stable_sort(members, test->count, sizeof *members, by_text);
    Text text = {.arena = n->arena};
    for (uint32_t i = 0; i < test->count; i++) {
        text_separate(&text, test->kind == VALUE_ALL ? " && " : " || ");
        text_add(&text, within(n, members[i], RELATION));
    }
    return (Phrase){text_string(&text), LOGIC, false};
}

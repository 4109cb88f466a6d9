/* Conditions as reduced ordered binary decision diagrams (Bryant), so that branches, guards and
 * logic that mean the same are the same term. A node is a VALUE_SELECT of one bit on an atom. */
#ifndef ANALYZE_RESULTS_DECISIONS_H
#define ANALYZE_RESULTS_DECISIONS_H

#include "analyze/results/terms.h"

/* Any value of one bit, as a decision. */
const Value *decision_of(TermTable *terms, const Value *test);

/* `then` where the decision holds and `otherwise` elsewhere. All three may be decisions. */
const Value *choice(TermTable *terms, const Value *decision, const Value *then,
                    const Value *otherwise);

/* A decision that is as simple as can be found, and equal to the given one wherever `care` holds.
 */
const Value *cofactor(TermTable *terms, const Value *decision, const Value *care);

/* A value without the choices at its top that `known` decides. */
const Value *narrowed(TermTable *terms, const Value *value, const Value *known);

/* The number that `known` says an integer is equal to, or else the integer. */
const Value *known_number(TermTable *terms, const Value *integer, const Value *known);

bool is_known_non_negative(TermTable *terms, const Value *integer, const Value *known);

static inline const Value *opposite(TermTable *terms, const Value *decision)
{
    return choice(terms, decision, terms->never, terms->always);
}

static inline const Value *conjunction(TermTable *terms, const Value *a, const Value *b)
{
    return choice(terms, a, b, terms->never);
}

static inline const Value *disjunction(TermTable *terms, const Value *a, const Value *b)
{
    return choice(terms, a, terms->always, b);
}

/* `a` and not `b`. */
static inline const Value *except(TermTable *terms, const Value *a, const Value *b)
{
    return choice(terms, b, terms->never, a);
}

static inline bool implies(TermTable *terms, const Value *a, const Value *b)
{
    return a == b || except(terms, a, b) == terms->never;
}

static inline bool is_choice(const Value *value)
{
    return value->kind == VALUE_SELECT && value->type.bits > 1;
}

#endif

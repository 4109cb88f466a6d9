#include "analyze/results/decisions.h"

#include "analyze/values/logic.h"

enum { MOST_RELATED = 24 };

enum { ATOM_AT, THEN_AT, OTHERWISE_AT };

static const Value *select_node(TermTable *terms, const Value *test, const Value *then,
                                const Value *otherwise)
{
    if (then == otherwise)
        return then;
    return intern(&terms->table,
                  (Value){VALUE_SELECT,
                          .type = {then->type.bits == 1 ? KIND_PRED : KIND_BITS, then->type.bits},
                          .count = 3, .operands = (const Value *[]){test, then, otherwise}});
}

/* The newest atom is at the top, so that one more test on a path costs one more node. */
static const Value *later_atom(const Value *atom, const Value *decision)
{
    return is_constant(decision) || (atom && atom->id > decision->operands[ATOM_AT]->id)
               ? atom
               : decision->operands[ATOM_AT];
}

static const Value *arm_of(const Value *decision, const Value *atom, int arm)
{
    return !is_constant(decision) && decision->operands[ATOM_AT] == atom ? decision->operands[arm]
                                                                         : decision;
}

static const Value *if_then_else(TermTable *terms, const Value *f, const Value *g, const Value *h)
{
    g = g == f ? terms->always : g;
    h = h == f ? terms->never : h;
    if (is_constant(f) || g == h)
        return f->number ? g : h;
    if (g == terms->always && h == terms->never)
        return f;
    uint64_t key = key_of_three(f, g, h);
    const Value *known = term_at(terms, map_get(&terms->choices, key));
    if (known || !enter_recursion(terms))
        return known ? known : terms->never;
    const Value *atom = later_atom(later_atom(f->operands[ATOM_AT], g), h), *arms[3];
    for (int arm = THEN_AT; arm <= OTHERWISE_AT; arm++)
        arms[arm] =
            if_then_else(terms, arm_of(f, atom, arm), arm_of(g, atom, arm), arm_of(h, atom, arm));
    const Value *node = select_node(terms, atom, arms[THEN_AT], arms[OTHERWISE_AT]);
    map_put(terms->arena, &terms->choices, key, node->id);
    return leave_recursion(terms, node);
}

/* The `restrict` of Coudert and Madre. */
const Value *cofactor(TermTable *terms, const Value *decision, const Value *care)
{
    if (is_constant(decision) || is_constant(care) || decision == care)
        return decision == care && !is_constant(care) ? terms->always : decision;
    uint64_t key = key_of_three(decision, care, care);
    const Value *result = term_at(terms, map_get(&terms->cofactors, key));
    if (result || !enter_recursion(terms))
        return result ? result : decision;
    const Value *atom = later_atom(decision->operands[ATOM_AT], care);
    const Value *then = arm_of(care, atom, THEN_AT), *otherwise = arm_of(care, atom, OTHERWISE_AT);
    if (atom != decision->operands[ATOM_AT])
        result = cofactor(terms, decision, disjunction(terms, then, otherwise));
    else if (then == terms->never)
        result = cofactor(terms, decision->operands[OTHERWISE_AT], otherwise);
    else if (otherwise == terms->never)
        result = cofactor(terms, decision->operands[THEN_AT], then);
    else {
        then = cofactor(terms, decision->operands[THEN_AT], then);
        otherwise = cofactor(terms, decision->operands[OTHERWISE_AT], otherwise);
        result = select_node(terms, atom, then, otherwise);
    }
    map_put(terms->arena, &terms->cofactors, key, result->id);
    return leave_recursion(terms, result);
}

/* ---- Choices between values ---- */

const Value *narrowed(TermTable *terms, const Value *value, const Value *known)
{
    while (is_choice(value) && known != terms->always && spend(terms, 1)) {
        const Value *together = conjunction(terms, known, value->operands[0]);
        if (together != known && together != terms->never)
            break;
        value = value->operands[together == known ? THEN_AT : OTHERWISE_AT];
    }
    return value;
}

/* Of a decision and its opposite, this is true of one. */
static bool holds_without_atoms(TermTable *terms, const Value *decision)
{
    int64_t depth = 0;
    for (; !is_constant(decision); depth++)
        decision = decision->operands[OTHERWISE_AT];
    spend(terms, depth / 16);
    return decision->number;
}

const Value *choice(TermTable *terms, const Value *decision, const Value *then,
                    const Value *otherwise)
{
    if (is_constant(decision) || then == otherwise)
        return decision->number ? then : otherwise;
    if (then->type.bits == 1)
        return if_then_else(terms, decision, then, otherwise);
    const Value *tests[] = {decision, opposite(terms, decision)};
    const Value *arms[] = {narrowed(terms, then, tests[0]), narrowed(terms, otherwise, tests[1])};
    /* Nested choices between two values are one choice. */
    for (int outer = 0; outer < 2; outer++) {
        const Value *nested = arms[outer];
        for (int inner = 0; inner < 2 && is_choice(nested); inner++) {
            if (nested->operands[OTHERWISE_AT - inner] != arms[!outer] || !enter_recursion(terms))
                continue;
            const Value *test = inner ? opposite(terms, nested->operands[0]) : nested->operands[0];
            return leave_recursion(terms, choice(terms, conjunction(terms, tests[outer], test),
                                                 nested->operands[THEN_AT + inner], arms[!outer]));
        }
    }
    bool is_turned = holds_without_atoms(terms, decision);
    return select_node(terms, tests[is_turned], arms[is_turned], arms[!is_turned]);
}

/* ---- Atoms ---- */

static bool holds_for(const Value *comparison, int64_t left, int64_t right)
{
    unsigned bits = comparison->source.bits;
    int order =
        comparison->source.kind == KIND_SIGNED
            ? COMPARE(sign_extended((uint64_t)left, bits), sign_extended((uint64_t)right, bits))
            : COMPARE((uint64_t)left & mask_of(bits), (uint64_t)right & mask_of(bits));
    return comparison->operation & (order < 0 ? IS_LESS : order ? IS_GREATER : IS_EQUAL);
}

/* Bit 2a + b is set if two comparisons of one subject can have the truth values a and b. Between
 * the numbers that are tried, neither changes. */
static unsigned possible_together(const Value *a, const Value *b)
{
    unsigned possible = 0;
    if (a->source.kind == KIND_FLOAT) {
        for (Relation order = IS_LESS; order <= IS_UNORDERED; order <<= 1)
            possible |= 1U << (2 * !!(a->operation & order) + !!(b->operation & order));
        return possible;
    }
    bool has_bounds = is_constant(a->operands[1]);
    int64_t rights[] = {a->operands[1]->number, b->operands[1]->number};
    uint64_t edges[] = {0, mask_of(a->source.bits) >> 1, (uint64_t)rights[0], (uint64_t)rights[1]};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        for (int near = -1; near <= 1; near++) {
            int64_t left = has_bounds ? (int64_t)(edges[i] + (uint64_t)near) : near;
            int64_t right = (int64_t)i - 1;
            possible |= 1U << (2 * holds_for(a, left, has_bounds ? rights[0] : right) +
                               holds_for(b, left, has_bounds ? rights[1] : right));
        }
    }
    return possible;
}

/* For its comparisons with constants. */
static uint64_t subject_key(const Value *integer)
{
    return (UINT64_C(2) << ID_BITS | integer->id) << ID_BITS;
}

static uint64_t subject_of(const Value *comparison)
{
    const Value *left = comparison->operands[0], *right = comparison->operands[1];
    uint64_t kind = comparison->source.kind == KIND_FLOAT ? 3 + (uint64_t)comparison->number : 1;
    return compares_with_number(comparison) ? subject_key(left)
                                            : (kind << ID_BITS | left->id) << ID_BITS | right->id;
}

/* Of the lengths from 1 to 3 none is a multiple of 4, as a split loop relies on. */
static const Value *without_short_multiples(TermTable *terms, const Value *test,
                                            const Value *decision)
{
    const Value *rest = test->operands[0];
    if (test->operation != IS_EQUAL || !equals_number(test->operands[1], 0) ||
        !is_with_constant(rest, OP_AND) || !is_power_of_two(rest->operands[1]->highest + 1))
        return decision;
    const Value *below = offset_by(&terms->table, rest->operands[0], -1);
    const Value *is_short =
        comparison(&terms->table, IS_LESS, KIND_UNSIGNED, below, rest->operands[1]);
    const Value *known = term_at(terms, map_get(&terms->definitions, is_short->id));
    return known ? except(terms, decision, known) : decision;
}

/* What earlier comparisons of its subject imply is built into it. So `x == 1` and `x == 2` exclude
 * each other, and `x < 32` needs no `x < 64` beside it. */
static const Value *define_comparison(TermTable *terms, const Value *comparison)
{
    const Value *decision = term_at(terms, map_get(&terms->definitions, comparison->id));
    if (decision)
        return decision;
    decision = select_node(terms, comparison, terms->always, terms->never);
    if (comparison->source.kind != KIND_FLOAT)
        decision = without_short_multiples(terms, comparison, decision);
    uint32_t earlier = map_get(&terms->earlier_comparisons, subject_of(comparison));
    map_put(terms->arena, &terms->earlier_comparisons, subject_of(comparison), comparison->id);
    map_put(terms->arena, &terms->earlier_comparisons, comparison->id, earlier);
    for (int i = 0; i < MOST_RELATED && earlier != NONE; i++) {
        unsigned possible = possible_together(term_at(terms, earlier), comparison);
        const Value *arms[2];
        for (int holds = 0; holds < 2; holds++) {
            unsigned own = possible >> 2 * holds & 3;
            arms[holds] = own == 1 ? terms->never : own == 2 ? terms->always : decision;
        }
        decision =
            choice(terms, term_at(terms, map_get(&terms->definitions, earlier)), arms[1], arms[0]);
        earlier = map_get(&terms->earlier_comparisons, earlier);
    }
    map_put(terms->arena, &terms->definitions, comparison->id, decision->id);
    return decision;
}

const Value *decision_of(TermTable *terms, const Value *test)
{
    if (is_constant(test) || test->kind == VALUE_SELECT)
        return test;
    if (is_junction(test)) {
        const Value *whole = test->kind == VALUE_ALL ? terms->always : terms->never;
        for (uint32_t i = 0; i < test->count; i++)
            whole = (test->kind == VALUE_ALL ? conjunction : disjunction)(
                terms, whole, decision_of(terms, test->operands[i]));
        return whole;
    }
    if (test->kind == VALUE_NOT)
        return opposite(terms, decision_of(terms, test->operands[0]));
    if (test->kind != VALUE_COMPARE)
        return select_node(terms, test, terms->always, terms->never);
    const Value *positive = positive_form(&terms->table, test);
    const Value *decision = define_comparison(terms, positive);
    return positive == test ? decision : opposite(terms, decision);
}

const Value *known_number(TermTable *terms, const Value *integer, const Value *known)
{
    uint32_t id = map_get(&terms->earlier_comparisons, subject_key(integer));
    for (int i = 0; i < MOST_RELATED && id != NONE; i++) {
        const Value *comparison = term_at(terms, id);
        if (comparison->operation == IS_EQUAL &&
            implies(terms, known, term_at(terms, map_get(&terms->definitions, id))))
            return comparison->operands[1];
        id = map_get(&terms->earlier_comparisons, id);
    }
    return integer;
}

bool is_known_non_negative(TermTable *terms, const Value *integer, const Value *known)
{
    if (is_non_negative(integer))
        return true;
    /* n - (n & 3) lies between 0 and n. */
    for (uint32_t i = 0; integer->kind == VALUE_POLYNOMIAL && i < integer->count; i += 2) {
        const Value *rest = integer->operands[i];
        if (is_with_constant(rest, OP_AND) && is_non_negative(rest) &&
            integer == minus(&terms->table, rest->operands[0], rest))
            return is_known_non_negative(terms, rest->operands[0], known);
    }
    uint32_t id = map_get(&terms->earlier_comparisons, subject_key(integer));
    for (int i = 0; i < MOST_RELATED && id != NONE; i++) {
        const Value *test = term_at(terms, id),
                    *holds = term_at(terms, map_get(&terms->definitions, id));
        bool is_signed = test->source.kind == KIND_SIGNED;
        if (test->operation == IS_LESS && test->operands[1]->number >= 0 &&
            implies(terms, known, is_signed ? opposite(terms, holds) : holds))
            return true;
        id = map_get(&terms->earlier_comparisons, id);
    }
    return false;
}

/* Two polynomials, term by term. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { LEAST_LIKENESS = 4 };

static Values monomials_of(Edit *e, const Polynomial *sum)
{
    Values monomials = {ARENA_NEW(e->arena, const Value *, sum->count), sum->count, 0};
    for (uint32_t i = 0; i < sum->count; i++)
        monomials.items[i] = sum->terms[i].monomial;
    return monomials;
}

static void compare_products(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    Values factors[] = {factors_of(&a), factors_of(&b)};
    const uint32_t *partners =
        pair_operands(e->al, factors[SIDE_A], factors[SIDE_B], LEAST_LIKENESS);
    uint32_t lone = NONE, lone_count = 0,
             other = factors[SIDE_B].count * (factors[SIDE_B].count - 1) / 2;
    for (uint32_t i = 0; i < factors[SIDE_A].count; i++) {
        if (partners[i] == NONE) {
            lone = i;
            lone_count++;
            continue;
        }
        other -= partners[i];
        descend(e, pair, factors[SIDE_A].items[i], factors[SIDE_B].items[partners[i]]);
    }
    if (factors[SIDE_A].count != factors[SIDE_B].count || lone_count > 1)
        report_difference(e, pair, a, b);
    else if (lone_count)
        descend(e, pair, factors[SIDE_A].items[lone], factors[SIDE_B].items[other]);
}

/* The two may be the same in terms of the iterations, or else of the source's counters. */
static void choose_terms(Edit *e, ValuePair *pair)
{
    if (pair->values[SIDE_A]->shape == pair->values[SIDE_B]->shape)
        return;
    const Value *counted[] = {in_counters(e->al, SIDE_A, pair->values[SIDE_A]),
                              in_counters(e->al, SIDE_B, pair->values[SIDE_B])};
    if ((counted[SIDE_A] != pair->values[SIDE_A]) == (counted[SIDE_B] != pair->values[SIDE_B]) ||
        counted[SIDE_A]->shape == counted[SIDE_B]->shape)
        memcpy(pair->values, counted, sizeof counted);
}

/* Sums that agree in their low halves differ only in where they are widened. */
static void compare_widths(Edit *e, ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    if (a->type.bits != b->type.bits && !(is_non_negative(a) && is_non_negative(b)) &&
        pair->role != CHANGE_OF_ADDRESS)
        report_types(e, pair, a->type, b->type);
    if (a->shape == b->shape || MAX(a->type.bits, b->type.bits) != 64)
        return;
    const Value *low[] = {resized(e->table, a, 32, KIND_BITS), resized(e->table, b, 32, KIND_BITS)};
    if (low[SIDE_A]->shape != low[SIDE_B]->shape || a->number != b->number)
        return;
    Type narrow = {KIND_BITS, 32}, wide = {KIND_BITS, 64};
    if (a->type.bits == b->type.bits)
        report_types(e, pair, a->count > b->count ? wide : narrow,
                     a->count > b->count ? narrow : wide);
    memcpy(pair->values, low, sizeof low);
}

/* The terms that have no partner with their factor. */
typedef struct {
    Polynomial sums[SIDES];
    uint32_t refactored; /* pairs that differ in their factors alone */
    int64_t factors[SIDES];
} Leftover;

static uint32_t count_factors(const Value *monomial)
{
    monomial = without_casts(monomial);
    return factors_of(&monomial).count;
}

static void pair_terms(Edit *e, const ValuePair *pair, const Polynomial sums[SIDES], Leftover *left)
{
    const uint32_t *partners = pair_operands(e->al, monomials_of(e, &sums[SIDE_A]),
                                             monomials_of(e, &sums[SIDE_B]), LEAST_LIKENESS);
    for (uint32_t i = 0; i < sums[SIDE_A].count; i++) {
        if (partners[i] == NONE)
            continue;
        const Addend terms[] = {sums[SIDE_A].terms[i], sums[SIDE_B].terms[partners[i]]};
        bool is_whole = terms[SIDE_A].factor == terms[SIDE_B].factor;
        bool is_same = terms[SIDE_A].monomial->shape == terms[SIDE_B].monomial->shape;
        bool has_as_many =
            count_factors(terms[SIDE_A].monomial) == count_factors(terms[SIDE_B].monomial);
        if (!is_same && (!has_as_many || (count_factors(terms[SIDE_A].monomial) > 1 &&
                                          (!is_whole || sums[SIDE_A].count != sums[SIDE_B].count))))
            continue;
        descend(e, pair, terms[SIDE_A].monomial, terms[SIDE_B].monomial);
        left->refactored += !is_whole;
        for (int side = 0; side < SIDES; side++) {
            left->factors[side] = is_whole ? left->factors[side] : terms[side].factor;
            if (is_whole)
                add_term(&left->sums[side], terms[side].monomial,
                         (int64_t) - (uint64_t)terms[side].factor);
        }
    }
}

static void report_leftover(Edit *e, ValuePair *pair, Leftover *left)
{
    Polynomial *a = &left->sums[SIDE_A], *b = &left->sums[SIDE_B];
    bool has_one_constant = a->constant == b->constant;
    bool is_one_number = a->count == left->refactored && b->count == left->refactored &&
                         left->refactored + !has_one_constant == 1;
    if (has_one_constant)
        a->constant = b->constant = 0;
    const Value *parts[] = {polynomial_value(e->table, a), polynomial_value(e->table, b)};
    bool is_partial =
        parts[SIDE_A] != pair->values[SIDE_A] || parts[SIDE_B] != pair->values[SIDE_B];
    if (is_partial && !pair->is_index && !is_small(pair->contexts))
        memcpy(pair->contexts, pair->values, sizeof pair->contexts);
    Finding *finding = report_difference(e, pair, parts[SIDE_A], parts[SIDE_B]);
    only_clause(finding)->count = is_partial;
    /* A term that came or went, or that changed its sign, is no other constant. */
    bool is_other_number =
        is_one_number &&
        (left->refactored ? (uint64_t)left->factors[SIDE_A] + (uint64_t)left->factors[SIDE_B] != 0
                          : a->constant && b->constant);
    if (finding->change.kind == CHANGE_OF_ARITHMETIC || finding->change.kind == CHANGE_OF_CONSTANT)
        finding->change.kind = is_other_number ? CHANGE_OF_CONSTANT : CHANGE_OF_ARITHMETIC;
}

/* Under `x == 0` a compiler writes 0 for x. Such terms go into the constant. */
static void use_equalities(Polynomial *own, const Value *reach)
{
    Values tests = reach ? conjuncts_of(&reach) : (Values){0};
    FOR_EACH (const Value *, test, &tests) {
        if ((*test)->kind != VALUE_COMPARE || (*test)->operation != IS_EQUAL ||
            !is_constant((*test)->operands[1]))
            continue;
        for (uint32_t i = 0; i < own->count; i++) {
            Addend term = own->terms[i];
            if (term.monomial->shape != (*test)->operands[0]->shape)
                continue;
            own->constant =
                sign_extended((uint64_t)own->constant +
                                  (uint64_t)term.factor * (uint64_t)(*test)->operands[1]->number,
                              own->bits);
            add_term(own, term.monomial, (int64_t) - (uint64_t)term.factor);
        }
    }
}

void compare_sums(Edit *e, ValuePair *pair)
{
    choose_terms(e, pair);
    compare_widths(e, pair);
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    if (a->kind != VALUE_POLYNOMIAL && b->kind != VALUE_POLYNOMIAL) {
        if (a->kind == VALUE_PRODUCT || b->kind == VALUE_PRODUCT)
            compare_products(e, pair, a, b);
        else
            descend(e, pair, a, b);
        return;
    }
    Polynomial sums[SIDES];
    read_polynomial(&sums[SIDE_A], a);
    read_polynomial(&sums[SIDE_B], b);
    Leftover left = {.sums = {sums[SIDE_A], sums[SIDE_B]}};
    pair_terms(e, pair, sums, &left);
    bool has_one_reach = pair->reaches[SIDE_A] && pair->reaches[SIDE_B] &&
                         pair->reaches[SIDE_A]->shape == pair->reaches[SIDE_B]->shape;
    for (int side = 0; side < SIDES; side++)
        if (!left.sums[side ^ 1].count && has_one_reach)
            use_equalities(&left.sums[side], pair->reaches[side]);
    const Polynomial *x = &left.sums[SIDE_A], *y = &left.sums[SIDE_B];
    if (x->constant == y->constant && x->count == 1 && y->count == 1 &&
        x->terms[0].factor == y->terms[0].factor)
        descend(e, pair, x->terms[0].monomial, y->terms[0].monomial);
    else if (x->count || y->count || x->constant != y->constant)
        report_leftover(e, pair, &left);
}

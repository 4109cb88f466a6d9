/* Two tests. Each is taken as it holds for the code that it guards. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { LEAST_LIKENESS = 6, SKELETON_DEPTH = 3 };

static void forget_context(ValuePair *pair)
{
    pair->contexts[SIDE_A] = pair->contexts[SIDE_B] = NULL;
    pair->values[SIDE_A] = pair->values[SIDE_B] = NULL;
}

/* The tests for the first iteration of two loops whose course has a row. */
static bool enter_one_loop(Edit *e, const Value *a, const Value *b)
{
    uint32_t loop = loop_entered_by(e->al, SIDE_B, b);
    const LoopMatch *match = loop == NONE ? NULL : &e->al->loops[SIDE_B][loop];
    return match && match->differs && loop_entered_by(e->al, SIDE_A, a) == match->partner;
}

/* Without overflow, `n - 1 < 1` is `n < 2`. */
static bool have_one_gap(Edit *e, const Value *a, const Value *b, bool is_mirrored)
{
    if (a->source.kind != KIND_SIGNED || b->source.kind != KIND_SIGNED ||
        a->source.bits != b->source.bits)
        return false;
    const Value *gaps[] = {minus(e->table, a->operands[0], a->operands[1]),
                           minus(e->table, b->operands[is_mirrored], b->operands[!is_mirrored])};
    Relation relations[] = {a->operation, is_mirrored ? mirrored(b->operation) : b->operation};
    for (int side = 0; side < SIDES; side++) {
        if (relations[side] & IS_EQUAL)
            gaps[side] = offset_by(e->table, gaps[side], relations[side] & IS_LESS ? -1 : 1);
        relations[side] &= ~(Relation)IS_EQUAL;
    }
    return relations[SIDE_A] == relations[SIDE_B] && gaps[SIDE_A] == gaps[SIDE_B];
}

static void compare_comparisons(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    bool is_mirrored = are_crossed(e->al, a->operands, b->operands);
    const Value *others[] = {b->operands[is_mirrored], b->operands[!is_mirrored]};
    Relation relation = is_mirrored ? mirrored(b->operation) : b->operation;
    if ((!pair->guards_event && enter_one_loop(e, a, b)) || have_one_gap(e, a, b, is_mirrored))
        return;
    bool is_alike[] = {likeness(e->al, a->operands[0], others[0]) >= LEAST_LIKENESS,
                       likeness(e->al, a->operands[1], others[1]) >= LEAST_LIKENESS};
    bool is_whole = relation != a->operation ||
                    (a->source.kind == KIND_FLOAT) != (b->source.kind == KIND_FLOAT) ||
                    (!is_alike[0] && !is_alike[1] && a->operands[0]->shape != others[0]->shape &&
                     a->operands[1]->shape != others[1]->shape);
    pair->contexts[SIDE_A] = pair->contexts[SIDE_B] = NULL;
    if (is_whole) {
        report_difference(e, pair, a, b);
        forget_context(pair);
    } else if (a->source.kind != b->source.kind && a->source.kind != KIND_BITS &&
               b->source.kind != KIND_BITS && a->shape == b->shape) {
        report_types(e, pair, a->source, b->source);
    }
    for (int i = 0; i < 2; i++)
        if (!is_whole || is_alike[i])
            descend(e, pair, a->operands[i], others[i]);
}

/* Whether two tests are one function of comparisons that have partners. With a `pair`, those are
 * then compared. */
static bool are_rearranged(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    Atoms atoms[SIDES] = {{.count = 0}, {.count = 0}};
    uint64_t columns[MOST_ATOMS];
    if (!collect_atoms(e->table, a, &atoms[SIDE_A]) || !collect_atoms(e->table, b, &atoms[SIDE_B]))
        return false;
    const uint32_t *partners =
        pair_operands(e->al, (Values){atoms[SIDE_A].items, atoms[SIDE_A].count, 0},
                      (Values){atoms[SIDE_B].items, atoms[SIDE_B].count, 0}, UINT32_MAX);
    for (uint32_t i = 0, spare = atoms[SIDE_B].count; i < atoms[SIDE_A].count; i++) {
        if (partners[i] == NONE && spare == MOST_ATOMS)
            return false;
        columns[i] = atom_column(partners[i] == NONE ? spare++ : partners[i]);
    }
    bool is_same = truth_table(e->table, a, &atoms[SIDE_A], columns) ==
                   truth_table(e->table, b, &atoms[SIDE_B], NULL);
    for (uint32_t i = 0; is_same && pair && i < atoms[SIDE_A].count; i++)
        if (partners[i] != NONE)
            descend(e, pair, atoms[SIDE_A].items[i], atoms[SIDE_B].items[partners[i]]);
    return is_same;
}

static void report_lone_test(Edit *e, ValuePair pair, int side, const Value *test)
{
    uint32_t origin = statement_behind(e, side, test), loop = loop_entered_by(e->al, side, test);
    forget_context(&pair);
    pair.values[side] = test;
    pair.origins[side] = origin == NONE ? pair.origins[side] : origin;
    if (!is_first_meeting(e, &pair, hash_mix(side, positive_form(e->table, test)->id)))
        return;
    Finding *finding = add_finding(e, &pair, pair.role, SAYS_TEST);
    only_clause(finding)->side = side;
    finding->change.is_removal = side == SIDE_A;
    finding->is_doubtful |= e->al->has_doubtful_loop && loop != NONE;
    finding->is_weak |=
        !pair.guards_event &&
        (loop != NONE ? e->al->loops[side][loop].differs || e->al->loops[side][loop].partner == NONE
                      : loop_entered_by(e->al, side ^ 1, test) != NONE);
}

static Values members_as(const Value *const *test, ValueKind kind)
{
    return (*test)->kind == kind
               ? (Values){(const Value **)(*test)->operands, (*test)->count, 0}
               : (Values){(const Value **)test, !is_true(*test) || kind == VALUE_ANY, 0};
}

static const Value *joined(Edit *e, Values members, const uint32_t *partners, ValueKind kind,
                           uint32_t *count)
{
    const Value *rest = truth(e->table, kind == VALUE_ALL);
    for (uint32_t i = 0; i < members.count; i++) {
        if (partners[i] == NONE)
            rest = (kind == VALUE_ALL ? both : either)(e->table, rest, members.items[i]);
        *count += partners[i] == NONE;
    }
    return rest;
}

static bool share_a_comparison(Edit *e, const Value *a, const Value *b)
{
    Atoms of_a = {0}, of_b = {0};
    collect_atoms(e->table, a, &of_a);
    collect_atoms(e->table, b, &of_b);
    for (uint32_t i = 0; i < of_a.count * of_b.count; i++)
        if (of_a.items[i / of_b.count]->shape == of_b.items[i % of_b.count]->shape)
            return true;
    return false;
}

static void compare_members(Edit *e, ValuePair *pair, const Value *a, const Value *b,
                            ValueKind kind)
{
    Values members[] = {members_as(&a, kind), members_as(&b, kind)};
    uint32_t *partners[] = {pair_operands(e->al, members[SIDE_A], members[SIDE_B], LEAST_LIKENESS),
                            new_indices(e->arena, members[SIDE_B].count)};
    uint32_t lone[SIDES] = {0};
    ValuePair inner = *pair;
    forget_context(&inner);
    for (uint32_t i = 0; i < members[SIDE_A].count; i++) {
        if (partners[SIDE_A][i] == NONE)
            continue;
        partners[SIDE_B][partners[SIDE_A][i]] = i;
        descend(e, &inner, members[SIDE_A].items[i], members[SIDE_B].items[partners[SIDE_A][i]]);
    }
    const Value *rest[] = {joined(e, members[SIDE_A], partners[SIDE_A], kind, &lone[SIDE_A]),
                           joined(e, members[SIDE_B], partners[SIDE_B], kind, &lone[SIDE_B])};
    if (!lone[SIDE_A] && !lone[SIDE_B])
        return;
    if (kind == VALUE_ANY && !(lone[SIDE_A] == 1 && lone[SIDE_B] == 1)) {
        report_difference(e, pair, a, b);
    } else if (lone[SIDE_A] && lone[SIDE_B] &&
               (share_a_comparison(e, rest[SIDE_A], rest[SIDE_B]) ||
                lone[SIDE_A] + lone[SIDE_B] == 2)) {
        if (!is_junction(rest[SIDE_A]) && !is_junction(rest[SIDE_B]))
            descend(e, &inner, rest[SIDE_A], rest[SIDE_B]);
        else if (!are_rearranged(e, &inner, rest[SIDE_A], rest[SIDE_B]))
            report_difference(e, &inner, rest[SIDE_A], rest[SIDE_B]);
    } else {
        for (int side = SIDES; side-- > 0;)
            for (uint32_t i = 0; i < members[side].count; i++)
                if (partners[side][i] == NONE)
                    report_lone_test(e, inner, side, members[side].items[i]);
    }
}

/* The guards of a switch's arms are compared by the numbers that pass them. */
static bool differ_in_cases(Edit *e, const ValuePair *pair)
{
    const Value *subjects[SIDES];
    SwitchCases cases = split_into_cases(e->al, pair->values, subjects);
    ValuePair inner = *pair;
    forget_context(&inner);
    FOR_EACH (const SwitchCase, own, &cases)
        if (!own->is_named && is_false(own->values[SIDE_A]) != is_false(own->values[SIDE_B]))
            return false;
    FOR_EACH (const SwitchCase, own, &cases) {
        if (is_false(own->values[SIDE_A]) == is_false(own->values[SIDE_B]))
            descend(e, &inner, own->values[SIDE_A], own->values[SIDE_B]);
        else
            report_lone_test(e, inner, is_false(own->values[SIDE_B]),
                             negation(e->table, own->test));
    }
    if (cases.count)
        descend(e, &inner, subjects[SIDE_A], subjects[SIDE_B]);
    return cases.count;
}

void compare_tests(Edit *e, ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    if (pair->role == CHANGE_OF_ARITHMETIC || pair->role == CHANGE_OF_ADDRESS)
        pair->role = CHANGE_OF_CONDITION;
    if (a->kind == VALUE_COMPARE && b->kind == VALUE_COMPARE)
        compare_comparisons(e, pair, a, b);
    else if (a->kind == VALUE_NOT && b->kind == VALUE_NOT)
        descend(e, pair, a->operands[0], b->operands[0]);
    else if (!is_junction(a) && !is_junction(b) && !is_true(a) && !is_true(b))
        report_difference(e, pair, a, b);
    else if (a->shape == b->shape || (!are_rearranged(e, pair, a, b) && !differ_in_cases(e, pair)))
        compare_members(e, pair, a, b,
                        a->kind == VALUE_ALL || b->kind == VALUE_ALL || is_true(a) || is_true(b)
                            ? VALUE_ALL
                            : VALUE_ANY);
}

/* The operators and numbers near the top, without what is carried, and of a load only its offset.
 */
static uint64_t skeleton_of(Edit *e, int side, const Value *value, int depth)
{
    value = without_casts(value);
    if (value->kind == VALUE_POLYNOMIAL && !compilers_differ(e->d))
        value = in_counters(e->al, side, value);
    if (value->kind == VALUE_LOAD && !compilers_differ(e->d))
        return (uint64_t)offset_of_load(value);
    if (!value->count || value->kind >= VALUE_ITERATION || !depth)
        return value->count || value->kind == VALUE_ITERATION || is_symbol(value, SYMBOL_COUNTER)
                   ? 0
                   : value->shape;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < value->count; i++)
        sum += skeleton_of(e, side, value->operands[i], depth - !is_junction(value));
    Relation relation =
        value->kind == VALUE_COMPARE && skeleton_of(e, side, value->operands[0], depth - 1) >
                                            skeleton_of(e, side, value->operands[1], depth - 1)
            ? mirrored(value->operation)
            : value->operation;
    return hash_mix(hash_mix(sum, (uint64_t)value->kind << 16 | relation), (uint64_t)value->number);
}

bool ask_otherwise(Edit *e, const Value *a, const Value *b)
{
    if (depends_on_thread(a) != depends_on_thread(b) && !compilers_differ(e->d))
        return true;
    bool is_same =
        a->shape == b->shape ||
        skeleton_of(e, SIDE_A, a, SKELETON_DEPTH) == skeleton_of(e, SIDE_B, b, SKELETON_DEPTH) ||
        are_rearranged(e, NULL, a, b);
    return !is_same;
}

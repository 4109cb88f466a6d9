/* Follows two values down for as long as they apply the same operations, and reports where that
 * ends. So "X became Y" is said only of two operands that stand in one place of one expression. */
#include "analyze/changes/edit.h"
#include "analyze/values/floats.h"
#include "analyze/values/logic.h"

enum {
    DEEPEST_ARGUMENT = 2,

    LARGEST_CONTEXT = 16,
    MOST_PAIRED = 32,
    MOST_DIFFERENCES = 2048,
    MOST_BETWEEN_COMPILERS = 16
};

static bool is_test(const Value *value)
{
    return value->type.bits == 1;
}

static int size_within(const Value *value, int most)
{
    int size = !is_cast(value) && !is_constant(value);
    for (uint32_t i = 0; i < value->count && size <= most && value->kind != VALUE_CARRIED; i++)
        size += size_within(value->operands[i], most - size);
    return size;
}

bool is_small(const Value *const values[SIDES])
{
    return values[SIDE_A] && values[SIDE_B] && values[SIDE_A]->height <= LARGEST_CONTEXT &&
           values[SIDE_B]->height <= LARGEST_CONTEXT &&
           MAX(size_within(values[SIDE_A], LARGEST_CONTEXT),
               size_within(values[SIDE_B], LARGEST_CONTEXT)) <= LARGEST_CONTEXT;
}

/* What is stored is followed first, so that a value with several uses is told as the gravest. */
static void queue(Edit *e, ValuePair pair)
{
    int rank = pair.role == CHANGE_OF_CONDITION ? 2 : pair.role == CHANGE_OF_ADDRESS;
    if (++pair.depth > DEEPEST_ARGUMENT &&
        (pair.subject == OF_ARGUMENT || pair.subject == OF_OPERAND) &&
        pair.role == CHANGE_OF_ARITHMETIC)
        pair.subject = OF_NOTHING;
    /* The floats that a loop's test is made on are the loop's work, and no counters. */
    if (pair.subject == OF_LOOP_TEST && pair.values[SIDE_B]->type.kind == KIND_FLOAT &&
        pair.values[SIDE_B]->count) {
        pair.role = CHANGE_OF_ARITHMETIC;
        pair.subject = OF_NOTHING;
        pair.is_told = false;
    }
    pair.guards_event &= is_test(pair.values[SIDE_B]);
    pair.also = pair.depth > DEEPEST_ARGUMENT + 1 ? 0 : pair.also;
    if (pair.values[SIDE_A] != pair.values[SIDE_B])
        ARRAY_PUSH(e->arena, &e->pending[rank], pair);
}

/* A difference is shown in the largest expression round it that is still small. An index stays in
 * its brackets, and a product in its sum. */
void descend(Edit *e, const ValuePair *parent, const Value *a, const Value *b)
{
    ValuePair pair = *parent;
    const Value *own = parent->values[SIDE_B];
    bool is_product = own && own->kind == VALUE_PRODUCT && parent->contexts[SIDE_B];
    if (a->shape != b->shape && !parent->is_index && !is_product && !is_small(parent->contexts))
        memcpy(pair.contexts, parent->values, sizeof pair.contexts);
    pair.is_index &= own && is_sum(own) && is_sum(b);
    pair.values[SIDE_A] = a;
    pair.values[SIDE_B] = b;
    queue(e, pair);
}

void descend_afresh(Edit *e, ValuePair pair, const Value *a, const Value *b)
{
    pair.contexts[SIDE_A] = pair.contexts[SIDE_B] = NULL;
    pair.is_index = false;
    pair.values[SIDE_A] = a;
    pair.values[SIDE_B] = b;
    queue(e, pair);
}

void descend_as(Edit *e, ValuePair pair, ChangeKind role, Subject subject, const Value *a,
                const Value *b)
{
    pair.is_told &= role == CHANGE_OF_LOOP;
    pair.guards_event = false;
    pair.depth = 0;
    pair.role = role;
    pair.subject = subject;
    pair.is_index = role == CHANGE_OF_ADDRESS;
    pair.values[SIDE_A] = a;
    pair.values[SIDE_B] = b;
    if (!pair.is_index)
        pair.contexts[SIDE_A] = pair.contexts[SIDE_B] = NULL;
    queue(e, pair);
}

Finding *add_finding(Edit *e, const ValuePair *pair, ChangeKind kind, Predicate predicate)
{
    Finding finding = {{kind, .uses = 1}, {pair->origins[SIDE_A], pair->origins[SIDE_B]},
                       pair->loop,        pair->is_doubtful,
                       pair->owner,       .is_weak = pair->is_told && kind == CHANGE_OF_LOOP};
    Clause *clause = add_clause(e, &finding.change, predicate);
    clause->subject = pair->subject;
    clause->name = pair->name;
    clause->array = pair->array;
    finding.change.may_be = pair->also | (pair->cases ? kind_bit(CHANGE_OF_CONDITION) : 0);
    for (int side = 0; side < SIDES; side++) {
        clause->values[side] = pair->values[side];
        clause->contexts[side] = pair->contexts[side];
    }
    ARRAY_PUSH(e->arena, &e->findings, finding);
    return ARRAY_LAST(&e->findings);
}

Finding *report_difference(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    bool is_number = is_constant(without_casts(a)) && is_constant(without_casts(b));
    Finding *finding = add_finding(
        e, pair, is_number && pair->role == CHANGE_OF_ARITHMETIC ? CHANGE_OF_CONSTANT : pair->role,
        SAYS_VALUE);
    only_clause(finding)->values[SIDE_A] = a;
    only_clause(finding)->values[SIDE_B] = b;
    return finding;
}

static void compare_carried(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    const Carried *of_a = &e->al->traces[SIDE_A].carried.items[a->number],
                  *of_b = &e->al->traces[SIDE_B].carried.items[b->number];
    pair->is_doubtful |= e->al->loops[SIDE_A][of_a->loop].partner != of_b->loop;
    e->mixups += !pair->is_doubtful && *map_at(e->arena, &e->carried_partners, (uint64_t)a->number,
                                               (uint32_t)b->number) != b->number;
    descend_afresh(e, *pair, a->operands[0], b->operands[0]);
    if (of_a->next && of_b->next)
        descend_afresh(e, *pair, of_a->next, of_b->next);
}

/* Which arm is which is the compiler's choice, and it turns the test to suit. */
static void compare_selections(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    const Value *test = a->operands[0], *other = b->operands[0];
    bool is_crossed =
        are_crossed(e->al, a->operands + 1, b->operands + 1) ||
        (negation(e->table, other)->shape == test->shape &&
         !are_crossed(e->al, a->operands + 1, (const Value *[]){b->operands[2], b->operands[1]}));
    if (likeness(e->al, test, other) <= SAME_OPERATION + 1 &&
        MIN(likeness(e->al, a->operands[1], b->operands[1 + is_crossed]),
            likeness(e->al, a->operands[2], b->operands[2 - is_crossed])) < SAME_OPERATION) {
        report_difference(e, pair, a, b)->change.may_be |= kind_bit(CHANGE_OF_CONDITION);
        return;
    }
    descend(e, pair, a->operands[1], b->operands[1 + is_crossed]);
    descend(e, pair, a->operands[2], b->operands[2 - is_crossed]);
    descend_as(e, *pair, pair->role == CHANGE_OF_LOOP ? CHANGE_OF_LOOP : CHANGE_OF_CONDITION,
               OF_NOTHING, test, is_crossed ? negation(e->table, other) : other);
}

static void compare_operands(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    bool is_crossed = commutes(a) && are_crossed(e->al, a->operands, b->operands);
    if (a->count == 2 && a->operands[0]->shape != b->operands[0]->shape && !commutes(a) &&
        a->operands[0]->shape == b->operands[1]->shape &&
        a->operands[1]->shape == b->operands[0]->shape) {
        report_difference(e, pair, a, b);
        is_crossed = true;
    }
    for (uint32_t i = 0; i < a->count; i++)
        descend(e, pair, a->operands[i], b->operands[i < 2 ? i ^ is_crossed : i]);
}

static void compare_alike(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    switch (a->kind) {
    case VALUE_ITERATION:
        if (e->al->loops[SIDE_A][a->number].partner != b->number)
            report_difference(e, pair, a, b)->is_weak |=
                is_lone_loop(e->al, SIDE_A, (uint32_t)a->number) ||
                is_lone_loop(e->al, SIDE_B, (uint32_t)b->number);
        break;
    case VALUE_CARRIED:
        compare_carried(e, pair, a, b);
        break;
    case VALUE_LOAD:
        compare_loads(e, pair, a, b);
        break;
    case VALUE_RESULT:
        pair_makers(e->al, a, b);
        compare_inputs_of(e, *pair, event_at(e->al, SIDE_A, (uint32_t)a->number),
                          event_at(e->al, SIDE_B, (uint32_t)b->number));
        break;
    case VALUE_SELECT:
        compare_selections(e, pair, a, b);
        break;
    default:
        compare_precision(e, pair, a, b);
        compare_operands(e, pair, a, b);
    }
}

/* What differs below the latest finding is part of that. */
static void doubt_below(const Edit *e, ValuePair *pair)
{
    pair->owner = pair->is_doubtful ? pair->owner : e->findings.count;
    pair->is_doubtful = true;
}

/* A choice by a test that one side's loop is left on is told as that exit. */
static bool chooses_by_exit(const Edit *e, const Value *value)
{
    Atoms atoms = {0};
    if (value->kind == VALUE_SELECT)
        collect_atoms(e->table, value->operands[0], &atoms);
    for (uint32_t i = 0; i < atoms.count; i++)
        if (map_get(&e->exit_tests, atoms.items[i]->shape) != NONE)
            return true;
    return false;
}

/* How many links a chain such as a long sum has above one of them; 0 if it is no chain. */
static int64_t count_links(const Value *chain, const Value *link)
{
    int64_t count = 0;
    for (const Value *at = chain; at != link; count++) {
        if (!is_operation(at, OP_ADD) || at->count != 2 || count > MOST_UNROLLED)
            return 0;
        at = at->operands[at->operands[1] == link ||
                          (at->operands[0] != link &&
                           at->operands[1]->height > at->operands[0]->height)];
    }
    return count;
}

/* One side does more to a value than the other. */
static bool compare_wrapped(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    const Value *values[] = {a, b};
    WrappedValue wrapping = find_wrapping(e->al, values);
    int side = wrapping.side;
    if (side == NO_SIDE || (wrapping.is_guess && is_small(values)))
        return false;
    Finding *finding = report_difference(e, pair, a, b);
    finding->change.is_removal = side == SIDE_A;
    finding->change.may_be |=
        values[side]->kind == VALUE_SELECT ? kind_bit(CHANGE_OF_CONDITION) : 0;
    if (map_get(&e->shapes[side ^ 1], values[side]->shape) != NONE)
        finding->change.may_be |= kind_bit(CHANGE_OF_PLACE);
    finding->is_weak |= chooses_by_exit(e, values[side]);
    only_clause(finding)->numbers[side] = count_links(values[side], wrapping.inner);
    values[side] = wrapping.inner;
    for (int each = 0; each < SIDES && !wrapping.is_guess; each++)
        only_clause(finding)->shared[each] = values[each]->shape;
    if (wrapping.is_guess)
        doubt_below(e, pair);
    descend_afresh(e, *pair, without_casts(values[SIDE_A]), without_casts(values[SIDE_B]));
    return true;
}

/* Two variables or registers, of which each side has only one, are one with a new name. */
static bool is_renaming(Edit *e, const Value *a, const Value *b)
{
    bool are_names =
        (is_symbol(a, SYMBOL_VARIABLE) && is_symbol(b, SYMBOL_VARIABLE) && a->space == b->space) ||
        (is_symbol(a, SYMBOL_UNDEFINED) && is_symbol(b, SYMBOL_UNDEFINED) &&
         !module_on(e, SIDE_A)->is_fragment);
    if (!are_names || map_get(&e->shapes[SIDE_B], a->shape) != NONE ||
        map_get(&e->shapes[SIDE_A], b->shape) != NONE)
        return false;
    return *map_at(e->arena, &e->renamed[SIDE_A], a->id, b->id) == b->id &&
           *map_at(e->arena, &e->renamed[SIDE_B], b->id, a->id) == a->id;
}

static bool are_one_number(const Value *a, const Value *b)
{
    if (a->type.bits == b->type.bits || (a->type.kind != KIND_FLOAT && b->type.kind != KIND_FLOAT))
        return a->number == b->number;
    return (float)float_of(a) == (float)float_of(b);
}

/* Operations that differ may still have operands in common, which may hold edits of their own. */
static void compare_unlike(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    bool is_replaced_effect = a->kind == VALUE_RESULT && b->kind == VALUE_RESULT;
    if (is_replaced_effect) { /* the inventory tells that */
        pair_makers(e->al, a, b);
        compare_inputs_of(e, *pair, event_at(e->al, SIDE_A, (uint32_t)a->number),
                          event_at(e->al, SIDE_B, (uint32_t)b->number));
        return;
    }
    report_difference(e, pair, a, b);
    ValuePair doubted = *pair;
    doubt_below(e, &doubted);
    if (a->kind >= VALUE_ITERATION || b->kind >= VALUE_ITERATION)
        return;
    Values lists[] = {{(const Value **)a->operands, MIN(a->count, MOST_PAIRED), 0},
                      {(const Value **)b->operands, MIN(b->count, MOST_PAIRED), 0}};
    const uint32_t *partners = pair_operands(e->al, lists[SIDE_A], lists[SIDE_B], MUCH_ALIKE);
    for (uint32_t i = 0; i < lists[SIDE_A].count; i++) {
        const Value *own = a->operands[i],
                    *other = partners[i] == NONE ? NULL : b->operands[partners[i]];
        if (other && !is_constant(own))
            descend_afresh(e, own->shape == other->shape ? *pair : doubted, own, other);
    }
}

/* After an assert that may have returned, a compiler loads a value again. */
static const Value *past_reload(const Value *value, const Value *other)
{
    return value->kind == VALUE_SELECT && value->shape != other->shape &&
                   value->operands[1]->kind == VALUE_LOAD &&
                   value->operands[1]->shape == value->operands[2]->shape
               ? value->operands[1]
               : value;
}

/* After a loop that may not run, a value is chosen between its start and its last. The start is
 * compared where it is carried round, or if the other side has such a choice too. */
static const Value *past_entry_test(Edit *e, int side, const Value *value, const Value *other)
{
    uint32_t loop =
        value->kind == VALUE_SELECT ? loop_entered_by(e->al, side, value->operands[0]) : NONE;
    if (loop == NONE)
        return value;
    const TracedLoop *own = loop_at(e->al, side, loop);
    int arm = own->entry_test == value->operands[0] ? 1 : 2;
    const Value *inside = value->operands[arm], *start = value->operands[3 - arm];
    FOR_EACH (const Carried, carried, &e->al->traces[side].carried)
        if (carried->next == inside && carried->phi->operands[0] == start)
            return inside;
    bool has_partner =
        other->kind == VALUE_SELECT && loop_entered_by(e->al, side ^ 1, other->operands[0]) != NONE;
    return !has_partner && value->shape != other->shape &&
                   !is_invariant_in(inside, own->iteration) &&
                   is_invariant_in(start, own->iteration)
               ? inside
               : value;
}

/* What the compiler was free to spell in either way, beside a flag for fast math. */
static const Value *as_division(Edit *e, const Value *value, const Value *other)
{
    if (!math_flags_differ(e->d) || !is_float_operation(value, OP_MUL) ||
        !is_float_operation(other, OP_DIV))
        return value;
    for (int i = 0; i < 2; i++) {
        const Value *factor = value->operands[i], *divisor = NULL;
        if (is_float_operation(factor, OP_DIV) && is_constant(factor->operands[0]) &&
            float_of(factor->operands[0]) == 1)
            divisor = factor->operands[1];
        if (is_constant(factor) && is_constant(other->operands[1]) &&
            float_constant(e->table, value->type, 1 / float_of(other->operands[1]))->shape ==
                factor->shape)
            divisor = other->operands[1];
        if (divisor)
            return float_operation(e->table, value->type, OP_DIV, other->rounding,
                                   value->operands[!i], divisor);
    }
    return value;
}

static bool is_respelled(Edit *e, const ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    Values inputs[SIDES];
    unsigned bits = pair->role == CHANGE_OF_ADDRESS ? MIN(a->type.bits, 32) : a->type.bits;
    if (a->type.bits != b->type.bits || !agree_on_samples(e->al, pair->values, bits, inputs))
        return false;
    e->differences += compilers_differ(e->d); /* sampling is slow, and those respell nearly all */
    const uint32_t *partners = pair_operands(e->al, inputs[SIDE_A], inputs[SIDE_B], UINT32_MAX);
    for (uint32_t i = 0; i < inputs[SIDE_A].count; i++)
        if (partners[i] != NONE)
            descend_afresh(e, *pair, inputs[SIDE_A].items[i], inputs[SIDE_B].items[partners[i]]);
    return true;
}

static bool is_switch(Edit *e, const ValuePair *pair)
{
    const Value *subjects[SIDES];
    SwitchCases cases =
        pair->cases ? (SwitchCases){0} : split_into_cases(e->al, pair->values, subjects);
    ValuePair inner = *pair;
    inner.cases =
        cases.count ? memcpy(ARENA_NEW(e->arena, SwitchCases, 1), &cases, sizeof cases) : NULL;
    inner.is_guessed = inner.has_rivals = false;
    FOR_EACH (const SwitchCase, own, &cases) {
        inner.own_case = own;
        descend_afresh(e, inner, own->values[SIDE_A], own->values[SIDE_B]);
    }
    if (cases.count)
        descend_as(e, *pair, CHANGE_OF_CONDITION, OF_NOTHING, subjects[SIDE_A], subjects[SIDE_B]);
    return cases.count;
}

/* Two choices with like arms are compared as they stand, so that another test is told as that. So
 * are two by one test, unless an arm asks it again. */
static bool is_renested(Edit *e, const ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B], *cases[3][SIDES];
    bool are_choices = a->kind == VALUE_SELECT && b->kind == VALUE_SELECT;
    bool is_crossed = are_choices && are_crossed(e->al, a->operands + 1, b->operands + 1);
    if (are_choices && a->operands[1]->shape == b->operands[1 + is_crossed]->shape &&
        a->operands[2]->shape == b->operands[2 - is_crossed]->shape)
        return false;
    if (!split_on_common_test(e->al, pair->values, cases))
        return false;
    bool are_arms = true;
    for (int i = 0; are_choices && i < 2 * SIDES; i++)
        are_arms &= cases[i / SIDES][i % SIDES] == pair->values[i % SIDES]->operands[2 - i / SIDES];
    if (are_choices && a->operands[0]->shape == b->operands[0]->shape &&
        (are_arms || (is_junction(a->operands[0]) && !pair->cases)))
        return false;
    for (int holds = 0; holds <= 1; holds++)
        descend_afresh(e, *pair, cases[holds][SIDE_A], cases[holds][SIDE_B]);
    descend_as(e, *pair, CHANGE_OF_CONDITION, OF_NOTHING, cases[2][SIDE_A], cases[2][SIDE_B]);
    return true;
}

uint32_t statement_behind(Edit *e, int side, const Value *value)
{
    const Map *origins = &e->al->traces[side].origins;
    uint32_t origin = map_get(origins, value->id);
    if (origin != NONE || !is_test(value) || is_constant(value))
        return origin;
    origin = map_get(origins, negation(e->table, value)->id);
    return origin == NONE && is_junction(value) ? statement_behind(e, side, value->operands[0])
                                                : origin;
}

bool is_first_meeting(Edit *e, const ValuePair *pair, uint64_t key)
{
    enum { IN_PASSING = 1, PLAINLY = 2, AT_AN_EVENT = 3 };
    uint32_t way = pair->is_told || pair->is_doubtful ? IN_PASSING
                   : pair->guards_event               ? AT_AN_EVENT
                                                      : PLAINLY;
    uint32_t *before = map_at(e->arena, &e->compared, hash_mix(key, pair->also), 0);
    bool is_first = way > *before;
    *before = MAX(*before, way);
    return is_first;
}

static bool is_new_pair(Edit *e, ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    for (int side = 0; side < SIDES; side++) {
        uint32_t origin = statement_behind(e, side, pair->values[side]);
        pair->origins[side] = origin == NONE ? pair->origins[side] : origin;
        map_at(e->arena, &e->seen[side], pair->values[side]->id, pair->role);
    }
    /* A test and its negation are one. */
    if (is_test(a) && is_test(b) && positive_form(e->table, a) != a) {
        a = negation(e->table, a);
        b = negation(e->table, b);
    }
    /* One constant for another in two places is two edits. */
    return (!a->count && !b->count) || is_first_meeting(e, pair, (uint64_t)a->id << 32 | b->id);
}

static void compare_step(Edit *e, ValuePair *pair)
{
    for (int side = 0; side < SIDES; side++) {
        const Value *other = pair->values[side ^ 1],
                    *own = as_forwarded(e->al, side, pair->values[side], other);
        pair->values[side] = past_entry_test(e, side, past_reload(own, other), other);
    }
    if (pair->values[SIDE_A] == pair->values[SIDE_B] || !is_new_pair(e, pair))
        return;
    const Value *a = without_casts(pair->values[SIDE_A]), *b = without_casts(pair->values[SIDE_B]);
    if (is_cast(pair->values[SIDE_A]) || is_cast(pair->values[SIDE_B])) {
        if (likeness(e->al, a, b) > 1)
            compare_casts(e, pair);
        memcpy(pair->values, (const Value *[]){a, b}, sizeof pair->values);
        compare_step(e, pair);
        return;
    }
    a = as_division(e, a, b);
    b = as_division(e, b, a);
    if (is_awaited(a) != is_awaited(b)) {
        only_clause(add_finding(e, pair, CHANGE_OF_BARRIER, SAYS_AWAITED))->side = is_awaited(b);
        descend(e, pair, is_awaited(a) ? a->operands[0] : a, is_awaited(b) ? b->operands[0] : b);
    } else if (is_test(a) && is_test(b) && (is_logic(a) || is_logic(b))) {
        compare_tests(e, pair);
    } else if (is_constant(a) && is_constant(b)) {
        if (!are_one_number(a, b))
            report_difference(e, pair, a, b);
    } else if (a->kind == VALUE_SYMBOL && b->kind == VALUE_SYMBOL) {
        if (a->shape == b->shape && a->operation == SYMBOL_PARAMETER)
            compare_types(e, pair, a->type, b->type);
        else if (a->shape != b->shape && !is_renaming(e, a, b))
            report_difference(e, pair, a, b);
    } else if (a->shape != b->shape && (is_respelled(e, pair) || is_switch(e, pair) ||
                                        is_renested(e, pair) || compare_wrapped(e, pair, a, b))) {
        return;
    } else if ((is_sum(a) || is_sum(b)) && a->type.kind != KIND_FLOAT &&
               b->type.kind != KIND_FLOAT) {
        compare_sums(e, pair);
    } else if (apply_one_operation(a, b)) {
        compare_alike(e, pair, a, b);
    } else {
        compare_unlike(e, pair, a, b);
    }
}

/* After so many differences, more of them would tell a reader nothing. */
static void give_up(Edit *e, const ValuePair *pair)
{
    static const ChangeKinds BELOW_A_VALUE = 1U << CHANGE_OF_TYPE | 1U << CHANGE_OF_CONDITION |
                                             1U << CHANGE_OF_CONSTANT | 1U << CHANGE_OF_ARITHMETIC |
                                             1U << CHANGE_OF_ADDRESS;
    for (int side = 0; side < SIDES; side++)
        add_unknown(e, BELOW_A_VALUE | kind_bit(pair->role), side, pair->origins[side]);
}

static void follow(Edit *e, const ValuePair *pair)
{
    uint32_t known = e->findings.count;
    ValuePair step = *pair;
    if (e->differences > (compilers_differ(e->d) ? MOST_BETWEEN_COMPILERS : MOST_DIFFERENCES) &&
        pair->role > CHANGE_OF_WARP) {
        give_up(e, pair);
        return;
    }
    for (int side = 0; side < SIDES; side++)
        step.parents[side] = without_casts(pair->values[side]);
    step.has_rivals = has_rival_operands(e->al, step.parents[SIDE_A], step.parents[SIDE_B]);
    step.is_guessed |= step.has_rivals;
    step.is_doubtful |= is_chance_pair(e, pair);
    if (pair->own_case && step.parents[SIDE_B]->count &&
        is_in_other_case(pair->cases, pair->own_case, step.parents[SIDE_B]))
        step.own_case = NULL;
    compare_step(e, &step);
    for (uint32_t i = known; i < e->findings.count; i++, e->differences++) {
        only_clause(&e->findings.items[i])->places[SIDE_B].guard =
            step.own_case ? step.own_case->test : NULL;
        weigh_finding(e, pair, &e->findings.items[i]);
    }
}

void follow_pending(Edit *e)
{
    uint32_t done[COUNT_OF(e->pending)] = {0};
    for (size_t rank = 0; rank < COUNT_OF(e->pending);) {
        if (done[rank] == e->pending[rank].count) {
            done[rank] = e->pending[rank].count = 0;
            rank++;
            continue;
        }
        ValuePair next = e->pending[rank].items[done[rank]++];
        follow(e, &next);
        rank = 0;
    }
}

void compare_value_pair(Edit *e, ValuePair pair)
{
    queue(e, pair);
    follow_pending(e);
}

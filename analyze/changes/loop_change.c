/* Loops that came or went, and the start, step and bound of those that stayed. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { MOST_ADDRESSES_TRIED = 64 };

typedef struct {
    Edit *e;
    uint32_t index[SIDES];
    const TracedLoop *loops[SIDES];
    LoopMatch *matches[SIDES];
    Change change;
} LoopPair;

static ValuePair pair_in(const LoopPair *p, ChangeKind role, Subject subject, const Value *a,
                         const Value *b)
{
    return (ValuePair){{a, b},
                       .origins = {p->loops[SIDE_A]->statement, p->loops[SIDE_B]->statement},
                       .role = role,
                       .subject = subject,
                       .loop = p->index[SIDE_B],
                       .also = p->change.may_be,
                       .is_doubtful = p->matches[SIDE_B]->is_doubtful};
}

static void say(LoopPair *p, Predicate predicate, const Value *a, const Value *b)
{
    Clause *clause = add_clause(p->e, &p->change, predicate);
    clause->values[SIDE_A] = as_shown(p->e->al, SIDE_A, a);
    clause->values[SIDE_B] = as_shown(p->e->al, SIDE_B, b);
}

/* The two may hold other edits, such as to the index of a bound that is loaded. */
static bool compare_quantity(LoopPair *p, Predicate predicate, const Value *a, const Value *b)
{
    ValuePair pair = pair_in(p, CHANGE_OF_LOOP, OF_LOOP_TEST, a, b);
    pair.is_told = a->shape != b->shape && in_counters(p->e->al, SIDE_A, a)->shape !=
                                               in_counters(p->e->al, SIDE_B, b)->shape;
    if (pair.is_told)
        say(p, predicate, a, b);
    compare_value_pair(p->e, pair);
    return pair.is_told;
}

static uint32_t count_equal_addresses(const LoopPair *p)
{
    Edit *e = p->e;
    Map shapes = {0};
    uint32_t count = 0;
    for (int side = 0; side < SIDES; side++) {
        Range events = {p->loops[side]->events.first,
                        MIN(p->loops[side]->events.count, MOST_ADDRESSES_TRIED)};
        FOR_EACH_INDEX (i, events) {
            const Value *address = event_at(e->al, side, i)->span.address;
            if (address && side == SIDE_A)
                map_put(e->arena, &shapes, in_counters(e->al, side, address)->shape, true);
            else if (address)
                count += map_get(&shapes, in_counters(e->al, side, address)->shape) != NONE;
        }
    }
    return count;
}

/* A counter that the compiler made does not tell where the source's starts. A shorter range is a
 * later start if the indices have moved as far. Returns that distance, or NULL. */
static const Value *find_later_start(LoopPair *p)
{
    ValueTable *table = p->e->table;
    int open = p->loops[SIDE_B]->has_stated_start ? SIDE_A : SIDE_B;
    const Course *a = &p->loops[SIDE_A]->course, *b = &p->loops[SIDE_B]->course;
    if (p->loops[open]->has_stated_start || p->matches[open ^ 1]->start->born)
        return NULL;
    unsigned bits = MIN(a->range->type.bits, b->range->type.bits);
    const Value *start = p->matches[open]->start = p->matches[open ^ 1]->start,
                *later = minus(table, resized(table, a->range, bits, KIND_BITS),
                               resized(table, b->range, bits, KIND_BITS));
    if (later->born || equals_number(later, 0))
        return NULL;
    uint32_t unshifted = count_equal_addresses(p);
    p->matches[open]->start = plus(table, start, scaled(table, later, sign_of(open)));
    if (count_equal_addresses(p) > unshifted)
        return later;
    p->matches[open]->start = start;
    return NULL;
}

/* A start that was widened with its sign does not cancel one that was widened without. */
static const Value *bound_of(ValueTable *table, const Course *course)
{
    const Value *bound =
        plus(table, course->start, scaled(table, course->range, course->counts_down ? -1 : 1));
    const Value *low = resized(table, bound, MIN(bound->type.bits, 32), KIND_BITS);
    return bound->kind == VALUE_POLYNOMIAL &&
                   (low->kind != VALUE_POLYNOMIAL || low->count < bound->count)
               ? low
               : bound;
}

/* A compiler writes `i <= n` as a counter that starts at -1, and leaves the indices as they are. If
 * those do not bear another start out, B's counter is taken to start as A's. */
static bool has_shifted_counter(LoopPair *p)
{
    const Value *was = p->matches[SIDE_A]->start, *is = p->matches[SIDE_B]->start;
    if (was->type.bits != is->type.bits || (!equals_number(minus(p->e->table, was, is), 1) &&
                                            !equals_number(minus(p->e->table, is, was), 1)))
        return false;
    uint32_t as_stated = count_equal_addresses(p);
    p->matches[SIDE_B]->start = was;
    if (count_equal_addresses(p) >= as_stated)
        return true;
    p->matches[SIDE_B]->start = is;
    return false;
}

/* The step of one copy of the body, where the test is made once for all of them. */
static const Value *source_step(ValueTable *table, const TracedLoop *loop)
{
    const Value *step = loop->course.step;
    int64_t copies = loop->is_split ? 1 : loop->copies / loop->factor;
    return is_constant(step) && step->number % copies == 0
               ? constant(table, step->type.bits, step->number / copies)
               : step;
}

static const Value *source_trips(ValueTable *table, const TracedLoop *loop)
{
    return constant(table, 64, (int64_t)(loop->course.trips * (loop->copies / loop->factor)));
}

/* The counter of a loop of known length may count anything, such as bytes. */
static void count_iterations(LoopPair *p)
{
    for (int side = 0; side < SIDES; side++) {
        p->matches[side]->start = constant(p->e->table, 32, 0);
        p->matches[side]->step = constant(p->e->table, 32, p->loops[side]->copies);
    }
}

static void compare_courses(LoopPair *p)
{
    ValueTable *table = p->e->table;
    const TracedLoop *of_a = p->loops[SIDE_A], *of_b = p->loops[SIDE_B];
    const Course *a = &of_a->course, *b = &of_b->course;
    const Value *steps[] = {source_step(table, of_a), source_step(table, of_b)},
                *later = find_later_start(p);
    bool are_stated = of_a->has_stated_start && of_b->has_stated_start &&
                      a->counts_down == b->counts_down && !has_shifted_counter(p);
    if (a->trips && b->trips && !are_stated &&
        (a->range->shape != b->range->shape || a->trips == b->trips)) {
        if (later)
            say(p, SAYS_START, NULL, later);
        else
            count_iterations(p);
        if (a->trips != b->trips || of_a->factor != of_b->factor)
            compare_quantity(p, SAYS_TRIPS, source_trips(table, of_a), source_trips(table, of_b));
        return;
    }
    if (are_stated)
        compare_quantity(p, SAYS_START, a->start, b->start);
    else if (later)
        say(p, SAYS_START, NULL, later);
    compare_quantity(p, SAYS_STEP, steps[SIDE_A], steps[SIDE_B]);
    bool counts_ones = equals_number(steps[SIDE_A], 1) && equals_number(steps[SIDE_B], 1);
    if (are_stated && !(counts_ones && equals_number(a->start, 0) && equals_number(b->start, 0)))
        compare_quantity(p, SAYS_BOUND, bound_of(table, a), bound_of(table, b));
    else if (!later)
        compare_quantity(p, counts_ones ? SAYS_TRIPS : SAYS_RANGE, a->range, b->range);
}

/* Then not all threads come to a barrier in it as often. */
static bool varies_by_thread(const TracedLoop *loop)
{
    return depends_on_thread(loop->course.step ? loop->course.range : loop->stays) ||
           depends_on_thread(loop->course.step);
}

static void compare_tests_of(LoopPair *p)
{
    Edit *e = p->e;
    const TracedLoop *a = p->loops[SIDE_A], *b = p->loops[SIDE_B];
    uint32_t known = e->findings.count;
    if (varies_by_thread(a) != varies_by_thread(b))
        p->change.may_be = synchronising_kinds_in(e, SIDE_B, b->events);
    if (a->course.step && b->course.step)
        compare_courses(p);
    else if (a->stays && b->stays)
        compare_value_pair(e, pair_in(p, CHANGE_OF_LOOP, OF_LOOP_TEST, a->stays, b->stays));
    else if (a->course.test != NONE || b->course.test != NONE)
        add_clause(e, &p->change, SAYS_COURSE);
    bool differs = p->change.clauses.count;
    for (uint32_t i = known; i < e->findings.count; i++)
        differs |= e->findings.items[i].change.kind == CHANGE_OF_LOOP;
    /* The numbers in a test on the counter's last value are the compiler's own. */
    for (uint32_t i = known; i < e->findings.count && (a->tests_old_value || b->tests_old_value);
         i++)
        if (e->findings.items[i].change.kind == CHANGE_OF_LOOP)
            *only_clause(&e->findings.items[i]) = (Clause){SAYS_COURSE, .side = NO_SIDE};
    p->matches[SIDE_A]->differs = p->matches[SIDE_B]->differs = differs;
}

static void compare_ways_in_and_out(LoopPair *p)
{
    Edit *e = p->e;
    const Value *guards[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const TracedLoop *loop = p->loops[side];
        /* Where a course has its row, its entry test says nothing more. */
        bool is_news = !p->matches[side]->differs && loop->course.step && !compilers_differ(e->d) &&
                       loop->entry_test;
        const Value *entry = is_news ? loop->entry_test : truth(e->table, true);
        guards[side] = both(e->table, loop->guard, entry);
    }
    for (int side = 0;
         side < SIDES && p->loops[SIDE_A]->breaks->shape != p->loops[SIDE_B]->breaks->shape;
         side++) {
        Atoms atoms = {0};
        collect_atoms(e->table, p->loops[side]->breaks, &atoms);
        for (uint32_t i = 0; i < atoms.count; i++)
            map_put(e->arena, &e->exit_tests, atoms.items[i]->shape, true);
    }
    compare_value_pair(e,
                       pair_in(p, CHANGE_OF_CONDITION, OF_NOTHING, guards[SIDE_A], guards[SIDE_B]));
    compare_value_pair(e, pair_in(p, CHANGE_OF_CONDITION, OF_LOOP_EXIT,
                                  negation(e->table, p->loops[SIDE_A]->breaks),
                                  negation(e->table, p->loops[SIDE_B]->breaks)));
}

static void add_loop_finding(Edit *e, Change change, uint32_t a, uint32_t b, bool is_weak,
                             bool is_doubtful)
{
    change.kind = CHANGE_OF_LOOP;
    change.uses = 1;
    point_to(e, &change, SIDE_A, a);
    point_to(e, &change, SIDE_B, b);
    if (change.clauses.count)
        ARRAY_PUSH(e->arena, &e->findings,
                   (Finding){change, {a, b}, NONE, is_doubtful, .is_weak = is_weak});
}

/* How many instructions come from the same place in the source as the loop's first event. */
static uint32_t copies_of_first_event(const Edit *e, int side, const TracedLoop *loop)
{
    const Module *module = module_on(e, side);
    uint32_t first =
        loop->events.count ? event_at(e->al, side, loop->events.first)->statement : NONE;
    uint64_t position = first == NONE ? 0 : source_position(module, first);
    uint32_t count = 0;
    FOR_EACH_INDEX (i, function_of(e->d, e->part, side)->statements)
        count += position && is_instruction(statement_at(module, i)) &&
                 statement_at(module, i)->id == statement_at(module, first)->id &&
                 source_position(module, i) == position;
    return count;
}

/* 0 if it is in doubt. A loop that was not seen to be split must show that it has no copies. */
static uint32_t unroll_factor(const Edit *e, int side, const TracedLoop *loop)
{
    if (!e->d->sides[side]->source.is_known)
        return 0;
    return loop->is_split ? loop->split_copies : copies_of_first_event(e, side, loop) == 1;
}

/* Each call of an inlined helper has a copy of its loops. */
static bool are_of_one_call(const Edit *e, const TracedLoop *const loops[SIDES])
{
    uint32_t keys[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Module *module = module_on(e, side);
        uint32_t at = loops[side]->statement == NONE
                          ? NONE
                          : statement_at(module, loops[side]->statement)->location;
        if (at == NONE)
            return false;
        const Location *own = &module->locations.items[at];
        keys[side] = own->outermost == at ? 0 : module->locations.items[own->outermost].text_key;
    }
    return keys[SIDE_A] == keys[SIDE_B];
}

static void compare_unrolling(const LoopPair *p)
{
    Edit *e = p->e;
    const TracedLoop *a = p->loops[SIDE_A], *b = p->loops[SIDE_B];
    Change change = {0};
    bool has_pragma = a->forbids_unrolling != b->forbids_unrolling;
    uint32_t was = unroll_factor(e, SIDE_A, a), is = unroll_factor(e, SIDE_B, b);
    /* To one who has the diff, this is news that it does not show. */
    bool is_counted = was && is && was != is && are_of_one_call(e, p->loops);
    if (is_counted)
        *add_clause(e, &change, SAYS_UNROLLING) =
            (Clause){SAYS_UNROLLING, .side = is > was, .numbers = {was, is}};
    else if (has_pragma)
        *add_clause(e, &change, SAYS_PRAGMA) = (Clause){
            SAYS_PRAGMA, .side = b->forbids_unrolling ? SIDE_B : SIDE_A, .name = "\"nounroll\""};
    else if (a->is_split != b->is_split || a->copies / a->factor != b->copies / b->factor)
        add_clause(e, &change, SAYS_UNROLLING)->side =
            b->is_split > a->is_split || b->copies / b->factor > a->copies / a->factor;
    /* nvcc also marks loops that it has unrolled itself, or has chosen not to. */
    add_loop_finding(e, change, a->statement, b->statement,
                     !is_counted && (!has_pragma || p->matches[SIDE_B]->differs), false);
}

static void tell_lone_loop(Edit *e, int side, uint32_t index)
{
    const TracedLoop *loop = loop_at(e->al, side, index);
    Change change = {0};
    Clause *clause = add_clause(e, &change, SAYS_LONE_LOOP);
    clause->side = side;
    clause->places[side] = (Whereabouts){
        loop->depth - 1, false, is_true(loop->guard) ? NULL : as_shown(e->al, side, loop->guard)};
    if (loop->course.trips)
        clause->values[side] = source_trips(e->table, loop);
    else if (loop->course.step && equals_number(loop->course.step, 1))
        clause->values[side] = as_shown(e->al, side, loop->course.range);
    add_loop_finding(e, change, side == SIDE_A ? loop->statement : NONE,
                     side == SIDE_B ? loop->statement : NONE, false, e->al->has_doubtful_loop);
}

/* The courses go first, since an entry test is no news beside another course. */
void compare_loops(Edit *e)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t b = 0; b < e->al->traces[SIDE_B].loops.count; b++) {
            uint32_t a = e->al->loops[SIDE_B][b].partner;
            if (a == NONE)
                continue;
            LoopPair p = {e,
                          {a, b},
                          {loop_at(e->al, SIDE_A, a), loop_at(e->al, SIDE_B, b)},
                          {&e->al->loops[SIDE_A][a], &e->al->loops[SIDE_B][b]},
                          {0}};
            (pass ? compare_ways_in_and_out : compare_tests_of)(&p);
            add_loop_finding(e, p.change, p.loops[SIDE_A]->statement, p.loops[SIDE_B]->statement,
                             false, p.matches[SIDE_B]->is_doubtful);
            if (pass)
                compare_unrolling(&p);
        }
    }
    for (int side = SIDES; side-- > 0;)
        for (uint32_t i = 0; i < e->al->traces[side].loops.count; i++)
            if (e->al->loops[side][i].partner == NONE)
                tell_lone_loop(e, side, i);
}

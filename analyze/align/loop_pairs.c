/* Pairs the loops of two traces, and plans how to trace them again so that partners have as many
 * copies of their body. */
#include "analyze/align/alignment.h"

#include "analyze/values/algebra.h"
#include "support/text.h"

enum {
    MOST_OFFERS = 1 << 16,
    LEAST_SCORE = 30,
    MOST_FACTOR = 64,
    MOST_PLANS = 3,
    MOST_THREADS = 1024
};

typedef struct {
    uint32_t loops[SIDES];
    int score;
} LoopOffer;

static bool have_one_shape(const Value *a, const Value *b)
{
    return a && b && a->shape == b->shape;
}

/* Mostly the share of the kinds of work that both have, in percent. */
static int score_of(const Alignment *al, uint32_t of_a, uint32_t of_b)
{
    const TracedLoop *a = loop_at(al, SIDE_A, of_a), *b = loop_at(al, SIDE_B, of_b);
    int either = __builtin_popcountll(a->kinds | b->kinds);
    int64_t apart = llabs((int64_t)of_a - of_b);
    return (either ? 100 * __builtin_popcountll(a->kinds & b->kinds) / either : 50) +
           10 * (a->depth == b->depth) +
           15 * (have_one_shape(a->course.range, b->course.range) ||
                 have_one_shape(a->stays, b->stays)) +
           10 * (a->guard->shape == b->guard->shape) +
           5 * (a->work / a->copies == b->work / b->copies) - (int)MIN(apart, 4);
}

static int best_first(const void *left, const void *right)
{
    return COMPARE(((const LoopOffer *)right)->score, ((const LoopOffer *)left)->score);
}

static void pair_loops(Alignment *al)
{
    uint32_t counts[] = {al->traces[SIDE_A].loops.count, al->traces[SIDE_B].loops.count};
    uint32_t window = MOST_OFFERS / MAX(counts[SIDE_A], 1) / 2;
    ARRAY(LoopOffer) offers = {0};
    for (int side = 0; side < SIDES; side++) {
        al->loops[side] = ARENA_NEW(al->arena, LoopMatch, counts[side]);
        for (uint32_t i = 0; i < counts[side]; i++)
            al->loops[side][i].partner = NONE;
    }
    for (uint32_t a = 0; a < counts[SIDE_A]; a++)
        for (uint32_t b = a - MIN(a, window); b < MIN(counts[SIDE_B], a + window + 1); b++)
            ARRAY_PUSH(al->arena, &offers, (LoopOffer){{a, b}, score_of(al, a, b)});
    ARRAY_SORT(&offers, best_first);
    FOR_EACH (const LoopOffer, offer, &offers) {
        LoopMatch *a = &al->loops[SIDE_A][offer->loops[SIDE_A]],
                  *b = &al->loops[SIDE_B][offer->loops[SIDE_B]];
        if (a->partner == NONE && b->partner == NONE && offer->score >= LEAST_SCORE) {
            a->partner = offer->loops[SIDE_B];
            b->partner = offer->loops[SIDE_A];
        }
    }
}

static bool plan_loop(Alignment *al, int side, const TracedLoop *loop, uint32_t factor)
{
    uintptr_t key = (uintptr_t)loop->loop;
    if (!loop->is_simple || map_get(&al->plans[side].unrolling, key) != NONE)
        return false;
    map_put(al->arena, &al->plans[side].unrolling, key, factor);
    return true;
}

static bool plan_equal_copies(Alignment *al, uint32_t of_b)
{
    const TracedLoop *loops[] = {loop_at(al, SIDE_A, al->loops[SIDE_B][of_b].partner),
                                 loop_at(al, SIDE_B, of_b)};
    uint32_t copies = loops[SIDE_A]->copies;
    bool has_planned = false;
    while (copies % loops[SIDE_B]->copies)
        copies += loops[SIDE_A]->copies;
    /* With constant trips the copies are a guess, which the amount of work has to bear out. */
    int64_t now = llabs((int64_t)loops[SIDE_A]->work - loops[SIDE_B]->work);
    int64_t then = llabs((int64_t)loops[SIDE_A]->work * (copies / loops[SIDE_A]->copies) -
                         (int64_t)loops[SIDE_B]->work * (copies / loops[SIDE_B]->copies));
    bool is_guess = (loops[SIDE_A]->copies > 1 && !loops[SIDE_A]->is_split) ||
                    (loops[SIDE_B]->copies > 1 && !loops[SIDE_B]->is_split);
    for (int side = 0; side < SIDES && copies <= MOST_UNROLLED &&
                       (!is_guess || then < now * copies / MAX(loops[0]->copies, loops[1]->copies));
         side++)
        if (copies > loops[side]->copies && copies / loops[side]->copies <= MOST_FACTOR)
            has_planned |= plan_loop(al, side, loops[side], copies / loops[side]->copies);
    return has_planned;
}

/* A loop that the other side lacks was unrolled there, if that side has the work to show for it. */
static bool plan_full_unrolling(Alignment *al, int side, int64_t *surplus)
{
    bool has_planned = false;
    for (uint32_t i = 0; i < al->traces[side].loops.count; i++) {
        const TracedLoop *loop = loop_at(al, side, i);
        uint32_t trips = al->loops[side][i].partner == NONE
                             ? known_trips(al->table, &al->traces[side], loop)
                             : 0;
        int64_t more = (int64_t)(trips - 1) * loop->work;
        if (trips && (more <= 2 * *surplus || al->unoptimised_side == side) &&
            plan_loop(al, side, loop, UNROLL_FULLY)) {
            *surplus -= more;
            has_planned = true;
        }
    }
    return has_planned;
}

/* Whether tracing again would make the loops more alike. */
static bool plan_unrolling(Alignment *al)
{
    bool has_planned = false;
    for (int side = 0; side < SIDES; side++) {
        int64_t surplus = MAX((int64_t)al->traces[side ^ 1].work - al->traces[side].work, 0);
        has_planned |= plan_full_unrolling(al, side, &surplus);
    }
    if (has_planned)
        return true;
    for (uint32_t i = 0; i < al->traces[SIDE_B].loops.count; i++)
        has_planned |= al->loops[SIDE_B][i].partner != NONE && plan_equal_copies(al, i);
    return has_planned;
}

static void set_counter(ValueTable *table, const TracedLoop *loop, LoopMatch *match)
{
    match->start = loop->course.start;
    match->step = match->start ? scaled(table, loop->course.step,
                                        loop->is_split ? loop->copies : loop->factor)
                               : NULL;
}

/* The main loop of a split runs to `n - (n & 3)` or to `n & ~3`, and its remainder to `n & 3`. */
static bool has_masked_range(const TracedLoop *loop)
{
    const Value *range =
        loop->is_split || !loop->course.step ? NULL : without_casts(loop->course.range);
    if (range && loop->forbids_unrolling && is_with_constant(range, OP_AND))
        return true;
    for (uint32_t i = 0; range && i <= range->count; i++) {
        const Value *part = i ? without_casts(range->operands[i - 1]) : range;
        if (is_with_constant(part, OP_AND) && is_constant(loop->course.step) &&
            (loop->course.step->number == (int64_t)(0 - (uint64_t)part->operands[1]->number) ||
             loop->course.step->number == (part->operands[1]->number & INT32_MAX) + 1))
            return true;
    }
    return false;
}

static bool is_half_rolled(const Alignment *al, int side, uint32_t loop)
{
    uint32_t partner = al->loops[side][loop].partner;
    return has_masked_range(loop_at(al, side, loop)) !=
           (partner != NONE && has_masked_range(loop_at(al, side ^ 1, partner)));
}

static uint64_t most_threads_of(const Module *module, uint32_t function)
{
    FOR_EACH_INDEX (i, module->functions.items[function].attributes) {
        const Attribute *attribute = &module->attributes.items[i];
        uint64_t threads = 1;
        FOR_EACH_INDEX (at, attribute->operands)
            threads *= (uint64_t)module->operands.items[at].value;
        if (ends_with(name_text(module, attribute->name), "ntid") && threads)
            return threads;
    }
    return MOST_THREADS;
}

void align_traces(Alignment *al, const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    int plans = 0;
    al->most_threads = MOST_THREADS;
    for (int side = 0; side < SIDES; side++)
        al->most_threads =
            MIN(al->most_threads, most_threads_of(&sides[side]->module, pair->function[side]));
    do {
        for (int side = 0; side < SIDES; side++)
            al->traces[side] =
                trace_function(al->table, sides[side], pair->function[side], &al->plans[side]);
        pair_loops(al);
    } while (++plans < MOST_PLANS && plan_unrolling(al));
    for (int side = 0; side < SIDES; side++) {
        al->partners[side] = new_indices(al->arena, al->traces[side].events.count);
        for (uint32_t i = 0; i < al->traces[side].loops.count; i++) {
            set_counter(al->table, loop_at(al, side, i), &al->loops[side][i]);
            al->has_doubtful_loop |= al->loops[side][i].is_doubtful = is_half_rolled(al, side, i);
        }
    }
}

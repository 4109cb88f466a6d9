/* Pairs the loops of two traces, and plans how to trace them again so that partners have as many
 * copies of their body. */
#include "analyze/changes/edit.h"

#include "support/sort.h"

enum { MOST_OFFERS = 1 << 16, LEAST_SCORE = 30, MOST_FACTOR = 64 };

typedef struct {
    uint32_t loops[SIDES];
    int score;
} LoopOffer;

static bool have_one_shape(const Value *a, const Value *b)
{
    return a && b && a->shape == b->shape;
}

/* Mostly the share of the kinds of work that both have, in percent. */
static int score_of(const Edit *e, uint32_t of_a, uint32_t of_b)
{
    const TracedLoop *a = loop_at(e, SIDE_A, of_a), *b = loop_at(e, SIDE_B, of_b);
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

void pair_loops(Edit *e)
{
    uint32_t counts[] = {e->traces[SIDE_A].loops.count, e->traces[SIDE_B].loops.count};
    uint32_t window = MOST_OFFERS / MAX(counts[SIDE_A], 1) / 2;
    ARRAY(LoopOffer) offers = {0};
    for (int side = 0; side < SIDES; side++) {
        e->loops[side] = ARENA_NEW(e->arena, LoopMatch, counts[side]);
        for (uint32_t i = 0; i < counts[side]; i++)
            e->loops[side][i].partner = NONE;
    }
    for (uint32_t a = 0; a < counts[SIDE_A]; a++)
        for (uint32_t b = a - MIN(a, window); b < MIN(counts[SIDE_B], a + window + 1); b++)
            ARRAY_PUSH(e->arena, &offers, (LoopOffer){{a, b}, score_of(e, a, b)});
    ARRAY_SORT(&offers, best_first);
    FOR_EACH (const LoopOffer, offer, &offers) {
        LoopMatch *a = &e->loops[SIDE_A][offer->loops[SIDE_A]],
                  *b = &e->loops[SIDE_B][offer->loops[SIDE_B]];
        if (a->partner == NONE && b->partner == NONE && offer->score >= LEAST_SCORE) {
            a->partner = offer->loops[SIDE_B];
            b->partner = offer->loops[SIDE_A];
        }
    }
}

static bool plan_loop(Edit *e, int side, const TracedLoop *loop, uint32_t factor)
{
    uintptr_t key = (uintptr_t)loop->loop;
    if (!loop->is_simple || map_get(&e->plans[side].unrolling, key) != NONE)
        return false;
    map_put(e->arena, &e->plans[side].unrolling, key, factor);
    return true;
}

static bool plan_equal_copies(Edit *e, uint32_t of_b)
{
    const TracedLoop *loops[] = {loop_at(e, SIDE_A, e->loops[SIDE_B][of_b].partner),
                                 loop_at(e, SIDE_B, of_b)};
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
            has_planned |= plan_loop(e, side, loops[side], copies / loops[side]->copies);
    return has_planned;
}

/* A loop that the other side lacks was unrolled there, if that side has the work to show for it. */
static bool plan_full_unrolling(Edit *e, int side, int64_t *surplus)
{
    bool has_planned = false;
    for (uint32_t i = 0; i < e->traces[side].loops.count; i++) {
        const TracedLoop *loop = loop_at(e, side, i);
        uint32_t trips =
            e->loops[side][i].partner == NONE ? known_trips(e->table, &e->traces[side], loop) : 0;
        int64_t more = (int64_t)(trips - 1) * loop->work;
        if (trips && (more <= 2 * *surplus || e->d->unoptimised_side == side) &&
            plan_loop(e, side, loop, UNROLL_FULLY)) {
            *surplus -= more;
            has_planned = true;
        }
    }
    return has_planned;
}

bool plan_unrolling(Edit *e)
{
    bool has_planned = false;
    for (int side = 0; side < SIDES; side++) {
        int64_t surplus = MAX((int64_t)e->traces[side ^ 1].work - e->traces[side].work, 0);
        has_planned |= plan_full_unrolling(e, side, &surplus);
    }
    if (has_planned)
        return true;
    for (uint32_t i = 0; i < e->traces[SIDE_B].loops.count; i++)
        has_planned |= e->loops[SIDE_B][i].partner != NONE && plan_equal_copies(e, i);
    return has_planned;
}

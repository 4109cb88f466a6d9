/* A loop was unrolled if the other side has its work several times over, and has lost the loop,
 * takes longer steps, or has a second loop for the iterations left over. Without that, the same
 * work twice is an edit. */
#include "analyze/causes/claims.h"
#include "analyze/causes/work.h"
#include "analyze/values/induction.h"

enum {
    MOST_LOOPS = 256,
    LEAST_REPEATED_PERCENT = 70, /* of a loop's work; the rest may be shared between the copies */
    LEAST_EXPLAINED_PERCENT = 60,
    MOST_LOST_PERCENT = 30, /* of the work gained. Copying loses none, so more is a rewrite */
    TELLING_WORK = 4,       /* any code has the work of a smaller loop several times over */
};

typedef struct {
    Claims *c;
    int side; /* the one with the copies */
    InstructionKinds kinds;
    WorkCounts more;
    WorkCounts *bodies[SIDES]; /* by loop, inner loops included */
    int64_t *copies; /* by loop of the other side: how many `side` has; 0 if it is not unrolled */
} UnrollSearch;

static const Graph *graph_on(const UnrollSearch *s, int side)
{
    return s->c->code[side].graph;
}

static WorkCounts *read_bodies(UnrollSearch *s, int side)
{
    const Graph *graph = graph_on(s, side);
    WorkCounts *bodies = ARENA_NEW(s->c->scratch, WorkCounts, graph->loops.count);
    FOR_EACH (const Block, block, &graph->blocks)
        if (block->loop != NONE)
            add_work(s->c, &s->kinds, side, block->statements, &bodies[block->loop]);
    for (uint32_t i = 0; i < graph->loops.count; i++)
        if (graph->loops.items[i].parent != NONE)
            add_times(&bodies[graph->loops.items[i].parent], &bodies[i], 1);
    return bodies;
}

static bool holds_times(const UnrollSearch *s, const WorkCounts *whole, const WorkCounts *body,
                        int64_t times)
{
    WorkCounts expected = {0};
    add_times(&expected, body, times);
    return 100 * telling_work_shared(&s->kinds, &expected, whole) >=
           LEAST_REPEATED_PERCENT * telling_work(&s->kinds, &expected);
}

/* How many times longer the steps of a loop with this work have become. 0 if they have not. */
static int64_t widening_of(const UnrollSearch *s, uint32_t loop)
{
    const Graph *unrolled = graph_on(s, s->side);
    const Graph *rolled = graph_on(s, s->side ^ 1);
    int64_t widest = 0, step = constant_step(rolled, loop), stride = longest_step(rolled, loop);
    for (uint32_t i = 0; step && i < unrolled->loops.count; i++) {
        /* One side may test a pointer where the other tests a count. */
        int64_t times = llabs(constant_step(unrolled, i) / step);
        if (!times && stride && constant_step(unrolled, i))
            times = longest_step(unrolled, i) / stride;
        if (times >= 2 && holds_times(s, &s->bodies[s->side][i], &s->bodies[s->side ^ 1][loop], 2))
            widest = MAX(widest, times);
    }
    return widest;
}

static uint32_t loops_holding(const UnrollSearch *s, int side, const WorkCounts *body)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph_on(s, side)->loops.count; i++)
        count += holds_times(s, &s->bodies[side][i], body, 1);
    return count;
}

/* Where no induction variable shows longer steps, the compiler's own loop for the iterations left
 * over does. */
static bool has_remainder(const UnrollSearch *s, uint32_t loop)
{
    const WorkCounts *body = &s->bodies[s->side ^ 1][loop];
    bool has_copies = false, has_rest = false;
    for (uint32_t i = 0; i < graph_on(s, s->side)->loops.count; i++) {
        const WorkCounts *other = &s->bodies[s->side][i];
        if (holds_times(s, other, body, 2))
            has_copies = true;
        else
            has_rest |=
                holds_times(s, other, body, 1) && forbids_unrolling(graph_on(s, s->side), i);
    }
    return has_copies && has_rest && !forbids_unrolling(graph_on(s, s->side ^ 1), loop) &&
           loops_holding(s, s->side, body) > loops_holding(s, s->side ^ 1, body);
}

/* The loops within it are copied too, so there may be more loops in all. */
static bool is_gone(const UnrollSearch *s, uint32_t loop)
{
    const WorkCounts *body = &s->bodies[s->side ^ 1][loop];
    return s->c->part->map.sides[s->side ^ 1].loops[loop] == NONE &&
           (graph_on(s, s->side)->loops.count < graph_on(s, s->side ^ 1)->loops.count ||
            loops_holding(s, s->side, body) < loops_holding(s, s->side ^ 1, body));
}

/* The median over the kinds of work, since other code adds to some and the copies share others. */
static int64_t estimate_copies(const UnrollSearch *s, const WorkCounts *body)
{
    uint32_t times[MOST_KINDS], count = 0;
    for (uint32_t kind = 0; kind < MOST_KINDS; kind++)
        if (is_telling(&s->kinds, body, kind))
            times[count++] =
                (uint32_t)(2 * MAX(s->more.count[kind], 0) / body->count[kind] + 1) / 2;
    stable_sort(times, count, sizeof *times, compare_indices);
    return 1 + MAX(count ? times[(count - 1) / 2] : 0, 1);
}

/* A widened loop comes with copies for the iterations that are left over. */
static int64_t count_copies(const UnrollSearch *s, uint32_t loop)
{
    const WorkCounts *body = &s->bodies[s->side ^ 1][loop];
    int64_t work = telling_work(&s->kinds, body),
            trips = (int64_t)course_of(graph_on(s, s->side ^ 1), loop)->trips;
    /* Another compiler spells the same work with more of a few instructions. */
    if (work < (s->c->d->toolchain_differs && !trips ? TELLING_WORK : 1) ||
        !holds_times(s, &s->more, body, 1))
        return 0;
    int64_t widening = widening_of(s, loop), estimate = estimate_copies(s, body);
    if ((!widening && !is_gone(s, loop) && !has_remainder(s, loop)) ||
        (!trips && !holds_times(s, &s->more, body, estimate - 1)))
        return 0;
    /* Without a constant bound or longer steps, only the copies themselves speak for it. */
    if (!widening && !trips &&
        100 * (estimate - 1) * work < LEAST_EXPLAINED_PERCENT * telling_work(&s->kinds, &s->more))
        return 0;
    return widening ? MIN(MAX(estimate, widening), 4 * widening) : trips ? trips : estimate;
}

static bool loses_too_much(const UnrollSearch *s)
{
    WorkCounts lost = {0};
    int64_t count = 0;
    add_times(&lost, &s->more, -1);
    for (uint32_t kind = 0; kind < MOST_KINDS; kind++)
        count += s->kinds.is_integer[kind] ? 0 : MAX(lost.count[kind], 0);
    return 100 * count > MOST_LOST_PERCENT * telling_work(&s->kinds, &s->more);
}

/* The loop's own upkeep goes, and the rest of it stands in the copies. */
static void claim_rolled(UnrollSearch *s, const bool *is_unrolled, WorkCounts *allowed)
{
    Claims *c = s->c;
    const Code *code = &c->code[s->side ^ 1];
    FOR_EACH_OPEN (node, c, s->side ^ 1) {
        uint32_t loop = code->graph->blocks.items[code->nodes[*node].block].loop;
        uint32_t kind = kind_of(c, &s->kinds, s->side ^ 1, code->first_statement + *node);
        if (loop == NONE || !is_unrolled[loop] ||
            (kind != NONE && node_is(code, *node, NODE_EFFECT) && s->more.count[kind] < 0))
            continue;
        if (kind != NONE && node_match(c, s->side ^ 1, *node)->partner == NONE)
            allowed->count[kind]++;
        claim_node(c, s->side ^ 1, *node);
    }
}

static void claim_loops(UnrollSearch *s)
{
    const Graph *rolled = graph_on(s, s->side ^ 1);
    bool *is_unrolled = ARENA_NEW(s->c->scratch, bool, rolled->loops.count);
    int64_t *outer_copies = ARENA_NEW(s->c->scratch, int64_t, rolled->loops.count);
    WorkCounts allowed = {0};
    for (uint32_t i = rolled->loops.count; i-- > 0;) {
        uint32_t parent = rolled->loops.items[i].parent;
        outer_copies[i] =
            parent == NONE ? 1 : MIN(outer_copies[parent] * MAX(s->copies[parent], 1), INT16_MAX);
        is_unrolled[i] = s->copies[i] || (parent != NONE && is_unrolled[parent]);
        add_times(&allowed, &s->bodies[s->side ^ 1][i], outer_copies[i] * MAX(s->copies[i] - 1, 0));
    }
    claim_rolled(s, is_unrolled, &allowed);
    claim_work(s->c, &s->kinds, s->side, &allowed);
    /* An array that the loop indexed can stay in registers once the indices are constants. */
    claim_owner(s->c, s->side ^ 1, OWNER_LOCAL_MEMORY);
    if (trait_count(s->c, s->side ^ 1, TRAIT_LOCAL_ACCESS))
        claim_owner(s->c, s->side, OWNER_LOCAL_MEMORY);
}

static uint32_t first_instruction(const Graph *graph, uint32_t loop)
{
    uint32_t first = graph->blocks.items[graph->loops.items[loop].header].statements.first;
    while (!is_instruction(statement_at(graph->module, first)))
        first++;
    return first;
}

/* The evidence names the loop whose copies hold the most work. */
static void in_function(Claims *c, int side)
{
    UnrollSearch s = {.c = c, .side = side};
    const Graph *rolled = graph_on(&s, side ^ 1);
    if (!rolled->loops.count ||
        MAX(rolled->loops.count, graph_on(&s, side)->loops.count) > MOST_LOOPS)
        return;
    s.more = surplus_work(c, &s.kinds, side);
    if (!telling_work(&s.kinds, &s.more) || loses_too_much(&s))
        return;
    for (int each = 0; each < SIDES; each++)
        s.bodies[each] = read_bodies(&s, each);
    s.copies = ARENA_NEW(c->scratch, int64_t, rolled->loops.count);
    uint32_t largest = NONE;
    for (int64_t i = 0, most = 0; i < rolled->loops.count; i++) {
        s.copies[i] = count_copies(&s, (uint32_t)i);
        int64_t work = s.copies[i] * telling_work(&s.kinds, &s.bodies[side ^ 1][i]);
        largest = work > most ? (uint32_t)i : largest;
        most = MAX(most, work);
    }
    if (largest == NONE)
        return;
    claim_loops(&s);
    add_reason(c, side, "%s has about %" PRId64 " copies of a loop that %s has once, %s",
               side_name(side), s.copies[largest], side_name(side ^ 1),
               in_function_at(c, side ^ 1, first_instruction(rolled, largest)));
}

// clang-format off
static const Wording WORDS = {
    "unrolling", "Loop unrolling",
    "One side has several copies of a loop's body where the other has one. All that the body holds is copied with it.",
    "If size matters more than speed, put #pragma unroll 1 before the loop.",
    "Longer is not slower here: unrolling saves branches, overlaps loads and can keep arrays in registers. Measure before you change it.",
    .fix_for = {
     [PRODUCER_TRITON] = "If size matters more than speed, use range for tl.static_range, or a lower loop_unroll_factor.",
     [PRODUCER_NUMBA] = "If size matters more than speed, pass the loop's bound at run time.",
     [PRODUCER_RUST] = "If size matters more than speed, pass the loop's bound at run time.",
     [PRODUCER_JULIA] = "If size matters more than speed, pass the loop's bound at run time."}};
// clang-format on

const Cause UNROLLING_CAUSE = {.wording = &WORDS,
                               .confidence = CONFIDENCE_HIGH,
                               .flags = IS_READ_FROM_SHAPE | MOVES_CODE | MOVES_INDICES |
                                        MOVES_BRANCHES | MAY_BE_MEANT,
                               .reason = "has the unrolled loops, and longer need not be slower",
                               .saving = "unrolls loops into less than their own upkeep",
                               .in_function = in_function};

#include "analyze/workload/rereading.h"

#include "analyze/values/induction.h"
#include "analyze/values/logic.h"
#include "analyze/workload/loop_bodies.h"
#include "support/hash.h"

enum { MOST_LOOPS = 32, MOST_GUARDS = 4 };

/* By block: the loops that may have run before it, with a bit for each. */
static const uint32_t *find_earlier_loops(Arena *arena, const Graph *graph)
{
    uint32_t *earlier = ARENA_NEW(arena, uint32_t, graph->blocks.count);
    FOR_EACH (const uint32_t, block, &graph->order) {
        IndexList sources = predecessors_of(graph, *block);
        FOR_EACH (const uint32_t, source, &sources) {
            uint32_t loop = graph->blocks.items[*source].loop;
            earlier[*block] |= earlier[*source] | (loop == NONE ? 0 : 1U << loop);
        }
    }
    return earlier;
}

typedef struct {
    Arena *arena;
    const Workload *workload;
    Map widths;  /* by loop and array: the bytes that a lane loads in one iteration */
    Map readers; /* by sweep: the loops */
} SweepSearch;

static bool is_streamed(const Workload *workload, const Access *access)
{
    uint32_t loop = body_of(workload, access->statement);
    return access->kind == ACCESS_LOAD && access->space == SPACE_GLOBAL && access->sum &&
           loop < workload->graph->loops.count && !remainder_trips(workload->graph, loop) &&
           address_lineage(workload, access).flags & FROM_BLOCK_INDEX;
}

static uint32_t *width_of(SweepSearch *s, const Access *access)
{
    uint64_t key = hash_mix(body_of(s->workload, access->statement),
                            address_lineage(s->workload, access).array);
    return map_at(s->arena, &s->widths, key, 0);
}

/* Equal for loads that start at the same addresses and go on alike, however far they are unrolled.
 * NULL if the start is unknown. */
static uint32_t *readers_like(SweepSearch *s, const Access *access)
{
    const Workload *workload = s->workload;
    uint32_t loop = body_of(workload, access->statement);
    const Sum *start =
        operand_sum(sampled_warp(workload->lanes, 0, 0), access->statement, access->address);
    if (!start)
        return NULL;
    int64_t pace =
        step_per_iteration(workload->lanes, access->sum, loop) / MAX(*width_of(s, access), 1);
    uint64_t key = hash_mix(hash_mix(pattern_hash(start), (uint64_t)start->constant.first),
                            hash_mix((uint64_t)pace, outer_body(workload, loop)));
    return map_at(s->arena, &s->readers, key, 0);
}

/* The tests nearest to a loop under which it runs. */
static Values tests_round(const Graph *graph, uint32_t loop, const Value **room)
{
    Values tests = {room, 0, MOST_GUARDS};
    for (uint32_t at = graph->blocks.items[graph->loops.items[loop].header].guard;
         at != NONE && tests.count < MOST_GUARDS; at = graph->guards.items[at].parent) {
        const Guard *guard = &graph->guards.items[at];
        const Value *test =
            guard->when == WHEN_MIXED
                ? NULL
                : edge_test(frame_of(graph), block_index(graph, guard->branch), guard->block);
        if (test)
            room[tests.count++] = test;
    }
    return tests;
}

static bool can_both_run(const Graph *graph, uint32_t first, uint32_t second)
{
    const Value *room[2][MOST_GUARDS];
    Values a = tests_round(graph, first, room[0]), b = tests_round(graph, second, room[1]);
    FOR_EACH (const Value *, x, &a)
        FOR_EACH (const Value *, y, &b)
            if (exclude_each_other(frame_of(graph)->table, *x, *y))
                return false;
    return true;
}

static uint32_t count_earlier(const Graph *graph, uint32_t loop, uint32_t candidates)
{
    uint32_t count = 0;
    for (uint32_t other = 0; other < graph->loops.count; other++)
        count += other != loop && candidates >> other & 1 && can_both_run(graph, other, loop);
    return count;
}

Rereading find_rereading(Arena *arena, const Workload *workload)
{
    const Graph *graph = workload->graph;
    Rereading found = {.count = graph->loops.count < MOST_LOOPS};
    if (graph->loops.count < 2 || !found.count)
        return found;
    const uint32_t *earlier = find_earlier_loops(arena, graph);
    SweepSearch s = {arena, workload, .widths = {0}};
    ARRAY(const Access *) loads = {0};
    FOR_EACH (const Access, access, &workload->accesses)
        if (is_streamed(workload, access)) {
            ARRAY_PUSH(arena, &loads, access);
            *width_of(&s, access) += access->width;
        }
    FOR_EACH (const Access *, load, &loads) {
        uint32_t *readers = readers_like(&s, *load);
        if (readers)
            *readers |= 1U << body_of(workload, (*load)->statement);
    }
    FOR_EACH (const Access *, load, &loads) {
        uint32_t loop = body_of(workload, (*load)->statement), *readers = readers_like(&s, *load);
        uint32_t before =
            readers
                ? count_earlier(graph, loop, *readers & earlier[graph->loops.items[loop].header])
                : 0;
        found.count = MAX(found.count, 1 + before);
        found.bytes +=
            before ? runs_of(workload, (*load)->statement) * WARP_SIZE * (*load)->width : 0;
    }
    return found;
}

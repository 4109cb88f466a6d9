#include "analyze/workload/rereading.h"

#include "analyze/values/induction.h"
#include "analyze/workload/loop_bodies.h"
#include "support/hash.h"

enum { MOST_LOOPS = 32 };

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

/* Of the addresses in the first iteration. 0 if they are unknown, or the same in every block. */
static uint64_t start_of(const Workload *workload, const Access *access)
{
    if (access->kind != ACCESS_LOAD || access->space != SPACE_GLOBAL ||
        !(address_lineage(workload, access).flags & FROM_BLOCK_INDEX))
        return 0;
    const Sum *sum =
        operand_sum(sampled_warp(workload->lanes, 0, 0), access->statement, access->address);
    return sum ? hash_mix(pattern_hash(sum), (uint64_t)sum->constant.first) | 1 : 0;
}

Rereading find_rereading(Arena *arena, const Workload *workload)
{
    const Graph *graph = workload->graph;
    Rereading found = {1, NONE, 0};
    if (graph->loops.count < 2 || graph->loops.count >= MOST_LOOPS)
        return found;
    const uint32_t *earlier = find_earlier_loops(arena, graph);
    Map readers = {0}; /* by start: the loops */
    for (int is_counting = 0; is_counting < 2; is_counting++)
        FOR_EACH (const Access, access, &workload->accesses) {
            uint32_t loop = body_of(workload, access->statement);
            uint64_t start = loop < graph->loops.count && !remainder_trips(graph, loop)
                                 ? start_of(workload, access)
                                 : 0;
            if (!start)
                continue;
            uint32_t *loops =
                map_at(arena, &readers, hash_mix(start, outer_body(workload, loop)), 0);
            uint32_t before = *loops & earlier[graph->loops.items[loop].header] & ~(1U << loop);
            *loops |= 1U << loop;
            if (!is_counting || !before)
                continue;
            found.count = MAX(found.count, 1 + (uint32_t)__builtin_popcount(before));
            found.statement = access->statement;
            found.bytes += runs_of(workload, access->statement) * WARP_SIZE * access->width;
        }
    return found;
}

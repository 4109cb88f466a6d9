/* A block runs under a new guard unless control must reach it once it has reached its dominator. */
#include "analyze/graph/passes.h"

enum { MOST_WAYS = 64 }; /* of a switch, that each of its arms looks through */

/* Leaves out the edges that come back from below the block. */
static bool has_one_entrance(const Graph *graph, uint32_t block)
{
    uint32_t entrances = 0;
    IndexList sources = predecessors_of(graph, block);
    FOR_EACH (const uint32_t, source, &sources)
        entrances +=
            graph->blocks.items[*source].order != NONE && !dominates(graph, block, *source);
    return entrances == 1;
}

static When when_reached(const Graph *graph, uint32_t decider, uint32_t block)
{
    const Statement *branch = block_end(graph, decider);
    const Operand *test = guard_of(graph->module, branch);
    if (!test || !has_one_entrance(graph, block) || has_opcode(graph->module, branch, OP_BRX))
        return WHEN_MIXED;
    bool is_taken = successors_of(graph, decider).items[0] == block;
    return is_taken == !(test->flags & IS_NOT) ? WHEN_TRUE : WHEN_FALSE;
}

static bool leaves_loop(const Graph *graph, uint32_t decider, uint32_t block)
{
    uint32_t loop = graph->blocks.items[decider].loop;
    IndexList ways = successors_of(graph, decider);
    ways.count = MIN(ways.count, MOST_WAYS);
    FOR_EACH (const uint32_t, way, &ways)
        if (loop != NONE && *way != block && !loop_holds(graph, loop, *way))
            return true;
    return false;
}

/* The way out of a loop may lie under guards that are over once it is taken. */
static uint32_t guard_still_on(const Graph *graph, uint32_t guard, uint32_t block)
{
    while (guard != NONE &&
           post_dominates(graph, block, block_index(graph, graph->guards.items[guard].branch)))
        guard = graph->guards.items[guard].parent;
    return guard;
}

void find_guards(Arena *arena, Graph *graph)
{
    for (uint32_t i = 1; i < graph->order.count; i++) {
        uint32_t index = graph->order.items[i];
        Block *block = &graph->blocks.items[index];
        uint32_t decider = block->dominator.parent, outer = graph->blocks.items[decider].guard;
        if (successors_of(graph, decider).count == 1 || post_dominates(graph, index, decider)) {
            block->guard = guard_still_on(graph, outer, index);
            continue;
        }
        block->guard = graph->guards.count;
        ARRAY_PUSH(arena, &graph->guards,
                   (Guard){statement_index(graph->module, block_end(graph, decider)), index, outer,
                           when_reached(graph, decider, index),
                           leaves_loop(graph, decider, index)});
    }
}

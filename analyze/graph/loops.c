/* The loop tree. In a depth-first walk, an edge to an ancestor closes a loop, and the body is all
 * below that header which leads to the edge. Inner loops come first, and then count as one block.
 */
#include "analyze/graph/passes.h"

#include <string.h>

/* A side entrance is handed to each enclosing loop in turn. This many are enough to find it. */
enum { MOST_SIDE_ENTRANCES = 16 };

typedef struct {
    Arena *arena, *scratch;
    Graph *graph;
    const TreePlace *places;
    uint32_t *taken_by;      /* by block: the header of a loop that has it, or NONE */
    Indices *side_entrances; /* by header: blocks that enter its loop elsewhere */
    Indices pending;
} LoopFinder;

static uint32_t outermost_header(LoopFinder *n, uint32_t block)
{
    uint32_t header = block;
    while (n->taken_by[header] != NONE)
        header = n->taken_by[header];
    while (block != header) {
        uint32_t next = n->taken_by[block];
        n->taken_by[block] = header;
        block = next;
    }
    return header;
}

static void take_source(LoopFinder *n, uint32_t source, Loop *loop)
{
    uint32_t number = (uint32_t)(loop - n->graph->loops.items);
    if (n->places[source].first == NONE)
        return;
    if (!is_above(n->places[loop->header], n->places[source])) {
        loop->is_irreducible = true;
        if (n->side_entrances[loop->header].count < MOST_SIDE_ENTRANCES)
            ARRAY_PUSH(n->scratch, &n->side_entrances[loop->header], source);
        return;
    }
    uint32_t member = outermost_header(n, source);
    if (member == loop->header)
        return;
    Block *block = &n->graph->blocks.items[member];
    *(block->loop == NONE ? &block->loop : &n->graph->loops.items[block->loop].parent) = number;
    n->taken_by[member] = loop->header;
    ARRAY_PUSH(n->scratch, &n->pending, member);
}

static void find_loop_at(LoopFinder *n, uint32_t header)
{
    Graph *graph = n->graph;
    IndexList latches = predecessors_of(graph, header);
    FOR_EACH (const uint32_t, latch, &latches) {
        if (!is_above(n->places[header], n->places[*latch]))
            continue;
        if (graph->blocks.items[header].loop == NONE) {
            graph->blocks.items[header].loop = graph->loops.count;
            ARRAY_PUSH(n->arena, &graph->loops,
                       (Loop){.header = header, .parent = NONE, .test = NONE});
        }
        take_source(n, *latch, ARRAY_LAST(&graph->loops));
    }
    while (n->pending.count) {
        uint32_t member = n->pending.items[--n->pending.count];
        IndexList sources = predecessors_of(graph, member);
        FOR_EACH (const uint32_t, source, &sources)
            take_source(n, *source, ARRAY_LAST(&graph->loops));
        FOR_EACH (const uint32_t, source, &n->side_entrances[member])
            take_source(n, *source, ARRAY_LAST(&graph->loops));
    }
}

bool is_loop_exit(const Graph *graph, uint32_t loop, uint32_t block)
{
    IndexList ways = successors_of(graph, block);
    if (ways.count != 2 || !guard_of(graph->module, block_end(graph, block)))
        return false;
    bool stays[] = {loop_holds(graph, loop, ways.items[0]), loop_holds(graph, loop, ways.items[1])};
    return stays[0] != stays[1] && !graph->blocks.items[ways.items[stays[0]]].gives_up;
}

static bool is_passed_on_every_iteration(const Graph *graph, uint32_t loop, uint32_t block)
{
    IndexList sources = predecessors_of(graph, graph->loops.items[loop].header);
    FOR_EACH (const uint32_t, source, &sources)
        if (loop_holds(graph, loop, *source) && !dominates(graph, block, *source))
            return false;
    return true;
}

static void find_tests(Graph *graph)
{
    for (uint32_t i = graph->order.count; i-- > 0;) {
        uint32_t block = graph->order.items[i], loop = graph->blocks.items[block].loop;
        if (loop != NONE && graph->loops.items[loop].test == NONE &&
            !graph->loops.items[loop].is_irreducible && is_loop_exit(graph, loop, block) &&
            is_passed_on_every_iteration(graph, loop, block))
            graph->loops.items[loop].test = statement_index(graph->module, block_end(graph, block));
    }
}

void find_loops(Arena *arena, Arena *scratch, Graph *graph)
{
    uint32_t count = graph->blocks.count;
    DepthFirstWalk walk = walk_blocks(scratch, &graph->successors, count, 0);
    LoopFinder nester = {.arena = arena,
                         .scratch = scratch,
                         .graph = graph,
                         .places = walk.places,
                         .taken_by = new_indices(scratch, count),
                         .side_entrances = ARENA_NEW(scratch, Indices, count)};
    for (uint32_t i = walk.preorder.count; i-- > 0;)
        find_loop_at(&nester, walk.preorder.items[i]);
    Loop *loops = graph->loops.items;
    for (uint32_t i = graph->loops.count; i-- > 0;)
        loops[i].depth = loops[i].parent == NONE ? 1 : loops[loops[i].parent].depth + 1;
    find_tests(graph);
}

bool loop_holds(const Graph *graph, uint32_t loop, uint32_t block)
{
    uint32_t inner = graph->blocks.items[block].loop;
    while (inner < loop)
        inner = graph->loops.items[inner].parent;
    return inner == loop;
}

bool forbids_unrolling(const Graph *graph, uint32_t loop)
{
    FOR_EACH_INDEX (i, graph->blocks.items[graph->loops.items[loop].header].statements)
        FOR_EACH_OPERAND (operand, graph->module, statement_at(graph->module, i))
            if (operand->kind == OPERAND_STRING &&
                strstr(name_text(graph->module, operand->id), "nounroll"))
                return true;
    return false;
}

#include "analyze/graph/passes.h"

enum { SMALL_KERNEL = 64 }; /* statements */

struct StoredGraph {
    Arena arena;
    Graph *graph; /* NULL until it is asked for */
};

Graph graph_build(Arena *arena, const Module *module, const Function *function)
{
    Arena scratch = {0};
    Graph graph = {.module = module, .function = function};
    find_blocks(arena, &scratch, &graph);
    find_dominators(arena, &scratch, &graph);
    find_loops(arena, &scratch, &graph);
    find_guards(arena, &graph);
    find_definitions(arena, &scratch, &graph);
    graph.extras = ARENA_NEW(arena, GraphExtras, 1);
    graph.extras->arena = arena;
    arena_free(&scratch);
    return graph;
}

Graphs graphs_open(Module *module)
{
    return (Graphs){module, ARENA_NEW(&module->arena, struct StoredGraph, module->functions.count)};
}

const Graph *graph_of(const Graphs *graphs, uint32_t function)
{
    struct StoredGraph *stored = &graphs->items[function];
    if (!stored->graph) {
        stored->graph = ARENA_NEW(&stored->arena, Graph, 1);
        *stored->graph =
            graph_build(&stored->arena, graphs->module, &graphs->module->functions.items[function]);
    }
    return stored->graph;
}

void graph_drop(const Graphs *graphs, uint32_t function)
{
    arena_free(&graphs->items[function].arena);
    graphs->items[function].graph = NULL;
}

void graph_release(const Graphs *graphs, uint32_t function)
{
    const Function *own = &graphs->module->functions.items[function];
    if (own->is_kernel && own->statements.count <= SMALL_KERNEL)
        graph_drop(graphs, function);
}

void graphs_close(Graphs *graphs)
{
    for (uint32_t i = 0; graphs->items && i < graphs->module->functions.count; i++)
        graph_drop(graphs, i);
    graphs->items = NULL;
}

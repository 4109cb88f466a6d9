/* The passes that fill a graph, in their order. Each may leave working memory in `scratch`. */
#ifndef ANALYZE_GRAPH_PASSES_H
#define ANALYZE_GRAPH_PASSES_H

#include "analyze/graph/graph.h"

void find_blocks(Arena *arena, Arena *scratch, Graph *graph);
void find_dominators(Arena *arena, Arena *scratch, Graph *graph);
void find_loops(Arena *arena, Arena *scratch, Graph *graph);
void find_guards(Arena *arena, Graph *graph);
void find_definitions(Arena *arena, Arena *scratch, Graph *graph);

/* A depth-first walk along `edges`. */
typedef struct {
    Indices preorder, postorder; /* blocks */
    TreePlace *places;           /* by block: where it stands in the walk's own tree */
} DepthFirstWalk;

DepthFirstWalk walk_blocks(Arena *arena, const Lists *edges, uint32_t count, uint32_t root);

#endif

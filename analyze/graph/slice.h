/* A backward slice: the instructions that some values are computed from. */
#ifndef ANALYZE_GRAPH_SLICE_H
#define ANALYZE_GRAPH_SLICE_H

#include "analyze/graph/operands.h"

/* Whether the slice goes on through an operand of an instruction that is in it. */
typedef bool Follows(const Module *module, const Statement *reader, const Operand *operand);

typedef struct {
    Arena *arena;
    const Graph *graph;
    Follows *follows; /* NULL follows every operand */
    bool *has_statement, *has_definition;
    Indices statements; /* in the order found */
    Indices pending;
} Slice;

Slice slice_open(Arena *arena, const Graph *graph, Follows *follows);

/* Adds all that it depends on too. All calls together take time linear in the function's size. */
void slice_add_statement(Slice *slice, uint32_t statement);

/* All that addresses are computed from, back to the loads that it starts with. */
Slice slice_of_addresses(Arena *arena, const Graph *graph);

static inline bool slice_has(const Slice *slice, uint32_t statement)
{
    return slice->has_statement[statement - slice->graph->function->statements.first];
}

#endif

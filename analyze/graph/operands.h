/* Questions about the operands in a graph. Operands must be the module's own, not copies. */
#ifndef ANALYZE_GRAPH_OPERANDS_H
#define ANALYZE_GRAPH_OPERANDS_H

#include "analyze/graph/graph.h"

/* `reg` is the id of a register operand in the graph's function. */
static inline IndexList writers_of(const Graph *graph, uint32_t reg)
{
    return list_at(&graph->writers, reg - graph->function->registers.first);
}

static inline IndexList readers_of(const Graph *graph, uint32_t reg)
{
    return list_at(&graph->readers, reg - graph->function->registers.first);
}

static inline IndexList inputs_of(const Graph *graph, uint32_t definition)
{
    Range inputs = graph->definitions.items[definition].inputs;
    return (IndexList){inputs.count ? graph->inputs.items + inputs.first : NULL, inputs.count};
}

/* The definition that a written operand makes. */
static inline uint32_t definition_made(const Graph *graph, const Operand *written)
{
    return graph->definition_at[written - graph->module->operands.items - graph->first_operand];
}

/* The definition that reaches an operand. NONE if it is NULL or no register, or if none does. */
static inline uint32_t definition_read(const Graph *graph, const Operand *operand)
{
    if (!operand || operand->kind != OPERAND_REGISTER)
        return NONE;
    uint32_t definition = definition_made(graph, operand);
    if (!(operand->flags & IS_WRITTEN))
        return definition;
    IndexList old = inputs_of(graph, definition);
    return old.count ? old.items[0] : NONE;
}

/* The instruction that gave an operand its value, whichever way control came. Otherwise NULL. */
const Statement *writer_of(const Graph *graph, const Operand *operand);

/* The operand that a plain `mov` copies. NULL for any other statement, or for NULL. */
const Operand *copied_operand(const Module *module, const Statement *statement);

/* At most `limit` entries of an ascending list: those round `statement`. It keeps searches linear.
 */
IndexList nearest(IndexList list, uint32_t statement, uint32_t limit);

#endif

#include "analyze/graph/operands.h"

const Statement *writer_of(const Graph *graph, const Operand *operand)
{
    uint32_t index = definition_read(graph, operand);
    if (index == NONE)
        return NULL;
    const Definition *definition = &graph->definitions.items[index];
    IndexList old = inputs_of(graph, index);
    bool may_keep_old = old.count && old.items[0] != NONE;
    return definition->statement == NONE || may_keep_old
               ? NULL
               : statement_at(graph->module, definition->statement);
}

const Operand *copied_operand(const Module *module, const Statement *statement)
{
    bool is_copy =
        statement && has_opcode(module, statement, OP_MOV) && statement->operands.count == 2;
    return is_copy ? operand_at(module, statement, 1) : NULL;
}

IndexList nearest(IndexList list, uint32_t statement, uint32_t limit)
{
    if (list.count <= limit)
        return list;
    uint32_t low = 0, high = list.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list.items[middle] < statement)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t first = MIN(low - MIN(low, limit / 2), list.count - limit);
    return (IndexList){list.items + first, limit};
}

#include "analyze/graph/operands.h"

/* Compilers copy a value a few times at most. The bound ends cycles. */
enum { LONGEST_CHAIN = 16 };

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

const Operand *before_moves(const Graph *graph, const Operand *operand)
{
    for (int steps = 0; steps < LONGEST_CHAIN; steps++) {
        const Operand *source = copied_operand(graph->module, writer_of(graph, operand));
        if (!source)
            break;
        operand = source;
    }
    return operand;
}

const Operand *constant_value(const Graph *graph, const Operand *operand)
{
    operand = before_moves(graph, operand);
    return operand && is_number(operand) ? operand : NULL;
}

static void advance(int64_t *offset, uint64_t distance)
{
    *offset = (int64_t)((uint64_t)*offset + distance);
}

const Operand *step_back(const Graph *graph, const Statement *writer, int64_t *offset)
{
    const Module *module = graph->module;
    const Form *form = form_of(module, writer);
    if (form->opcode == OP_CVTA)
        return operand_at(module, writer, 1);
    if ((form->opcode != OP_ADD && form->opcode != OP_SUB) || !is_integer(form->type))
        return copied_operand(module, writer);
    const Operand *constant = constant_value(graph, operand_at(module, writer, 2));
    if (!constant)
        return NULL;
    advance(offset,
            form->opcode == OP_ADD ? (uint64_t)constant->value : -(uint64_t)constant->value);
    return operand_at(module, writer, 1);
}

const Operand *base_of(const Graph *graph, const Operand *operand, int64_t *offset)
{
    for (int steps = 0; operand; steps++) {
        const Statement *writer = steps < LONGEST_CHAIN ? writer_of(graph, operand) : NULL;
        advance(offset, is_number(operand) ? 0 : (uint64_t)operand->value);
        const Operand *earlier = writer ? step_back(graph, writer, offset) : NULL;
        if (!earlier)
            break;
        operand = earlier;
    }
    return operand;
}

const Variable *pointee(const Graph *graph, const Operand *operand, int64_t *offset)
{
    const Operand *base = base_of(graph, operand, offset);
    return base && base->kind == OPERAND_VARIABLE ? &graph->module->variables.items[base->id]
                                                  : NULL;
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

#include "analyze/routines/origins.h"

/* Compilers copy a value a few times at most. The bound ends cycles. */
enum { LONGEST_CHAIN = 16 };

const Operand *passed_operand(const Graph *graph, const Statement *instruction, Passage passage)
{
    const Module *module = graph->module;
    const Form *form = form_of(module, instruction);
    bool copies = (form->opcode == OP_MOV || form->opcode == OP_CVTA || form->opcode == OP_NEG) &&
                  instruction->operands.count == 2;
    bool offsets = passage == THROUGH_OFFSETS &&
                   (form->opcode == OP_ADD || form->opcode == OP_SUB) && is_integer(form->type) &&
                   literal_behind(graph, operand_at(module, instruction, 2));
    return copies || offsets ? operand_at(module, instruction, 1) : NULL;
}

const Operand *literal_or_name(const Graph *graph, const Operand *operand, Passage passage)
{
    for (int steps = 0; operand && operand->kind == OPERAND_REGISTER; steps++) {
        const Statement *writer = steps < LONGEST_CHAIN ? writer_of(graph, operand) : NULL;
        operand = writer ? passed_operand(graph, writer, passage) : NULL;
    }
    return operand;
}

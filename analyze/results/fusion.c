/* ptxas may fuse a sum and a product that state no rounding, and the result then has other last
 * bits. Whether it does depends on how the two stand, so that becomes part of the sum's term. */
#include "analyze/results/prover.h"

enum { LONGEST_COPY_CHAIN = 4, MOST_READERS_WEIGHED = 16 };

/* ptxas ends an approximate division with a product. */
static bool may_be_fused(const Form *form)
{
    return form->type.kind == KIND_FLOAT && !(form->modifiers & MOD_ROUNDED) &&
           (form->opcode == OP_MUL || form->opcode == OP_DIV);
}

bool is_fusable_product(const Terms *terms, const Value *value)
{
    value = is_term(value, TERM_NEGATION) ? value->operands[0] : value;
    return is_term(value, TERM_INSTRUCTION) && may_be_fused(mnemonic_of(terms, value));
}

static bool passes_on(const Module *module, const Statement *statement)
{
    return copied_operand(module, statement) || has_opcode(module, statement, OP_NEG);
}

typedef struct {
    const Graph *graph;
    uint32_t block;               /* of the product */
    uint32_t near_sums, far_sums; /* in that block, and in others */
    bool has_others;
} Readership;

static void weigh_readers(Readership *readership, const Statement *writer, int depth)
{
    const Graph *graph = readership->graph;
    const Module *module = graph->module;
    const Operand *result = operand_at(module, writer, 0);
    IndexList readers =
        result && result->kind == OPERAND_REGISTER ? readers_of(graph, result->id) : (IndexList){0};
    readership->has_others |= readers.count > MOST_READERS_WEIGHED || is_group(result);
    for (uint32_t i = 0; i < MIN(readers.count, MOST_READERS_WEIGHED); i++) {
        const Statement *reader = statement_at(module, readers.items[i]);
        const Form *form = is_instruction(reader) ? form_of(module, reader) : NULL;
        bool is_sum = form && (form->opcode == OP_ADD || form->opcode == OP_SUB) &&
                      form->type.kind == KIND_FLOAT && !(form->modifiers & MOD_ROUNDED);
        if (is_sum && block_index(graph, readers.items[i]) == readership->block)
            readership->near_sums++;
        else if (is_sum)
            readership->far_sums++;
        else if (form && passes_on(module, reader) && depth)
            weigh_readers(readership, reader, depth - 1);
        else
            readership->has_others = true;
    }
}

/* 0 where the product does not come straight from a register. */
static uint64_t standing_of(const Call *call, unsigned position)
{
    const Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Statement *writer = writer_of(graph, operand_at(e->module, e->statement, position));
    for (int i = 0; writer && i < LONGEST_COPY_CHAIN && passes_on(e->module, writer); i++)
        writer = writer_of(graph, operand_at(e->module, writer, 1));
    if (!writer || !may_be_fused(form_of(e->module, writer)))
        return 0;
    Readership readership = {graph,
                             .block = block_index(graph, statement_index(e->module, writer))};
    weigh_readers(&readership, writer, 2);
    bool is_near = readership.block == block_index(graph, statement_index(e->module, e->statement));
    return (uint64_t)readership.near_sums << 24 | readership.far_sums << 8 |
           readership.has_others << 2 | is_near << 1 | 1;
}

const Value *marked_if_fusable(const Call *call, unsigned position, const Value *addend)
{
    const Execution *e = call->execution;
    if (!is_fusable_product(e->terms, addend))
        return addend;
    uint64_t side = e->prover->conjecture->is_fused_alike ? NO_SIDE : (uint64_t)e->side;
    return term(e->terms, TERM_FUSABLE, addend->type.bits,
                (int64_t)(standing_of(call, position) << 2 | side), OPERANDS(addend));
}

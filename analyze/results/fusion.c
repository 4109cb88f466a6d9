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

/* A hash of what lies between two statements and may end one of the assembler's blocks: labels,
 * jumps, calls and guarded instructions. 0 if nothing does. */
static uint64_t breaks_between(const Call *call, uint32_t product, uint32_t reader)
{
    const Graph *graph = call->frame.graph;
    uint32_t first = MIN(product, reader), last = MAX(product, reader);
    uint64_t breaks = reader < product;
    for (uint32_t i = first; i <= last && spend(call->execution->terms, i % 16 == 0); i++) {
        const Statement *statement = statement_at(graph->module, i);
        const Form *form = is_instruction(statement) ? form_of(graph->module, statement) : NULL;
        if (i > first && block_index(graph, i) != block_index(graph, i - 1))
            breaks = hash_mix(breaks, OP_UNKNOWN);
        if (form && (guard_of(graph->module, statement) || form->class == CLASS_CONTROL))
            breaks = hash_mix(breaks, form->opcode << 1 | !guard_of(graph->module, statement));
    }
    return breaks;
}

/* A hash of all that read a product, as the assembler may not fuse one that has other uses. */
static uint64_t readers_key(const Call *call, uint32_t product, const Statement *writer, int depth)
{
    const Graph *graph = call->frame.graph;
    const Module *module = graph->module;
    const Operand *result = operand_at(module, writer, 0);
    if (!result || result->kind != OPERAND_REGISTER)
        return 1;
    IndexList readers = readers_of(graph, result->id);
    uint64_t key = 0;
    for (uint32_t i = 0; i < MIN(readers.count, MOST_READERS_WEIGHED); i++) {
        const Statement *reader = statement_at(module, readers.items[i]);
        const Form *form = is_instruction(reader) ? form_of(module, reader) : NULL;
        if (form && passes_on(module, reader) && depth)
            key += readers_key(call, product, reader, depth - 1);
        else if (form && (form->opcode == OP_ADD || form->opcode == OP_SUB) &&
                 form->type.kind == KIND_FLOAT && !(form->modifiers & MOD_ROUNDED))
            key += hash_mix(breaks_between(call, product, readers.items[i]), OP_ADD) << 1;
        else
            key |= 1;
    }
    return key;
}

/* 0 for a product that makes a detour, as through memory. The assembler sees through some detours
 * and not through others. */
static uint64_t standing_of(const Call *call, unsigned position)
{
    const Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Operand *operand = operand_at(e->module, e->statement, position);
    const Statement *writer = writer_of(graph, operand);
    for (int i = 0; writer && i < LONGEST_COPY_CHAIN && passes_on(e->module, writer); i++)
        writer = writer_of(graph, operand = operand_at(e->module, writer, 1));
    uint32_t definition = definition_read(graph, operand);
    if (!writer || !may_be_fused(form_of(e->module, writer)))
        return definition != NONE && graph->definitions.items[definition].statement == NONE;
    uint32_t product = statement_index(e->module, writer);
    return hash_mix(breaks_between(call, product, statement_index(e->module, e->statement)),
                    readers_key(call, product, writer, 2)) |
           2;
}

static bool is_product_by_one(const Value *value)
{
    value = is_term(value, TERM_NEGATION) ? value->operands[0] : value;
    const Value *factor = value->operands[value->count - 1];
    return is_constant(factor) && factor->type.bits >= 32 && float_of(factor) == 1;
}

const Value *marked_if_fusable(const Call *call, unsigned position, const Value *addend)
{
    const Execution *e = call->execution;
    bool is_fused_alike = e->prover->conjecture->is_fused_alike;
    if (!is_fusable_product(e->terms, addend) || (is_fused_alike && e->module->has_debug_target))
        return addend;
    uint64_t standing =
        is_fused_alike && !is_product_by_one(addend) ? standing_of(call, position) : 0;
    return term(e->terms, TERM_FUSABLE, addend->type.bits,
                (int64_t)(standing << 1 | (!standing && e->side == SIDE_B)), OPERANDS(addend));
}

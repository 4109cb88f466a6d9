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

/* What ptxas may fold away between a product and a sum. */
static bool may_vanish(const TermTable *terms, const Value *value)
{
    const Form *form =
        is_term(value, TERM_INSTRUCTION) && value->count == 1 ? mnemonic_of(terms, value) : NULL;
    return is_term(value, TERM_NEGATION) ||
           (form && (form->opcode == OP_ABS || form->opcode == OP_NEG ||
                     (form->opcode == OP_CVT && !strstr(form->text, "i.") &&
                      is_float(form->type, form->source_type.bits) &&
                      form->source_type.kind == KIND_FLOAT)));
}

bool is_fusable_product(const TermTable *terms, const Value *value)
{
    for (int i = 0; i < LONGEST_COPY_CHAIN && may_vanish(terms, value); i++)
        value = value->operands[0];
    return is_term(value, TERM_INSTRUCTION) && may_be_fused(mnemonic_of(terms, value));
}

static bool passes_on(const Module *module, const Statement *statement)
{
    return copied_operand(module, statement) || has_opcode(module, statement, OP_NEG);
}

static bool may_expand_into_branches(const Form *form)
{
    return may_become_call(form) ||
           (!is_approximate_single(form) &&
            (form->opcode == OP_MEMBAR || form->opcode == OP_FENCE || form->opcode == OP_UNKNOWN));
}

/* What may end one of the assembler's blocks. Its sums run through a function, so that the breaks
 * between two statements are a difference. */
typedef struct Breaks {
    uint32_t *branches;   /* by statement: labels, jumps, calls and guarded instructions up to it */
    uint64_t *expansions; /* likewise, of the hashes of instructions that it makes branches of */
    uint64_t skeleton;    /* a hash of them all, in their order */
} Breaks;

static Breaks *find_breaks(Arena *arena, const Graph *graph)
{
    Range body = graph->function->statements;
    Breaks *breaks = ARENA_NEW(arena, Breaks, 1);
    *breaks =
        (Breaks){ARENA_NEW(arena, uint32_t, body.count), ARENA_NEW(arena, uint64_t, body.count), 0};
    for (uint32_t i = 1; i < body.count; i++) {
        const Statement *statement = statement_at(graph->module, body.first + i);
        const Form *form = is_instruction(statement) ? form_of(graph->module, statement) : NULL;
        bool branches =
            graph->block_at[i] != graph->block_at[i - 1] ||
            (form && (guard_of(graph->module, statement) || form->class == CLASS_CONTROL));
        uint64_t expansion = form && may_expand_into_branches(form) ? form->hash : 0;
        breaks->branches[i] = breaks->branches[i - 1] + branches;
        breaks->expansions[i] = breaks->expansions[i - 1] + expansion;
        if (branches || expansion)
            breaks->skeleton = hash_mix(breaks->skeleton, expansion ? expansion
                                                          : form    ? form->opcode
                                                                    : OP_UNKNOWN);
    }
    return breaks;
}

/* Equal for two statements that stand alike in their functions. Whether the assembler removes a
 * branch between them depends on code far away, so then all branches must be the same. */
static uint64_t distance_key(const SymbolicCall *call, uint32_t from, uint32_t to, bool is_direct)
{
    const Graph *graph = call->frame.graph;
    Breaks **known =
        &notes_on(call->execution, (uint32_t)(graph->function - graph->module->functions.items))
             ->breaks;
    const Breaks *breaks = *known =
        *known ? *known : find_breaks(call->execution->terms->arena, graph);
    from -= graph->function->statements.first;
    to -= graph->function->statements.first;
    uint64_t expansions = breaks->expansions[to] - breaks->expansions[from];
    if (is_direct && from <= to && breaks->branches[from] == breaks->branches[to])
        return expansions;
    return hash_mix(
        hash_mix(hash_mix(breaks->skeleton, breaks->branches[from]), breaks->branches[to]),
        expansions);
}

/* A hash of all that read a product, as the assembler may not fuse one that has other uses. */
static uint64_t readers_key(const SymbolicCall *call, uint32_t product, const Statement *writer,
                            int depth)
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
            key += hash_mix(distance_key(call, product, readers.items[i], true), OP_ADD) << 1;
        else
            key |= 1;
    }
    return key;
}

/* 0 for a product that comes through memory, a call or the like. The assembler sees through some
 * such detours, and not through others. */
static uint64_t standing_of(const SymbolicCall *call, unsigned position, const Value *addend)
{
    const Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Operand *operand = operand_at(e->module, e->statement, position);
    const Statement *writer = writer_of(graph, operand);
    uint64_t negations = 0; /* a sum takes them in, and a scaling does not */
    for (int i = 0; writer && i < LONGEST_COPY_CHAIN && passes_on(e->module, writer); i++) {
        negations +=
            has_opcode(e->module, writer, OP_NEG) && has_opcode(e->module, e->statement, OP_MUL);
        writer = writer_of(graph, operand = operand_at(e->module, writer, 1));
    }
    uint32_t sum = statement_index(e->module, e->statement), read = definition_read(graph, operand);
    const Definition *definition = read == NONE ? NULL : &graph->definitions.items[read];
    bool is_phi = definition && definition->statement == NONE;
    uint32_t product = writer   ? statement_index(e->module, writer)
                       : is_phi ? map_get(&e->prover->origins[e->side], addend->id)
                                : NONE;
    if (!range_holds(graph->function->statements, product) ||
        !may_be_fused(form_of(e->module, statement_at(e->module, product))))
        return 0;
    return hash_mix(distance_key(call, product, sum, !is_phi) + negations,
                    readers_key(call, product, statement_at(e->module, product), 2)) |
           2;
}

static bool is_product_by_one(const Value *value)
{
    const Value *factor = value->operands[value->count - 1];
    return is_constant(factor) && factor->type.bits >= 32 && float_of(factor) == 1;
}

const Value *marked_if_fusable(const SymbolicCall *call, unsigned position, const Value *addend)
{
    const Execution *e = call->execution;
    bool is_fused_alike = e->prover->conjecture->is_fused_alike;
    bool is_settled = e->module->has_debug_target || e->prover->conjecture->is_same_code;
    if (!is_fusable_product(e->terms, addend) || (is_fused_alike && is_settled))
        return addend;
    const Value *bare = is_term(addend, TERM_NEGATION) ? addend->operands[0] : addend;
    uint64_t standing =
        is_fused_alike && !is_product_by_one(bare) ? standing_of(call, position, bare) : 0;
    return term(e->terms, TERM_FUSABLE, addend->type.bits,
                (int64_t)(standing << 1 | (!standing && e->side == SIDE_B)), OPERANDS(addend));
}

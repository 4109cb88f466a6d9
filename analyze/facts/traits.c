#include "analyze/facts/traits.h"
#include "analyze/values/induction.h"

enum { LONGEST_SHORTCUT = 32 }; /* statements */

static Traits when(bool condition, Trait trait)
{
    return condition ? TRAIT_BIT(trait) : 0;
}

static bool takes_ftz(const Form *form)
{
    if (form->opcode == OP_CVT)
        return is_float(form->source_type, 32) && form->type.bits >= 32;
    return is_float(form->type, 32) && form->opcode != OP_COPYSIGN && form->opcode != OP_TANH &&
           (form->class == CLASS_ARITHMETIC || form->class == CLASS_SPECIAL_FUNCTION ||
            form->opcode == OP_SETP);
}

static Traits division_traits(const Form *form)
{
    bool divides = form->opcode == OP_DIV || form->opcode == OP_RCP,
         roots = form->opcode == OP_SQRT;
    bool is_rounded = form->modifiers & MOD_ROUNDED, is_approximate = form->modifiers & MOD_APPROX;
    return when(divides && is_rounded, TRAIT_ROUNDED_DIVISION) |
           when(divides && form->modifiers & MOD_FULL, TRAIT_FULL_DIVISION) |
           when(divides && is_approximate, TRAIT_APPROXIMATE_DIVISION) |
           when(roots && is_rounded, TRAIT_ROUNDED_SQRT) |
           when(roots && is_approximate, TRAIT_APPROXIMATE_SQRT);
}

static Traits float_traits(const Form *form)
{
    Opcode op = form->opcode;
    bool computes = form->class == CLASS_ARITHMETIC || form->class == CLASS_SPECIAL_FUNCTION;
    bool has_single = is_float(form->type, 32) || is_float(form->source_type, 32);
    bool has_double = is_float(form->type, 64) || is_float(form->source_type, 64);
    bool is_part = (has_single || has_double) && (op == OP_MUL || op == OP_ADD || op == OP_SUB);
    return when(has_single && computes, TRAIT_FLOAT) | when(form->modifiers & MOD_FTZ, TRAIT_FTZ) |
           when(!(form->modifiers & MOD_FTZ) && takes_ftz(form), TRAIT_NOT_FTZ) |
           when(has_double && (computes || op == OP_CVT || op == OP_SETP), TRAIT_DOUBLE) |
           when(has_single && has_double && op == OP_CVT, TRAIT_PRECISION_CHANGE) |
           when((has_single || has_double) && (op == OP_FMA || op == OP_MAD), TRAIT_FMA) |
           when(is_part, form->modifiers & MOD_ROUNDED ? TRAIT_UNFUSABLE : TRAIT_FUSABLE) |
           (has_single ? division_traits(form) : 0);
}

static Traits integer_traits(const Form *form)
{
    Opcode op = form->opcode;
    bool divides = op == OP_DIV || op == OP_REM;
    bool indexes = divides || op == OP_MUL || op == OP_MAD || op == OP_SETP;
    return when(divides, TRAIT_INTEGER_DIVISION) |
           when(indexes && form->type.bits == 64, TRAIT_WIDE_INDEXING) |
           when(indexes && form->type.bits == 32, TRAIT_NARROW_INDEXING);
}

static Traits access_traits(const Form *form)
{
    bool is_far_load =
        form->opcode == OP_LD && (form->space == SPACE_GLOBAL || form->space == SPACE_GENERIC);
    if (form->space == SPACE_PARAM || form->space == SPACE_LOCAL)
        return when(form->space == SPACE_LOCAL, TRAIT_LOCAL_ACCESS);
    return TRAIT_BIT(form->space == SPACE_GENERIC ? TRAIT_GENERIC_ACCESS : TRAIT_SPECIFIC_ACCESS) |
           TRAIT_BIT(form->lanes > 1 ? TRAIT_VECTOR_ACCESS : TRAIT_SCALAR_ACCESS) |
           when(is_far_load, form->modifiers & MOD_NC ? TRAIT_READ_ONLY_LOAD : TRAIT_PLAIN_LOAD);
}

Traits form_traits(const Form *form)
{
    if (form->opcode == OP_LD || form->opcode == OP_ST)
        return access_traits(form);
    return float_traits(form) | (is_integer(form->type) ? integer_traits(form) : 0) |
           when(form->opcode == OP_ATOM && form->modifiers & MOD_CAS, TRAIT_ATOMIC_LOOP);
}

static bool has_wide_division(const Graph *graph, uint32_t block)
{
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements) {
        const Statement *statement = statement_at(graph->module, i);
        if (is_instruction(statement) && form_of(graph->module, statement)->type.bits == 64 &&
            form_traits(form_of(graph->module, statement)) & TRAIT_BIT(TRAIT_INTEGER_DIVISION))
            return true;
    }
    return false;
}

/* A 64-bit division comes with a 32-bit twin for small operands, in the other arm of a branch. */
static bool is_shortcut(const Graph *graph, uint32_t index)
{
    const Block *block = block_of(graph, index);
    if (block->guard == NONE || block->statements.count > LONGEST_SHORTCUT)
        return false;
    IndexList arms =
        successors_of(graph, block_index(graph, graph->guards.items[block->guard].branch));
    for (uint32_t i = 0; i < arms.count && arms.count == 2; i++) {
        uint32_t arm = past_jump(graph, arms.items[i]);
        if (arm != block_index(graph, index) && has_wide_division(graph, arm))
            return true;
    }
    return false;
}

/* The loop goes round again if the swap failed, which no induction variable decides. */
static bool is_retried(const Graph *graph, uint32_t index)
{
    uint32_t loop = block_of(graph, index)->loop;
    return loop != NONE && !course_of(graph, loop)->step;
}

Traits confirm_traits(const Graphs *graphs, uint32_t function, uint32_t statement, Traits traits)
{
    const Form *form = form_of(graphs->module, statement_at(graphs->module, statement));
    if (traits & TRAIT_BIT(TRAIT_INTEGER_DIVISION) && form->type.kind == KIND_UNSIGNED &&
        form->type.bits == 32 && is_shortcut(graph_of(graphs, function), statement))
        return 0;
    if (traits & TRAIT_BIT(TRAIT_ATOMIC_LOOP) && !is_retried(graph_of(graphs, function), statement))
        return 0;
    return traits;
}

const Traits *traits_by_form(Arena *arena, const Module *module)
{
    Traits *traits = ARENA_NEW(arena, Traits, module->forms.count);
    for (uint32_t i = 0; i < module->forms.count; i++)
        traits[i] = form_traits(&module->forms.items[i]);
    return traits;
}

void tally_note(Tally *tally, Traits traits, uint32_t statement)
{
    for (; traits; traits &= traits - 1) {
        int trait = __builtin_ctz(traits);
        if (tally->count[trait]++ == 0)
            tally->first[trait] = statement;
    }
}

void tally_add(Tally *total, const Tally *part)
{
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (!total->count[trait])
            total->first[trait] = part->first[trait];
        total->count[trait] += part->count[trait];
    }
}

#include "analyze/workload/lineage.h"

#include "analyze/lanes/block_shape.h"
#include "support/hash.h"

/* Two builds of a function agree on it, as long as its parameters do. */
static uint32_t key_of_variable(const Graph *graph, uint32_t variable)
{
    Range parameters = graph->function->parameters;
    if (range_holds(parameters, variable))
        return variable - parameters.first + 1;
    return (uint32_t)hash_string(
               name_text(graph->module, graph->module->variables.items[variable].name)) |
           1;
}

Lineage lineage_of(const Graph *graph, const Lineage *all, const Operand *operand)
{
    uint32_t definition = definition_read(graph, operand);
    if (definition != NONE)
        return all[definition];
    if (operand && operand->kind == OPERAND_VARIABLE)
        return (Lineage){.array = key_of_variable(graph, operand->id)};
    int axis = operand && operand->kind == OPERAND_SYMBOL
                   ? register_axis(name_text(graph->module, operand->id), "%ctaid.")
                   : -1;
    return (Lineage){.flags = axis < 0 ? 0 : 1U << axis};
}

static void join(Lineage *total, Lineage part)
{
    total->flags |= part.flags;
    total->array = total->array ? total->array : part.array;
}

/* A pointer is moved and added to. What is multiplied or shifted is an index. */
static bool may_pass_pointer(const Form *form, const Operand *operand, const Operand *last)
{
    return form->opcode == OP_MAD ? operand == last
                                  : form->opcode == OP_ADD || form->opcode == OP_MOV ||
                                        form->opcode == OP_CVTA || form->opcode == OP_SELP;
}

static Lineage lineage_of_load(const Graph *graph, const Lineage *all, const Statement *load)
{
    const Operand *address = address_of(graph->module, load);
    Lineage lineage = lineage_of(graph, all, address);
    if (form_of(graph->module, load)->space != SPACE_PARAM)
        return (Lineage){.flags = lineage.flags | FROM_MEMORY};
    lineage.array = address ? (uint32_t)hash_mix(lineage.array, (uint64_t)address->value) | 1 : 0;
    return lineage;
}

static void follow_instruction(const Graph *graph, Lineage *all, const Statement *instruction)
{
    const Module *module = graph->module;
    const Form *form = form_of(module, instruction);
    const Operand *last = module->operands.items + range_end(instruction->operands) - 1;
    Lineage made = form->opcode == OP_LD ? lineage_of_load(graph, all, instruction) : (Lineage){0};
    FOR_EACH_OPERAND (operand, module, instruction) {
        if (form->opcode == OP_LD || operand->flags & (IS_WRITTEN | IS_GUARD))
            continue;
        Lineage part = lineage_of(graph, all, operand);
        join(&made, (Lineage){part.flags, may_pass_pointer(form, operand, last) ? part.array : 0});
    }
    FOR_EACH_OPERAND (operand, module, instruction)
        if (operand->flags & IS_WRITTEN && definition_made(graph, operand) != NONE)
            all[definition_made(graph, operand)] = made;
}

/* One pass is enough: what comes round a loop leads into the array that entered it. */
const Lineage *find_lineages(Arena *arena, const Graph *graph)
{
    Lineage *all = ARENA_NEW(arena, Lineage, graph->definitions.count);
    FOR_EACH (const uint32_t, block, &graph->order) {
        IndexList phis = list_at(&graph->phis, *block);
        FOR_EACH (const uint32_t, phi, &phis) {
            IndexList inputs = inputs_of(graph, *phi);
            FOR_EACH (const uint32_t, input, &inputs)
                if (*input != NONE)
                    join(&all[*phi], all[*input]);
        }
        FOR_EACH_INDEX (i, graph->blocks.items[*block].statements) {
            const Statement *statement = statement_at(graph->module, i);
            if (is_instruction(statement) &&
                form_of(graph->module, statement)->type.kind != KIND_FLOAT)
                follow_instruction(graph, all, statement);
        }
    }
    return all;
}

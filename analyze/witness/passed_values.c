/* The parameter space: the kernel's arguments, and what calls pass and return. */
#include "analyze/graph/operands.h"
#include "analyze/witness/block_run.h"

enum { PARAMETER_SHIFT = 18, POINTER_SHIFT = 40, MOST_READERS_SEEN = 8, MOST_COPIES_SEEN = 16 };

/* The variable of the call that stands for a callee's parameter or result; else the same. */
static uint32_t bound_variable(const Run *run, uint32_t variable)
{
    const CallContext *context = run->context;
    const Function *function = context->program->graph->function;
    bool is_result = range_holds(function->results, variable);
    if (context->caller == NONE || !(is_result || range_holds(function->parameters, variable)))
        return variable;
    const Step *call =
        &run->contexts.items[context->caller].program->steps.items[context->call_step];
    const Operand *list =
        call->operands[is_result ? 0 : 1 + (call->operands[0]->kind == OPERAND_LIST)];
    uint32_t position = variable - (is_result ? function->results : function->parameters).first;
    return list && list->kind == OPERAND_LIST && position < list->id &&
                   list[1 + position].kind == OPERAND_VARIABLE
               ? list[1 + position].id
               : variable;
}

/* Keyed by width too, so that a value is never read in other pieces than it was written in. */
static Contents *argument_slot(Run *run, uint32_t variable, int64_t offset, Type type)
{
    uint64_t key = hash_mix(hash_mix(bound_variable(run, variable), (uint64_t)offset), type.bits);
    uint32_t slot = *map_at(run->arena, &run->slot_of_argument, key, run->slots.count);
    if (slot == run->slots.count)
        ARRAY_PUSH(run->arena, &run->slots, (Contents){0});
    return &run->slots.items[slot];
}

/* The space into which a register points, by where sums and copies of it are used. Generic if that
 * does not show it to be a pointer. */
static Space pointed_space(const Run *run, uint32_t reg)
{
    const Graph *graph = run->context->program->graph;
    uint32_t copies[MOST_COPIES_SEEN] = {reg}, count = 1;
    for (uint32_t at = 0; at < count; at++) {
        IndexList readers = readers_of(graph, copies[at]);
        for (uint32_t i = 0; i < MIN(readers.count, MOST_READERS_SEEN); i++) {
            const Statement *reader = statement_at(run->module, readers.items[i]);
            const Form *form = form_of(run->module, reader);
            const Operand *first = operand_at(run->module, reader, 0);
            if (form->opcode == OP_CVTA)
                return form->space;
            FOR_EACH_OPERAND (operand, run->module, reader)
                if (operand->kind == OPERAND_ADDRESS && operand->id &&
                    operand[1].kind == OPERAND_REGISTER && operand[1].id == copies[at] &&
                    form->space != SPACE_GENERIC)
                    return form->space;
            if ((form->opcode == OP_ADD || form->opcode == OP_MOV || form->opcode == OP_SELP) &&
                first && first->kind == OPERAND_REGISTER && count < MOST_COPIES_SEEN)
                copies[count++] = first->id;
        }
    }
    return SPACE_GENERIC;
}

static Contents kernel_argument(Run *run, const Step *step, const Operand *result,
                                SampleInput input)
{
    uint32_t variable =
        run->module->functions.items[run->plan->kernel].parameters.first + input.parameter;
    const Form *declared = variable_form(run->module, &run->module->variables.items[variable]);
    uint64_t place = hash_mix(input.parameter, input.offset);
    Space space = input.type.bits == 64 && is_integer(input.type) ? pointed_space(run, result->id)
                                                                  : SPACE_GENERIC;
    if (strstr(declared->text, ".shared") || (space == SPACE_SHARED && !input.offset))
        return allocation_address(run, variable, variable); /* OpenCL's __local */
    if (strstr(declared->text, ".ptr") || space != SPACE_GENERIC)
        return number_contents((int64_t)((place % UINT16_MAX + 1) << POINTER_SHIFT));
    Contents contents = number_contents(0);
    contents.inputs = sample_input(run->sample, input, &contents.column.base);
    if (step->form->type.kind != KIND_FLOAT)
        return contents;
    return (Contents){same_column((int64_t)place), contents.inputs, KNOWS_IDENTITY, FROM_DATA};
}

static const Operand *named_place(const Operand *address)
{
    return address && address->kind == OPERAND_ADDRESS && address->id == 1 &&
                   address[1].kind == OPERAND_VARIABLE
               ? address + 1
               : NULL;
}

Contents address_of_parameter(const Run *run, uint32_t variable)
{
    Range parameters = run->module->functions.items[run->plan->kernel].parameters;
    return range_holds(parameters, variable)
               ? (Contents){same_column((int64_t)(variable - parameters.first + 1)
                                        << PARAMETER_SHIFT),
                            0, KNOWS_NUMBER, IS_PARAMETER}
               : (Contents){0};
}

/* A large struct is read through a register that holds its address. False if it is no known place
 * in a parameter of the kernel. */
static bool find_kernel_input(Run *run, const Operand *brackets, SampleInput *input)
{
    Contents address =
        brackets && brackets->kind == OPERAND_ADDRESS ? read_operand(run, brackets) : (Contents){0};
    uint64_t place = (uint64_t)address.column.base, position = (place >> PARAMETER_SHIFT) - 1;
    input->parameter = (uint32_t)position;
    input->offset = (uint32_t)(place & mask_of(PARAMETER_SHIFT));
    return address.flags & IS_PARAMETER && address.knowledge == KNOWS_NUMBER &&
           !address.column.spread &&
           position < run->module->functions.items[run->plan->kernel].parameters.count;
}

void load_parameter(Run *run, const Step *step)
{
    const Operand *place = named_place(step->operands[1]);
    SampleInput input = {.type = step->form->type};
    bool is_of_kernel = find_kernel_input(run, step->operands[1], &input);
    if (!place && !is_of_kernel) {
        forget_results(run, step);
        return;
    }
    Range elements = elements_of(step->operands[0]);
    input.offset = is_of_kernel ? input.offset : (uint32_t)place->value;
    FOR_EACH_INDEX (i, elements) {
        const Operand *result = step->operands[0] + i;
        if (result->kind == OPERAND_REGISTER)
            write_operand(run, result,
                          is_of_kernel ? kernel_argument(run, step, result, input)
                                       : *argument_slot(run, place->id, input.offset, input.type));
        input.offset += input.type.bits / 8U;
    }
}

void store_parameter(Run *run, const Step *step)
{
    const Operand *place = named_place(step->operands[0]);
    Type type = step->form->type;
    if (!place || !step->operands[1])
        return;
    Range elements = elements_of(step->operands[1]);
    FOR_EACH_INDEX (i, elements) {
        Contents value = read_operand(run, step->operands[1] + i);
        uint32_t offset = (uint32_t)place->value + (i - elements.first) * type.bits / 8;
        write_contents(run, argument_slot(run, place->id, offset, type), value);
    }
}

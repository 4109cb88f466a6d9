/* Reads and writes the operands of the group that is running. */
#include "analyze/witness/block_run.h"
#include "support/text.h"

static Contents thread_numbers(Run *run, int64_t (*number)(const Run *, uint32_t, int), int which)
{
    Spread *spread = new_spread(&run->store);
    ThreadSet all = {0};
    for (uint32_t thread = 0; thread < run->block.most_threads; thread++) {
        spread->of[thread] = number(run, thread, which);
        add_thread(&all, thread);
    }
    return (Contents){seal_spread(&run->store, spread, &all), .knowledge = KNOWS_NUMBER};
}

static int64_t coordinate(const Run *run, uint32_t thread, int axis)
{
    return thread_coordinate(run->block, thread, axis);
}

static int64_t lane_number(const Run *run, uint32_t thread, int unused)
{
    (void)run;
    (void)unused;
    return thread % WARP_SIZE;
}

static int64_t lane_mask(const Run *run, uint32_t thread, int relation)
{
    LaneMask own = (LaneMask)1 << lane_number(run, thread, 0), below = own - 1;
    return (int32_t)((relation & IS_LESS ? below : 0) | (relation & IS_EQUAL ? own : 0) |
                     (relation & IS_GREATER ? ~(below | own) : 0));
}

static Contents special_contents(Run *run, const char *name)
{
    static const struct {
        const char *name;
        int64_t (*number)(const Run *, uint32_t, int);
        int which;
    } OF_THREAD[] = {{"%tid.x", coordinate, 0},
                     {"%tid.y", coordinate, 1},
                     {"%tid.z", coordinate, 2},
                     {"%laneid", lane_number, 0},
                     {"%lanemask_eq", lane_mask, IS_EQUAL},
                     {"%lanemask_lt", lane_mask, IS_LESS},
                     {"%lanemask_le", lane_mask, IS_LESS | IS_EQUAL},
                     {"%lanemask_gt", lane_mask, IS_GREATER},
                     {"%lanemask_ge", lane_mask, IS_GREATER | IS_EQUAL}};
    for (size_t i = 0; i < COUNT_OF(OF_THREAD); i++)
        if (equals(name, OF_THREAD[i].name))
            return thread_numbers(run, OF_THREAD[i].number, OF_THREAD[i].which);
    Contents contents = number_contents(0);
    if (register_axis(name, "%ntid.") >= 0)
        return number_contents(run->block.extent[register_axis(name, "%ntid.")]);
    if (register_axis(name, "%ctaid.") >= 0)
        contents.flags = FROM_BLOCK_INDEX;
    else if (register_axis(name, "%nctaid.") >= 0)
        contents.inputs = sample_input(
            run->sample, (SampleInput){NONE, .type = {KIND_UNSIGNED, 32}}, &contents.column.base);
    else
        contents = equals(name, "WARP_SZ") ? number_contents(WARP_SIZE) : (Contents){0};
    return contents;
}

static Contents symbol_contents(Run *run, Name name)
{
    uint32_t slot = *map_at(run->arena, &run->slot_of_name, name, run->slots.count);
    if (slot == run->slots.count)
        ARRAY_PUSH(run->arena, &run->slots, special_contents(run, name_text(run->module, name)));
    return run->slots.items[slot];
}

static Contents *register_of(Run *run, const Operand *operand)
{
    return &run->registers[operand->id - run->context->program->graph->function->registers.first];
}

Contents read_operand(Run *run, const Operand *operand)
{
    Contents contents = {0};
    if (!operand || operand->selector || operand->flags & IS_NEGATED)
        return contents;
    if (operand->kind == OPERAND_ADDRESS)
        return operand->id == 1 ? read_operand(run, operand + 1) : contents;
    if (is_number(operand))
        return number_contents(operand->value);
    if (operand->kind == OPERAND_REGISTER)
        contents = *register_of(run, operand);
    else if (operand->kind == OPERAND_VARIABLE)
        contents = address_of_variable(run, operand->id);
    else if (operand->kind == OPERAND_SYMBOL)
        contents = symbol_contents(run, operand->id);
    BlockColumn *column = &contents.column;
    column->base = (int64_t)((uint64_t)column->base + (uint64_t)operand->value);
    if (operand->flags & IS_NOT)
        *column = negated_test(*column);
    return contents;
}

void write_contents(Run *run, Contents *place, Contents contents)
{
    if (!run->is_whole && place->flags & IS_SET) {
        inherit(&contents, *place);
        contents.flags &= place->flags | ~IS_FREE_TEST;
        if (contents.knowledge)
            contents.column =
                blend_columns(&run->store, run->threads, contents.column, place->column);
    }
    *place = contents;
    place->flags |= IS_SET;
}

void write_operand(Run *run, const Operand *operand, Contents contents)
{
    if (!operand || operand->kind != OPERAND_REGISTER)
        return;
    Contents *place = register_of(run, operand);
    if (run->may_overwrite && !run->context->program->is_merged[place - run->registers])
        place->flags = 0;
    write_contents(run, place, operand->selector ? (Contents){0} : contents);
}

void forget_results(Run *run, const Step *step)
{
    if (!step->is_result_used)
        return;
    FOR_EACH_OPERAND (operand, run->module, statement_at(run->module, step->statement))
        if (operand->kind == OPERAND_REGISTER && operand->flags & IS_WRITTEN)
            *register_of(run, operand) = (Contents){.flags = IS_SET};
}

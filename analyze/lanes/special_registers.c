/* The registers that tell a thread where it is. */
#include "analyze/lanes/warp.h"

#include "analyze/values/algebra.h"
#include "support/hash.h"
#include "support/text.h"

static const Sum *named_symbol(Warp *warp, const char *name, unsigned flags, int64_t scale)
{
    ValueTable *table = warp->algebra->table;
    const Value *value = resized(table, special_value(table, name), 64, KIND_UNSIGNED);
    return sum_of_symbol(warp->algebra,
                         (Symbol){hash_string(name), value, scale, flags, SPACE_GENERIC}, scale);
}

static const Sum *counter(Warp *warp, const char *name, int64_t scale)
{
    return warp->iteration == ANY_ITERATION ? named_symbol(warp, name, COUNTS, scale)
                                            : sum_of_number(warp->algebra, 0);
}

/* `extent` may be 0 for no limit. */
static const Sum *thread_digit(Warp *warp, uint32_t unit, uint32_t extent)
{
    int64_t numbers[WARP_SIZE];
    FOR_EACH_LANE (lane) {
        numbers[lane] = (warp->index * WARP_SIZE + lane) / unit;
        numbers[lane] %= extent ? extent : UINT32_MAX;
    }
    return sum_of_lanes(warp->algebra, numbers);
}

static const Sum *thread_index(Warp *warp, const char *name, int axis)
{
    const uint32_t *extent = warp->lanes->block.extent, width = warp->lanes->assumed_width;
    if (extent[0]) {
        uint32_t units[AXES] = {1, extent[0], extent[0] * extent[1]};
        return thread_digit(warp, units[axis], extent[axis]);
    }
    if (axis == 0)
        return thread_digit(warp, 1, width < WARP_SIZE ? width : 0);
    if (axis == 1 && width < WARP_SIZE)
        return thread_digit(warp, width, 0);
    return counter(warp, name, 1);
}

static const Sum *block_extent(Warp *warp, const char *name, int axis)
{
    uint32_t extent = warp->lanes->block.extent[axis];
    if (!extent && axis == 0 && warp->lanes->assumed_width < WARP_SIZE)
        extent = warp->lanes->assumed_width;
    return extent ? sum_of_number(warp->algebra, extent)
                  : named_symbol(warp, name, 0, axis == 0 ? WARP_SIZE : 1);
}

const Sum *special_register(Warp *warp, const char *name)
{
    static const char *const UNIFORM[] = {
        "%nctaid.", "%cluster", "%nclusterid", "%warpid",
        "%smid",    "%nsmid",   "%envreg",     "%dynamic_smem_size"};
    int thread_axis = register_axis(name, "%tid."), block_axis = register_axis(name, "%ntid.");
    if (thread_axis >= 0)
        return thread_index(warp, name, thread_axis);
    if (block_axis >= 0)
        return block_extent(warp, name, block_axis);
    if (register_axis(name, "%ctaid.") >= 0)
        return counter(warp, name, 1);
    if (equals(name, "%laneid"))
        return thread_digit(warp, 1, WARP_SIZE);
    if (equals(name, "WARP_SZ"))
        return sum_of_number(warp->algebra, WARP_SIZE);
    for (size_t i = 0; i < COUNT_OF(UNIFORM); i++)
        if (starts_with(name, UNIFORM[i]))
            return named_symbol(warp, name, 0, 1);
    return NULL;
}

/* The K of `%ctaid.x * K + %tid.x`; otherwise 0. */
static int64_t tile_width(Frame *frame, const Statement *instruction)
{
    const Form *form = form_of(frame->graph->module, instruction);
    if ((form->opcode != OP_ADD && form->opcode != OP_OR && form->opcode != OP_MAD) ||
        !is_integer(form->type) || form->type.bits != 32)
        return 0;
    ValueTable *table = frame->table;
    const Value *index = evaluate(frame, instruction, 0, 32), *width;
    if (index->type.bits != 32)
        return 0;
    if (is_operation(index, OP_OR) && index->count == 2)
        index = plus(table, index->operands[0], index->operands[1]);
    const Value *rest = divide_terms(table, index, special_value(table, "%ctaid.x"), &width);
    return rest == special_value(table, "%tid.x") && is_constant(width) ? width->number : 0;
}

static bool reads_second_axis(const Graph *graph)
{
    const Module *module = graph->module;
    Name name = names_find(&module->names, "%tid.y", strlen("%tid.y"));
    for (uint32_t i = 0; name != NONE && i < graph->function->statements.count; i++)
        FOR_EACH_OPERAND (operand, module,
                          statement_at(module, graph->function->statements.first + i))
            if (operand->kind == OPERAND_SYMBOL && operand->id == name)
                return true;
    return false;
}

/* A kernel with rows of threads, whose blocks lie 16 elements apart, is no wider than that. */
uint32_t width_from_indexing(const Graph *graph)
{
    if (!reads_second_axis(graph))
        return WARP_SIZE;
    FOR_EACH_STATEMENT (statement, graph->module, graph->function) {
        int64_t width = is_instruction(statement) ? tile_width(frame_of(graph), statement) : 0;
        if (width > 1)
            return (uint32_t)MIN(width, WARP_SIZE);
    }
    return WARP_SIZE;
}

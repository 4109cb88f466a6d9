#include "analyze/witness/shape_evidence.h"

#include "analyze/values/algebra.h"
#include "support/text.h"

enum { WORD_SHIFT = 2, USUAL_THREADS = 256, DEEPEST_BLOCK = 16 };

static void note_operand(const Module *module, const Operand *operand, IndexUse *use)
{
    if (operand->kind == OPERAND_SYMBOL) {
        const char *name = name_text(module, operand->id);
        int axis = equals(name, "%laneid") ? 0 : register_axis(name, "%tid.");
        if (axis >= 0)
            use->reads_axis[axis] = true;
    } else if (operand->kind == OPERAND_VARIABLE) {
        const Variable *variable = &module->variables.items[operand->id];
        if (variable_form(module, variable)->space == SPACE_SHARED)
            use->largest_array = MAX(use->largest_array, variable_size(module, variable));
    }
}

IndexUse find_index_use(Plan *plan)
{
    const Module *module = plan->module;
    const Map *functions = &plan->effects_of_function;
    IndexUse use = {0};
    for (const MapSlot *slot = functions->slots; slot < functions->slots + functions->capacity;
         slot++) {
        if (!slot->used)
            continue;
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[slot->key])
            if (has_opcode(module, statement, OP_MOV) || has_opcode(module, statement, OP_CVT) ||
                has_opcode(module, statement, OP_CVTA))
                FOR_EACH_OPERAND (operand, module, statement)
                    note_operand(module, operand, &use);
    }
    return use;
}

static BlockShape generous_shape(IndexUse use, uint32_t bound)
{
    /* By the number of axes that are read. */
    static const uint32_t EXTENTS[][AXES] = {{1}, {MOST_BLOCK_THREADS}, {32, 32}, {16, 8, 8}};
    int axes = use.reads_axis[0] + use.reads_axis[1] + use.reads_axis[2], taken = 0;
    uint32_t most = bound ? bound : axes > 1 ? MOST_BLOCK_THREADS : USUAL_THREADS;
    while (!bound && most < MOST_BLOCK_THREADS && most << WORD_SHIFT < use.largest_array)
        most *= 2;
    BlockShape shape = {{1, 1, 1}, 1};
    for (int axis = 0; axis < AXES; axis++) {
        if (use.reads_axis[axis])
            shape.extent[axis] = MIN(EXTENTS[axes][taken], most / shape.most_threads);
        taken += use.reads_axis[axis];
        shape.most_threads *= shape.extent[axis];
    }
    return shape;
}

BlockShapes generous_shapes(Arena *arena, IndexUse use, uint32_t bound)
{
    BlockShapes shapes = {0};
    ARRAY_PUSH(arena, &shapes, generous_shape(use, bound));
    if (use.reads_axis[0] && (use.reads_axis[1] || use.reads_axis[2]))
        ARRAY_PUSH(arena, &shapes, generous_shape((IndexUse){{true}, use.largest_array}, bound));
    return shapes;
}

typedef struct {
    Arena *arena;
    IndexUse use;
    uint32_t bound;
    BlockShapes meeting, others;
} ShapeLister;

/* Powers of two; the last axis may also have three times one, or what the bound leaves for it. */
static void list_shapes(ShapeLister *lister, BlockShape shape, int axis)
{
    if (axis == AXES) {
        if (shape.most_threads > 1)
            ARRAY_PUSH(lister->arena,
                       shape.most_threads == lister->bound ? &lister->meeting : &lister->others,
                       shape);
        return;
    }
    const bool *reads = lister->use.reads_axis;
    bool is_last = !(axis < 1 && reads[1]) && !(axis < 2 && reads[2]);
    uint32_t threads = shape.most_threads,
             room = (lister->bound ? lister->bound : MOST_BLOCK_THREADS) / threads;
    uint32_t most = !reads[axis] ? 1 : axis == 2 ? MIN(room, DEEPEST_BLOCK) : room;
    for (uint32_t extent = 1; extent <= most; extent++) {
        bool is_triple = axis < 2 && extent % 3 == 0 && is_power_of_two(extent / 3) &&
                         threads * extent % WARP_SIZE == 0;
        if (!is_power_of_two(extent) &&
            !(is_last && (is_triple || threads * extent == lister->bound)))
            continue;
        shape.extent[axis] = extent;
        shape.most_threads = threads * extent;
        /* Rows are seldom one thread wide, and a block with layers has rows too. */
        bool is_odd = axis == 0 ? reads[0] && extent == 1
                                : axis == 2 && reads[1] && extent > 1 && shape.extent[1] == 1;
        if (!is_odd)
            list_shapes(lister, shape, axis + 1);
    }
}

static int compare_shapes(const void *left, const void *right)
{
    const BlockShape *a = left, *b = right;
    return a->most_threads != b->most_threads ? COMPARE(a->most_threads, b->most_threads)
                                              : COMPARE(b->extent[0], a->extent[0]);
}

BlockShapes usual_shapes(Arena *arena, IndexUse use, uint32_t bound)
{
    ShapeLister lister = {.arena = arena, .use = use, .bound = bound};
    list_shapes(&lister, (BlockShape){{1, 1, 1}, 1}, 0);
    ARRAY_SORT(&lister.others, compare_shapes);
    ARRAY_APPEND(arena, &lister.meeting, &lister.others);
    return lister.meeting;
}

uint32_t unwritten_percent(Run *run, uint32_t variable)
{
    enum { IS_READ_WORD = 1, IS_WRITTEN_WORD = 2 };
    int64_t end = 0;
    FOR_EACH (const MemoryEvent, event, &run->events)
        if (event->allocation != NONE &&
            run->allocations.items[event->allocation].variable == variable)
            end = MAX(end, event->most + event->width);
    uint32_t words = (uint32_t)(end >> WORD_SHIFT) + 1, read = 0, unwritten = 0;
    uint8_t *uses = ARENA_NEW(run->arena, uint8_t, words);
    FOR_EACH (const MemoryEvent, event, &run->events) {
        if (event->allocation == NONE ||
            run->allocations.items[event->allocation].variable != variable)
            continue;
        FOR_EACH_THREAD (thread, event->threads)
            for (uint32_t into = 0; into < event->width; into += 1 << WORD_SHIFT)
                uses[(column_at(event->offsets, thread) + into) >> WORD_SHIFT] |=
                    event->deed == DOES_READ ? IS_READ_WORD : IS_WRITTEN_WORD;
        run->store.work_left -= run->block.most_threads;
    }
    for (uint32_t word = 0; word < words; word++) {
        read += uses[word] & IS_READ_WORD;
        unwritten += uses[word] == IS_READ_WORD;
    }
    return read ? 100 * unwritten / read : 0;
}

bool has_element_for_each_warp(const Run *run)
{
    FOR_EACH (const MemoryEvent, event, &run->events) {
        if (event->allocation == NONE || event->deed != DOES_WRITE)
            continue;
        LaneMask lanes = event->threads->warps[0];
        if (!lanes || lanes & (lanes - 1) || event->threads->warps[1] != lanes)
            continue;
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        if (column_at(event->offsets, lane) != column_at(event->offsets, lane + WARP_SIZE))
            return true;
    }
    return false;
}

bool is_too_large(const Run *run)
{
    uint32_t width = run->block.extent[0];
    FOR_EACH (const Witness, witness, &run->witnesses) {
        const Party *parties = witness->parties;
        if (witness->kind == WITNESS_OVERRUN
                ? parties[0].thread
                : witness->is_at_once && width > 1 &&
                      parties[0].thread / width != parties[1].thread / width)
            return true;
    }
    return false;
}

/* Which threads a kernel's own indices show to exist. The first two do; and where one that exists
 * reads a word of shared memory, so does a thread that writes it. */
#include "analyze/witness/block_run.h"
#include "support/text.h"

enum { WORD_SHIFT = 2, USUAL_THREADS = 256 };

static uint64_t word_key(const MemoryEvent *event, int64_t offset)
{
    return (uint64_t)event->allocation << 32 | (uint64_t)offset >> WORD_SHIFT;
}

/* In too wide a block, the end of one row writes what belongs to the start of the next. */
static bool is_likelier(BlockShape block, uint32_t thread, uint32_t other)
{
    uint32_t x = thread % block.extent[0], other_x = other % block.extent[0];
    return x != other_x ? x < other_x : thread < other;
}

static Map find_writers(Run *run)
{
    Map writers = {0};
    FOR_EACH (const MemoryEvent, event, &run->events) {
        if (event->allocation == NONE || event->deed == DOES_READ)
            continue;
        FOR_EACH_THREAD (thread, event->threads) {
            for (uint32_t into = 0; into < event->width; into += 1 << WORD_SHIFT) {
                uint32_t *writer =
                    map_at(run->arena, &writers,
                           word_key(event, column_at(event->offsets, thread) + into), thread);
                *writer = is_likelier(run->block, thread, *writer) ? thread : *writer;
            }
        }
    }
    return writers;
}

static bool is_within(const Run *run, uint32_t thread, const uint32_t extent[AXES])
{
    for (int axis = 0; axis < AXES; axis++)
        if (thread_coordinate(run->block, thread, axis) >= extent[axis])
            return false;
    return true;
}

/* Returns whether the extents grew. */
static bool take_in_writers(Run *run, const Map *writers, ThreadSet *seen, uint32_t extent[AXES])
{
    ThreadSet fresh = {0};
    for (uint32_t thread = 0; thread < run->block.most_threads; thread++)
        if (!has_thread(seen, thread) && is_within(run, thread, extent))
            add_thread(&fresh, thread);
    add_threads(seen, &fresh);
    FOR_EACH (const MemoryEvent, event, &run->events) {
        if (event->allocation == NONE || event->deed != DOES_READ || run->store.work_left < 0)
            continue;
        FOR_EACH_THREAD (thread, &fresh) {
            uint32_t writer =
                has_thread(event->threads, thread)
                    ? map_get(writers, word_key(event, column_at(event->offsets, thread)))
                    : NONE;
            for (int axis = 0; axis < AXES && writer != NONE; axis++)
                extent[axis] = MAX(extent[axis], thread_coordinate(run->block, writer, axis) + 1);
            run->store.work_left--;
        }
    }
    return first_thread(&fresh) != NONE;
}

BlockShape shown_shape(Run *run, int64_t work)
{
    BlockShape shape = {{1, 1, 1}, 0};
    int first_axis = run->block.extent[0] > 1 ? 0 : run->block.extent[1] > 1 ? 1 : 2;
    shape.extent[first_axis] = MIN(run->block.extent[first_axis], 2);
    Map writers = find_writers(run);
    ThreadSet seen = {0};
    run->store.work_left = work;
    while (take_in_writers(run, &writers, &seen, shape.extent))
        run->store.work_left -= run->block.most_threads + run->events.count;
    shape.most_threads = shape.extent[0] * shape.extent[1] * shape.extent[2];
    return shape;
}

typedef struct {
    bool reads_axis[AXES];
    uint64_t largest_array; /* in shared memory */
} IndexUse;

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

static IndexUse find_index_use(Plan *plan)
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

BlockShape generous_shape(Plan *plan, uint32_t bound)
{
    /* By the number of axes that are read. */
    static const uint32_t EXTENTS[][AXES] = {{1}, {MOST_BLOCK_THREADS}, {32, 32}, {16, 8, 8}};
    IndexUse use = find_index_use(plan);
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

#include "analyze/compare/patch.h"

#include "analyze/compare/hunks.h"
#include "support/parallel.h"

typedef struct {
    const Part *part;
    Arena arena;
    FunctionPatch patch;
} PatchTask;

typedef struct {
    const Difference *d;
    PatchOptions options;
    ARRAY(PatchTask) tasks;
} Patcher;

static void patch_function(void *context, uint32_t index)
{
    const Patcher *p = context;
    PatchTask *task = &p->tasks.items[index];
    Arena scratch = {0};
    Rows rows = read_rows(&scratch, p->d, task->part, p->options);
    task->patch.function = arena_string(&task->arena, newest_name(p->d, task->part));
    task->patch.minor = rows.minor;
    add_function_hunks(&task->arena, &rows, p->options, &task->patch);
    arena_free(&scratch);
}

static int compare_tasks(const void *left, const void *right)
{
    const PatchTask *a = left, *b = right;
    if (a->patch.is_deferred != b->patch.is_deferred)
        return COMPARE(a->patch.is_deferred, b->patch.is_deferred);
    return a->patch.weight != b->patch.weight ? COMPARE(b->patch.weight, a->patch.weight)
                                              : COMPARE(a->part, b->part);
}

static void plan_tasks(Arena *arena, Patcher *p)
{
    FOR_EACH (const Part, part, &p->d->parts) {
        if (!part->pair || !part->is_changed)
            continue;
        int64_t bytes[SIDES] = {0};
        for (int side = 0; side < SIDES; side++)
            bytes[side] =
                part->pair->function[side] == NONE ? 0 : facts_of(p->d, part, side)->size.bytes;
        ARRAY_PUSH(arena, &p->tasks,
                   (PatchTask){.part = part,
                               .patch = {.is_deferred = !is_paired(part),
                                         .weight = 1 + llabs(bytes[SIDE_B] - bytes[SIDE_A])}});
    }
    ARRAY_SORT(&p->tasks, compare_tasks);
}

Patch make_patch(Arena *arena, const Difference *d, PatchOptions options)
{
    Arena scratch = {0};
    Patcher patcher = {.d = d, .options = options};
    plan_tasks(&scratch, &patcher);
    uint32_t shown = MIN(patcher.tasks.count, options.most_functions);
    Patch patch = {.omitted_functions = patcher.tasks.count - shown};
    parallel_for(shown, d->request->threads, patch_function, &patcher);
    for (uint32_t i = 0; i < shown; i++) {
        ARRAY_PUSH(arena, &patch.functions, patcher.tasks.items[i].patch);
        arena_adopt(arena, &patcher.tasks.items[i].arena);
    }
    FunctionPatch outside = {.weight = -1};
    if (d->lone_side == NO_SIDE)
        add_module_hunks(arena, d, options.most_rows, &outside);
    if (outside.hunks.count)
        ARRAY_PUSH(arena, &patch.functions, outside);
    arena_free(&scratch);
    return patch;
}

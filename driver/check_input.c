/* Checks a file module by module. */
#include "analyze/compare/keep.h"
#include "analyze/compare/problem_rows.h"
#include "driver/batch.h"
#include "driver/run.h"

typedef struct {
    Arena *arena;
    const Input *input;
    const CheckSettings *settings;
    CheckedModules *modules;
} CheckWork;

static int64_t weigh_module(const void *context, uint32_t index)
{
    return (int64_t)((const CheckWork *)context)->input->modules.items[index].size;
}

static bool check_stored_module(void *context, Task *task, Error *error)
{
    const CheckWork *work = context;
    CheckedModule *checked = task->result = ARENA_NEW(&task->arena, CheckedModule, 1);
    Analysis analysis;
    bool is_valid = analyze_module(&work->input->modules.items[task->index], &analysis, error);
    if (is_valid)
        *checked = check_module(&task->arena, work->input, &analysis, work->settings);
    analysis_free(&analysis);
    return is_valid;
}

static void collect_module(void *context, Task *task)
{
    const CheckWork *work = context;
    Arena *arena = work->arena;
    CheckedModule *checked = task->result;
    KEEP_STRINGS(arena, &checked->name, &checked->ptx_version, &checked->target,
                 &checked->oldest_optix);
    KEEP_ITEMS(arena, &checked->exports);
    FOR_EACH (const char *, name, &checked->exports)
        KEEP_STRINGS(arena, name);
    KEEP_ITEMS(arena, &checked->problems);
    FOR_EACH (Problem, problem, &checked->problems)
        keep_problem(arena, problem);
    ARRAY_PUSH(arena, work->modules, *checked);
}

bool check_input(Arena *arena, const Input *input, const CheckSettings *settings,
                 CheckedModules *modules, Error *error)
{
    CheckWork work = {arena, input, settings, modules};
    Batch batch = {input->modules.count, &work, check_stored_module, weigh_module,
                   .collect = collect_module};
    *modules = (CheckedModules){0};
    if (!run_batch(&settings->request, &batch, error))
        return false;
    weigh_modules_together(modules, settings);
    return true;
}

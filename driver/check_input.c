/* Checks files module by module, and then their modules together. */
#include "analyze/compare/keep.h"
#include "analyze/compare/problem_rows.h"
#include "driver/assembler/ptxas_verdict.h"
#include "driver/batch.h"
#include "driver/run.h"
#include "driver/triton/side_files.h"
#include "input/folder.h"
#include "support/paths.h"

typedef struct {
    Arena *arena;
    const Input *input;
    const CheckSettings *settings;
    CheckResult *total;
} CheckWork;

typedef struct {
    CheckedModule checked;
    Strings notes;
} ModuleResult;

typedef struct {
    Arena *arena;
    const FilesToCheck *files;
    const CheckSettings *settings;
    CheckResult *total;
    Strings without_ptx, without_arch;
} FilesWork;

typedef struct {
    CheckResult part;
    bool has_ptx, has_other_gpu_code;
} CheckedFile;

static int64_t weigh_module(const void *context, uint32_t index)
{
    return (int64_t)((const CheckWork *)context)->input->modules.items[index].size;
}

static bool check_stored_module(void *context, Task *task, Error *error)
{
    const CheckWork *work = context;
    const InputModule *stored = &work->input->modules.items[task->index];
    ModuleResult *result = task->result = ARENA_NEW(&task->arena, ModuleResult, 1);
    Analysis analysis;
    bool is_valid = analyze_module(stored, &analysis, error);
    if (is_valid) {
        add_side_files(&analysis, work->input);
        LoadedModule loaded = {&analysis, stored, work->input->compilation};
        AssemblerVerdict verdict = ask_assembler(&task->arena, &loaded, work->settings);
        result->checked =
            check_module(&task->arena, work->input, &analysis, &verdict, work->settings);
        keep_new_strings(&task->arena, &result->notes, &analysis.config.notes);
    }
    analysis_free(&analysis);
    return is_valid;
}

static void keep_module(Arena *arena, CheckedModule *checked)
{
    KEEP_STRINGS(arena, &checked->name, &checked->ptx_version, &checked->target,
                 &checked->oldest_optix, &checked->assembler_reason, &checked->unknown_opcode);
    KEEP_ITEMS(arena, &checked->exports);
    FOR_EACH (ExportedSymbol, export, &checked->exports)
        KEEP_STRINGS(arena, &export->name, &export->code);
    KEEP_ITEMS(arena, &checked->problems);
    FOR_EACH (Problem, problem, &checked->problems)
        keep_problem(arena, problem);
}

static void collect_module(void *context, Task *task)
{
    const CheckWork *work = context;
    ModuleResult *result = task->result;
    keep_module(work->arena, &result->checked);
    ARRAY_PUSH(work->arena, &work->total->modules, result->checked);
    keep_new_strings(work->arena, &work->total->notes, &result->notes);
}

static int64_t weigh_file(const void *context, uint32_t index)
{
    return ((const FilesWork *)context)->files->items[index].bytes_on_disk;
}

/* Only among several files may one lack the target of --arch. */
static bool open_file(const FilesWork *work, const Task *task, Input *input, Error *error)
{
    const FileToCheck *file = &work->files->items[task->index];
    if (!open_one_of_many(input, &file->input, file->is_in_folder, &task->request, error))
        return false;
    return !input->has_ptx || !task->request.arch || input->modules.count || work->files->count > 1;
}

static bool check_file(void *context, Task *task, Error *error)
{
    const FilesWork *files = context;
    CheckedFile *result = task->result = ARENA_NEW(&task->arena, CheckedFile, 1);
    Input input = {0};
    bool is_valid = open_file(files, task, &input, error);
    if (is_valid && input.has_ptx) {
        CheckWork work = {&task->arena, &input, files->settings, &result->part};
        Batch batch = {input.modules.count, &work, check_stored_module, weigh_module,
                       .collect = collect_module};
        is_valid = run_batch(files->files->count > 1 ? &task->request : &files->settings->request,
                             &batch, error);
        keep_new_strings(&task->arena, &result->part.notes, &input.notes);
    }
    result->has_ptx = input.has_ptx;
    result->has_other_gpu_code = input.has_other_gpu_code;
    input_close(&input);
    return is_valid;
}

static void collect_file(void *context, Task *task)
{
    FilesWork *work = context;
    CheckedFile *result = task->result;
    const char *path = work->files->items[task->index].input.path;
    FOR_EACH (CheckedModule, module, &result->part.modules)
        module->file = task->index;
    KEEP_APPENDED(work->arena, &work->total->modules, &result->part.modules, keep_module);
    keep_new_strings(work->arena, &work->total->notes, &result->part.notes);
    if (!result->has_ptx && (result->has_other_gpu_code || has_extension(path, "cu")))
        ARRAY_PUSH(work->arena, &work->without_ptx, path);
    if (result->has_ptx && !result->part.modules.count)
        ARRAY_PUSH(work->arena, &work->without_arch, path);
}

static void note_left_out(const FilesWork *work, const Strings *paths, const char *why)
{
    if (paths->count)
        ARRAY_PUSH(work->arena, &work->total->notes,
                   arena_format(work->arena, "Not checked, for lack of %s: %s.", why,
                                first_and_others(work->arena, paths, "file")));
}

bool check_files(Arena *arena, const FilesToCheck *files, const CheckSettings *settings,
                 CheckResult *result, Error *error)
{
    FilesWork work = {.arena = arena, .files = files, .settings = settings, .total = result};
    Batch batch = {files->count, &work, check_file, weigh_file, .collect = collect_file};
    *result = (CheckResult){0};
    if (!run_batch(&settings->request, &batch, error))
        return false;
    result->has_unchecked_files = work.without_ptx.count;
    note_left_out(&work, &work.without_ptx, "PTX");
    note_left_out(&work, &work.without_arch, "a module for the target of --arch");
    weigh_modules_together(arena, &result->modules, settings);
    return true;
}

#include "driver/compare_folders.h"

#include "analyze/compare/keep.h"
#include "analyze/facts/place.h"
#include "driver/batch.h"
#include "driver/machine/machine_code.h"
#include "driver/triton/pair_kernels.h"
#include "input/folder.h"
#include "support/paths.h"

typedef struct {
    Arena *arena;
    const FilePairs *pairs;
    Comparison *total;
    Strings without_ptx[SIDES];  /* files with GPU code only in another form */
    const char *machine_problem; /* the first */
} FolderWork;

/* Only once a file is open is it known whether it holds PTX. */
typedef struct {
    bool has_ptx[SIDES], has_other_gpu_code[SIDES];
    bool is_unread_change;
    Comparison *comparison;      /* NULL if neither has any, nor machine code that was read */
    const char *machine_problem; /* why that was not read */
} FileResult;

/* A file without the target that --arch asks for is left with no module. */
static bool open_side(Input *input, const NamedInput *operand, const Request *request, Error *error)
{
    if (!(operand->content.start ? open_named_input(input, operand, error)
                                 : open_file_of_folder(input, operand->path, error)))
        return false;
    input->has_ptx |= operand->content.start != NULL;
    return !input->has_ptx || !request->arch || keep_modules_for(input, request, error);
}

static bool have_same_bytes(const NamedInput operands[SIDES])
{
    Arena scratch = {0};
    File files[SIDES] = {0};
    Error unreadable;
    bool are_read = true;
    for (int side = 0; side < SIDES; side++)
        are_read &= operands[side].path &&
                    file_read(&files[side], operands[side].path, &scratch, &unreadable);
    Bytes a = files[SIDE_A].content, b = files[SIDE_B].content;
    bool are_same = are_read && bytes_size(a) == bytes_size(b) &&
                    (!bytes_size(a) || !memcmp(a.start, b.start, bytes_size(a)));
    for (int side = 0; side < SIDES; side++)
        file_close(&files[side]);
    arena_free(&scratch);
    return are_same;
}

/* A side has GPU code that is not PTX, or by its name has it in a form that we do not read. */
static bool is_unread(const FilePair *pair, const FileResult *result)
{
    bool is_named_so = has_extension(pair->relative, "cu cubin fatbin optixir ltoir") ||
                       strstr(without_folders(pair->relative), ".ptx.");
    for (int side = 0; side < SIDES; side++)
        if (pair->sides[side].path && !result->has_ptx[side] &&
            (result->has_other_gpu_code[side] ||
             (is_named_so && !has_extension(pair->relative, "d cmake txt log depend"))))
            return true;
    return false;
}

/* A folder is worth a report without nvdisasm too, so a failure leaves the files unread. Returns
 * whether no change went unseen. */
static bool compare_lone_code(Task *task, const FilePair *pair, const Input opened[SIDES],
                              FileResult *result)
{
    const Input *inputs[SIDES] = {NULL, NULL};
    for (int side = 0; side < SIDES; side++) {
        if (pair->sides[side].path && !opened[side].is_machine_code)
            return false;
        inputs[side] = pair->sides[side].path ? &opened[side] : NULL;
    }
    Error error;
    Comparison *comparison = ARENA_NEW(&task->arena, Comparison, 1);
    if (compare_machine_code(&task->arena, inputs, &task->request, comparison, &error))
        result->comparison = comparison;
    else
        result->machine_problem = arena_string(&task->arena, error.message);
    for (int side = 0; side < SIDES && result->comparison; side++)
        result->has_other_gpu_code[side] = opened[side].unread_code != 0;
    return result->comparison && opened[SIDE_A].unread_code == opened[SIDE_B].unread_code;
}

static bool compare_file_pair(void *context, Task *task, Error *error)
{
    const FilePair *pair = &((const FolderWork *)context)->pairs->items[task->index];
    const NamedInput *operands = pair->sides;
    FileResult *result = task->result = ARENA_NEW(&task->arena, FileResult, 1);
    Input opened[SIDES] = {0};
    const Input *inputs[SIDES] = {NULL, NULL};
    bool is_valid = true;
    for (int side = 0; side < SIDES && is_valid; side++) {
        is_valid = !operands[side].path ||
                   open_side(&opened[side], &operands[side], &task->request, error);
        result->has_ptx[side] = opened[side].has_ptx;
        result->has_other_gpu_code[side] = opened[side].has_other_gpu_code;
        inputs[side] = opened[side].has_ptx ? &opened[side] : NULL;
    }
    if (is_valid && (inputs[SIDE_A] || inputs[SIDE_B])) {
        result->comparison = ARENA_NEW(&task->arena, Comparison, 1);
        is_valid = compare_inputs(&task->arena, inputs, &task->request, result->comparison, error);
    }
    bool is_read = is_valid && compare_lone_code(task, pair, opened, result);
    for (int side = 0; side < SIDES; side++)
        input_close(&opened[side]);
    result->is_unread_change =
        is_valid && !is_read && is_unread(pair, result) && !have_same_bytes(operands);
    return is_valid;
}

static int64_t weigh_file_pair(const void *context, uint32_t index)
{
    const FilePair *pair = &((const FolderWork *)context)->pairs->items[index];
    return pair->bytes_on_disk + (int64_t)bytes_size(pair->sides[SIDE_A].content) +
           (int64_t)bytes_size(pair->sides[SIDE_B].content);
}

static void name_file(Arena *arena, Comparison *part, DiffStatus change, const char *path)
{
    FOR_EACH (FunctionChange, function, &part->functions)
        function->file = path;
    FOR_EACH (ResultRow, row, &part->results)
        row->file = path;
    for (CauseId cause = 0; cause < CAUSE_COUNT && change == CHANGED; cause++)
        FOR_EACH (Evidence, evidence, &part->causes[cause].evidence)
            evidence->text = arena_format(arena, "%s: %s", path, evidence->text);
    FOR_EACH (ProblemRow, row, &part->problems.rows)
        row->file = path;
    FOR_EACH (ConfigChange, row, &part->configs)
        row->file = path;
    changes_name_file(&part->changes, path);
    hazards_name_file(arena, &part->hazards, path);
    assembly_diff_name_file(&part->assembly, path);
    patches_name_file(&part->patches, path);
    sass_diff_name_file(&part->sass, path);
}

/* The builds of one source follow each other, and share a row. */
static void add_row(Arena *arena, Comparison *total, FileChange row)
{
    if (!total->files.count || !equals(ARRAY_LAST(&total->files)->path, row.path)) {
        ARRAY_PUSH(arena, &total->files, row);
        return;
    }
    FileChange *last = ARRAY_LAST(&total->files);
    if (last->change == UNCHANGED || llabs(row.size.bytes) > llabs(last->size.bytes))
        last->cause = row.cause;
    last->change = last->change == row.change ? row.change : CHANGED;
    last->verdict = MAX(last->verdict, row.verdict);
    size_add(&last->size, row.size);
    for (int side = 0; side < SIDES; side++)
        last->own_bytes[side] += row.own_bytes[side];
}

static void add_lone_code(Arena *arena, Comparison *total, Comparison *part, const char *path)
{
    sass_diff_name_file(&part->sass, path);
    sass_diff_add(arena, &total->sass, &part->sass);
    keep_new_strings(arena, &total->notes, &part->notes);
    total->verdict = MAX(total->verdict, part->verdict);
    if (part->verdict == VERDICT_DIFFERENT)
        ARRAY_PUSH(arena, &total->machine_changes, path);
}

static void collect_file_pair(void *context, Task *task)
{
    FolderWork *work = context;
    const FilePair *pair = &work->pairs->items[task->index];
    const FileResult *result = task->result;
    Comparison *part = result->comparison;
    for (int side = 0; side < SIDES; side++)
        if (!result->has_ptx[side] && result->has_other_gpu_code[side])
            ARRAY_PUSH(work->arena, &work->without_ptx[side], pair->sides[side].path);
    if (result->is_unread_change)
        ARRAY_PUSH(work->arena, &work->total->unread_changes, pair->relative);
    if (result->machine_problem && !work->machine_problem)
        work->machine_problem = arena_string(work->arena, result->machine_problem);
    if (part && part->lacks_ptx)
        add_lone_code(work->arena, work->total, part, pair->relative);
    if (!part || part->lacks_ptx)
        return;
    list_unexplained_cubins(work->arena, part, pair->relative, work->total);
    part->has_added_line_info = pair->has_added_line_info;
    DiffStatus change = !result->has_ptx[SIDE_A]             ? ADDED
                        : !result->has_ptx[SIDE_B]           ? REMOVED
                        : part->verdict == VERDICT_IDENTICAL ? UNCHANGED
                                                             : CHANGED;
    name_file(&task->arena, part, change, pair->relative);
    comparison_add(work->arena, work->total, part);
    add_row(work->arena, work->total,
            (FileChange){pair->relative,
                         pair->old_relative,
                         pair->old_relative ? RENAMED : change,
                         part->verdict,
                         comparison_delta(part),
                         main_cause_of(part),
                         {own_bytes(part, SIDE_A), own_bytes(part, SIDE_B)},
                         {pair->cached_at[SIDE_A], pair->cached_at[SIDE_B]}});
}

bool add_up_file_pairs(Arena *arena, const FilePairs *pairs, const char *const names[SIDES],
                       const Request *request, Comparison *comparison, Error *error)
{
    FolderWork work = {arena, pairs, .total = comparison};
    Batch batch = {pairs->count, &work, compare_file_pair, weigh_file_pair,
                   .collect = collect_file_pair};
    *comparison = (Comparison){.is_of_folders = true};
    if (!run_batch(request, &batch, error))
        return false;
    for (int side = 0; side < SIDES; side++) {
        comparison->profiles[side].path = names[side];
        ARRAY_APPEND(arena, &comparison->not_compared, &work.without_ptx[side]);
    }
    comparison->lacks_ptx = !comparison->files.count && comparison->sass.was_made;
    if (work.machine_problem)
        ARRAY_PUSH(arena, &comparison->notes, work.machine_problem);
    return !work.machine_problem || comparison->files.count || comparison->lacks_ptx ||
           fail(error, "%s", work.machine_problem);
}

/* Which side's next file sorts first; 0 if they have the same path. */
static int order_of_next(const FolderFiles files[SIDES], const uint32_t next[SIDES])
{
    if (next[SIDE_A] == files[SIDE_A].count || next[SIDE_B] == files[SIDE_B].count)
        return next[SIDE_A] == files[SIDE_A].count ? 1 : -1;
    return strcmp(files[SIDE_A].items[next[SIDE_A]].relative,
                  files[SIDE_B].items[next[SIDE_B]].relative);
}

static FilePairs pair_files(Arena *arena, FolderFiles files[SIDES])
{
    FilePairs pairs = pair_cached_kernels(arena, files);
    uint32_t next[SIDES] = {0};
    while (next[SIDE_A] < files[SIDE_A].count || next[SIDE_B] < files[SIDE_B].count) {
        int order = order_of_next(files, next);
        FilePair pair = {0};
        for (int side = 0; side < SIDES; side++) {
            if (order != 0 && side != side_with(order))
                continue;
            const FolderFile *file = &files[side].items[next[side]++];
            pair.relative = file->relative;
            pair.sides[side].path = file->path;
            pair.bytes_on_disk += file->size;
        }
        ARRAY_PUSH(arena, &pairs, pair);
    }
    return pairs;
}

/* k.cu is told by k.ptx, or by k.cu.o. */
static bool has_compiled_form(const Comparison *comparison, const char *source)
{
    const char *name = without_folders(source);
    FOR_EACH (const FileChange, file, &comparison->files)
        if (!strncmp(without_folders(file->path), name, strlen(name) - strlen("cu")))
            return true;
    return false;
}

static void excuse_compiled_sources(Comparison *comparison)
{
    uint32_t kept = 0;
    FOR_EACH (const char *, path, &comparison->unread_changes)
        if (!ends_with(*path, ".cu") || !has_compiled_form(comparison, *path))
            comparison->unread_changes.items[kept++] = *path;
    comparison->unread_changes.count = kept;
}

bool compare_folders(Arena *arena, const char *const paths[SIDES], const Request *request,
                     Comparison *comparison, Error *error)
{
    FolderFiles files[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        if (!folder_list(paths[side], arena, &files[side], error))
            return false;
    FilePairs pairs = pair_files(arena, files);
    if (!add_up_file_pairs(arena, &pairs, paths, request, comparison, error))
        return false;
    excuse_compiled_sources(comparison);
    if (comparison->lacks_ptx)
        return true;
    if (!comparison->files.count && comparison->not_compared.count)
        return fail(error,
                    "%s, %s: neither folder holds PTX; %s has GPU code only in another form, such "
                    "as OptiX-IR",
                    paths[SIDE_A], paths[SIDE_B], comparison->not_compared.items[0]);
    return comparison->files.count ||
           fail(error, "%s, %s: neither folder holds PTX", paths[SIDE_A], paths[SIDE_B]);
}

#include "driver/compare_folders.h"

#include "driver/batch.h"
#include "input/folder.h"
#include "support/paths.h"

typedef struct {
    Arena *arena;
    const FilePairs *pairs;
    Comparison *total;
    Strings without_ptx[SIDES]; /* files with GPU code only in another form */
} FolderWork;

/* Only once a file is open is it known whether it holds PTX. */
typedef struct {
    bool has_ptx[SIDES], has_other_gpu_code[SIDES];
    Comparison *comparison; /* NULL if neither has any */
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

static bool compare_file_pair(void *context, Task *task, Error *error)
{
    const NamedInput *operands = ((const FolderWork *)context)->pairs->items[task->index].sides;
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
    for (int side = 0; side < SIDES; side++)
        input_close(&opened[side]);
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
    for (CauseId cause = 0; cause < CAUSE_COUNT && change == CHANGED; cause++)
        FOR_EACH (Evidence, evidence, &part->causes[cause].evidence)
            evidence->text = arena_format(arena, "%s: %s", path, evidence->text);
    changes_name_file(&part->changes, path);
    hazards_name_file(arena, &part->hazards, path);
    assembly_diff_name_file(&part->assembly, path);
    patches_name_file(&part->patches, path);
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
    if (!part)
        return;
    DiffStatus change = !result->has_ptx[SIDE_A]             ? ADDED
                    : !result->has_ptx[SIDE_B]           ? REMOVED
                    : part->verdict == VERDICT_IDENTICAL ? UNCHANGED
                                                         : CHANGED;
    name_file(&task->arena, part, change, pair->relative);
    comparison_add(work->arena, work->total, part);
    ARRAY_PUSH(work->arena, &work->total->files,
               (FileChange){pair->relative, pair->old_relative,
                            pair->old_relative ? RENAMED : change, part->verdict,
                            comparison_delta(part), main_cause_of(part)});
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
    return true;
}

/* Which side's next file sorts first; 0 if they have the same path. */
static int order_of_next(const FolderFiles files[SIDES], const uint32_t next[SIDES])
{
    if (next[SIDE_A] == files[SIDE_A].count || next[SIDE_B] == files[SIDE_B].count)
        return next[SIDE_A] == files[SIDE_A].count ? 1 : -1;
    return strcmp(files[SIDE_A].items[next[SIDE_A]].relative,
                  files[SIDE_B].items[next[SIDE_B]].relative);
}

static FilePairs pair_files(Arena *arena, const FolderFiles files[SIDES])
{
    FilePairs pairs = {0};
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
    if (!comparison->files.count && comparison->not_compared.count)
        return fail(error,
                    "%s, %s: neither folder holds PTX; %s has GPU code only in another form, such "
                    "as machine code",
                    paths[SIDE_A], paths[SIDE_B], comparison->not_compared.items[0]);
    return comparison->files.count ||
           fail(error, "%s, %s: neither folder holds PTX", paths[SIDE_A], paths[SIDE_B]);
}

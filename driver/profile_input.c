/* Profiles a file module by module, and frees each when it is counted. */
#include "analyze/facts/numba_arguments.h"
#include "driver/assembler/assembler.h"
#include "driver/batch.h"
#include "driver/run.h"
#include "driver/source/annotate.h"
#include "driver/triton/side_files.h"
#include "support/os/program.h"

enum { LARGE_MODULE_BYTES = 2 << 20, LEAST_AT_ONCE = 8 << 20 };

typedef struct {
    Arena *arena;
    const Input *input;
    Profile *total;
} ProfileWork;

static int64_t weigh_module(const void *context, uint32_t index)
{
    return (int64_t)((const ProfileWork *)context)->input->modules.items[index].size;
}

/* How much text may be parsed at once, if memory is to stay under half of a large input. A parsed
 * module takes five times its text, and each thread needs room for the function in hand. */
static int64_t most_at_once(const Input *input, const Request *request)
{
    enum { PARTS = 13, PARTS_A_THREAD = 2 };
    uint64_t part = input->unpacked_size / (PARTS + (uint64_t)PARTS_A_THREAD * request->threads);
    return (int64_t)MAX(part, LEAST_AT_ONCE);
}

static bool profile_stored_module(void *context, Task *task, Error *error)
{
    const Input *input = ((const ProfileWork *)context)->input;
    Profile *profile = task->result = ARENA_NEW(&task->arena, Profile, 1);
    Analysis analysis;
    if (input->modules.items[task->index].size > LARGE_MODULE_BYTES)
        return_free_memory(); /* its arrays would not fit the gaps that smaller ones have left */
    bool is_valid = analyze_module(&input->modules.items[task->index], &analysis, error);
    if (is_valid) {
        analysis.is_one_of_many = input->modules.count > 1;
        add_side_files(&analysis, input);
        LoadedModule loaded[SIDES] = {
            {&analysis, &input->modules.items[task->index], input->compilation}};
        assemble(loaded, &task->request);
        annotate_modules(loaded);
        name_numba_arguments(&analysis, NULL);
        *profile = profile_lone_module(&task->arena, &analysis, &task->request);
    }
    analysis_free(&analysis);
    return is_valid;
}

static void collect_profile(void *context, Task *task)
{
    const ProfileWork *work = context;
    profile_add(work->arena, work->total, task->result);
}

bool profile_input(Arena *arena, const Input *input, const Request *request, Profile *profile,
                   Error *error)
{
    ProfileWork work = {arena, input, profile};
    Batch batch = {input->modules.count, &work,           profile_stored_module,
                   weigh_module,         collect_profile, most_at_once(input, request)};
    *profile = (Profile){.filter = request->function};
    if (!run_batch(request, &batch, error))
        return false;
    if (request->function && !profile->functions.count)
        return fail(error, "%s: no function matches '%s'", input->path, request->function);
    profile_add_file(arena, profile, input, request);
    profile_sort(profile);
    patches_finish(&profile->patches, request);
    return true;
}

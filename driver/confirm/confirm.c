#include "driver/confirm/confirm.h"

#include "driver/confirm/trial.h"
#include "support/os/disk.h"

static bool is_one_source(Arena *arena, const Sources *sources)
{
    if (!is_compiled(sources, SIDE_A) || !is_compiled(sources, SIDE_B))
        return false;
    Text a = read_whole_file(arena, sources->operands[SIDE_A].path);
    Text b = read_whole_file(arena, sources->operands[SIDE_B].path);
    return equals(text_string(&a), text_string(&b));
}

bool confirm(Arena *arena, const Sources *sources, const Comparison *comparison,
             const CompileOptions *options, const Request *request, Confirmation *confirmation,
             Error *error)
{
    if (!is_compiled(sources, SIDE_A) && !is_compiled(sources, SIDE_B))
        return fail(error, "ptxdiff: --confirm compiles again, so A or B must be a .cu file");
    Bench bench = {arena, sources, options, *request, .side = SIDE_A, .error = error};
    bench.request.ptxas[SIDE_A] = bench.request.ptxas[SIDE_B] = NULL;
    bench.request.wants_patch = bench.request.wants_listings = bench.request.wants_sass = false;
    const Flags *a = &sources->compilations[SIDE_A].recipe.flags;
    bool has_two_sets = is_one_source(arena, sources) &&
                        edits_between(arena, a, &sources->compilations[SIDE_B].recipe.flags).count;
    return has_two_sets ? find_smallest_subset(&bench, comparison, confirmation)
                        : try_advice(&bench, comparison, confirmation);
}

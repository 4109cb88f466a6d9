/* The steps of a search. Most kernels end at the first, which follows only addresses. */
#include "analyze/witness/shape_trials.h"
#include "support/text.h"

/* A unit of work is a nanosecond or two. */
enum { WORK_OF_RUN = 1 << 21, FIRST_RUNS = 4, WITH_VALUES = 4, LATER_RUNS = 32 };

/* A launch bound in three numbers suggests a shape, but allows any other of that size. */
static bool is_shape_stated(const Module *module, const Function *kernel, BlockShape shape,
                            BlockShape gave)
{
    FOR_EACH_INDEX (i, kernel->attributes)
        if (equals(name_text(module, module->attributes.items[i].name), ".reqntid"))
            return true;
    return shape.extent[0] &&
           !memcmp(shape.extent, gave.most_threads ? gave.extent : kernel->launched_block,
                   sizeof shape.extent);
}

static Witnesses search_kernel(Search *search, BlockShape stated)
{
    IndexUse use = stated.extent[0] ? (IndexUse){0} : find_index_use(&search->plan);
    BlockShape block = stated.extent[0] ? stated : generous_shape(use, stated.most_threads);
    Witnesses found = confirmed_witnesses(search, block);
    if (!found.count)
        return found;
    /* What is stored may excuse a race, but is only now worth following. */
    search->plan = plan_open(&search->arena, search->plan.graphs, search->plan.kernel, true);
    search->work_of_run *= WITH_VALUES;
    search->work_left = LATER_RUNS * search->work_of_run;
    found = confirmed_witnesses(search, block);
    if (stated.extent[0] || !found.count || block.most_threads == 1)
        return found;
    return witnesses_in_fitting_shapes(search, &found,
                                       usual_shapes(&search->arena, use, stated.most_threads));
}

WitnessSearch find_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel, BlockShape gave)
{
    const Function *function = &graphs->module->functions.items[kernel];
    Search search = {.work_of_run = WORK_OF_RUN, .work_left = (int64_t)FIRST_RUNS * WORK_OF_RUN};
    BlockShape stated = block_shape(graphs->module, function, gave);
    WitnessSearch result = {0};
    search.plan = plan_open(&search.arena, graphs, kernel, false);
    if (function_effects(&search.plan, kernel) & (MAY_NAME_SPACE | MAY_SYNC_BLOCK)) {
        Witnesses found = search_kernel(&search, stated);
        ARRAY_APPEND(arena, &result.witnesses, &found);
    }
    FOR_EACH (Witness, witness, &result.witnesses)
        witness->is_shape_assumed = witness->block.most_threads > 1 &&
                                    !is_shape_stated(graphs->module, function, stated, gave);
    result.is_cut_short = search.is_cut_short;
    result.gaps = search.plan.gaps.count;
    arena_free(&search.arena);
    return result;
}

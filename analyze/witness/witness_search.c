/* The steps of a search. Most kernels end at the first, which follows only addresses. */
#include "analyze/witness/shape_trials.h"
#include "support/text.h"

/* A unit of work is a nanosecond or two. A small kernel gets less, so that the time for a file
 * stays in proportion to its size. */
enum {
    LEAST_WORK = 1 << 19,
    WORK_OF_STATEMENT = 1 << 13,
    MOST_WORK = 6 << 20,
    WORK_OF_GLANCE = 1 << 20,

    WITH_VALUES = 2,
    LATER_RUNS = 16
};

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

static Witnesses glance(KernelSearch *search, BlockShape block)
{
    search->work_of_run = MIN(search->work_of_run, WORK_OF_GLANCE);
    const Run *run = run_within_budget(search, &search->arena, block);
    search->has_ended = run->state == HAS_ENDED;
    return run->witnesses;
}

static Witnesses find_suspects(KernelSearch *search, BlockShapes blocks)
{
    Witnesses suspects = {0};
    FOR_EACH (const BlockShape, block, &blocks) {
        Witnesses found = confirmed_witnesses(search, *block);
        FOR_EACH (const Witness, witness, &found)
            if (!find_namesake(&suspects, witness))
                ARRAY_PUSH(&search->arena, &suspects, *witness);
    }
    return suspects;
}

static Witnesses search_kernel(KernelSearch *search, BlockShape stated, bool is_glance)
{
    IndexUse use = stated.extent[0] ? (IndexUse){0} : find_index_use(&search->plan);
    BlockShapes blocks = stated.extent[0]
                             ? (BlockShapes){&stated, 1, 1}
                             : generous_shapes(&search->arena, use, stated.most_threads);
    if (is_glance)
        return glance(search, blocks.items[0]);
    search->work_left = search->work_of_run * SCENARIO_COUNT * blocks.count;
    Witnesses found = find_suspects(search, blocks);
    if (!found.count)
        return found;
    /* What is stored may excuse a race, but is only now worth following. */
    search->plan = plan_open(&search->arena, search->plan.graphs, search->plan.kernel, true);
    search->work_of_run *= WITH_VALUES;
    search->work_left = LATER_RUNS * search->work_of_run;
    found = find_suspects(search, blocks);
    if (stated.extent[0] || !found.count || blocks.items[0].most_threads == 1)
        return found;
    return witnesses_in_fitting_shapes(search, &found,
                                       usual_shapes(&search->arena, use, stated.most_threads));
}

static WitnessSearch run_search(Arena *arena, const Graphs *graphs, uint32_t kernel,
                                BlockShape gave, bool is_glance)
{
    const Function *function = &graphs->module->functions.items[kernel];
    KernelSearch search = {.work_left = MOST_WORK};
    BlockShape stated = block_shape(graphs->module, function, gave);
    WitnessSearch result = {.has_shape = stated.extent[0]};
    search.bound = stated.most_threads;
    search.plan = plan_open(&search.arena, graphs, kernel, false);
    bool is_worth_a_run =
        function_effects(&search.plan, kernel) & (MAY_NAME_SPACE | MAY_SYNC_BLOCK);
    if (is_worth_a_run) {
        search.work_of_run =
            MIN(LEAST_WORK + WORK_OF_STATEMENT * search.plan.statements, MOST_WORK);
        Witnesses found = search_kernel(&search, stated, is_glance);
        ARRAY_APPEND(arena, &result.witnesses, &found);
    }
    FOR_EACH (Witness, witness, &result.witnesses)
        witness->is_shape_assumed = witness->block.most_threads > 1 &&
                                    !is_shape_stated(graphs->module, function, stated, gave);
    Coverage shared = access_coverage(&search.plan, MAY_SHARE);
    result.unseen = access_coverage(&search.plan, MAY_ACCESS).unseen;
    result.is_cut_short = (is_worth_a_run && (!search.has_ended || search.work_left <= 0)) ||
                          2 * shared.unseen > shared.count;
    arena_free(&search.arena);
    return result;
}

WitnessSearch find_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel, BlockShape gave)
{
    return run_search(arena, graphs, kernel, gave, false);
}

WitnessSearch glance_for_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel,
                                   BlockShape gave)
{
    return run_search(arena, graphs, kernel, gave, true);
}

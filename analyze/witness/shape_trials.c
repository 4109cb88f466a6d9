#include "analyze/witness/shape_trials.h"

/* In percent of unwritten words. Half of the threads that are needed leave about half unwritten. */
enum { SLACK = 25, TOO_SMALL = 50, NO_FIT = 1000, MOST_SUSPECTS = 8 };

/* The best fits so far, for one suspect. */
typedef struct {
    const Witness *suspect;
    uint32_t clean_unwritten, unwritten;
    uint32_t misfit;  /* as `unwritten`, but with the other arrays too */
    BlockShape shape; /* that has the witness */
    bool is_acquitted;
} ShapeFit;

typedef ARRAY(ShapeFit) ShapeFits;

/* A block in which the accesses are not even made says nothing for them, unless it meets the launch
 * bound. */
static bool runs_both_parties(const Run *run, const Witness *suspect, uint32_t bound)
{
    bool has_run[2] = {0};
    FOR_EACH (const MemoryEvent, event, &run->events)
        for (int i = 0; i < 2 && event->step; i++)
            has_run[i] |= event->step->statement == suspect->parties[i].statement;
    return suspect->kind != WITNESS_RACE || run->block.most_threads == bound ||
           (has_run[0] && has_run[1]);
}

static uint32_t unwritten_in_all(Run *run)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < MIN(run->allocations.count, MOST_SUSPECTS); i++)
        sum += unwritten_percent(run, run->allocations.items[i].variable);
    return sum;
}

static void weigh_run(Run *run, ShapeFit *fit, uint32_t bound)
{
    const Witness *suspect = fit->suspect;
    bool has_it = find_namesake(&run->witnesses, suspect);
    if (run->state == HAS_TRAPPED || (has_it && is_too_large(run)))
        return;
    /* The test that splits a block shows both its parts to exist. */
    bool is_of_barrier = suspect->kind == WITNESS_DIVERGENCE;
    uint32_t threads = run->block.most_threads;
    uint32_t unwritten =
        is_of_barrier ? (threads & (threads - 1)) != 0 : unwritten_percent(run, suspect->variable);
    uint32_t misfit = has_it && !is_of_barrier ? unwritten + unwritten_in_all(run) : unwritten;
    if (has_it && (unwritten < TOO_SMALL || suspect->kind != WITNESS_RACE) &&
        misfit < fit->misfit) {
        fit->misfit = misfit;
        fit->unwritten = unwritten;
        fit->shape = run->block;
    } else if (!has_it && !is_of_barrier && !run->has_duplicate_rows &&
               runs_both_parties(run, suspect, bound)) {
        fit->clean_unwritten = MIN(fit->clean_unwritten, unwritten);
        fit->is_acquitted |= unwritten < SLACK || (threads == bound && !run->witnesses.count);
    }
}

/* One run for each scenario that some open fit's suspect came from. */
static void try_shape(KernelSearch *search, ShapeFits *fits, BlockShape shape)
{
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++) {
        Arena arena = {0};
        Run *run = NULL;
        search->sample.scenario = scenario;
        FOR_EACH (ShapeFit, fit, fits) {
            if (fit->is_acquitted || fit->suspect->first_scenario != scenario)
                continue;
            run = run ? run : run_within_budget(search, &arena, shape);
            int64_t before = run->store.work_left;
            weigh_run(run, fit, search->bound);
            search->work_left -= before - run->store.work_left;
        }
        arena_free(&arena);
    }
}

static bool has_fit(const ShapeFits *fits)
{
    FOR_EACH (const ShapeFit, fit, fits)
        if (fit->unwritten != NO_FIT || fit->clean_unwritten != NO_FIT)
            return true;
    return false;
}

/* A block of less than a warp is rare, and one that has barriers is seldom a single warp. */
static uint32_t least_usual_threads(KernelSearch *search)
{
    bool has_barrier = function_effects(&search->plan, search->plan.kernel) & MAY_SYNC_BLOCK;
    return has_barrier || search->is_for_many_warps ? 2 * WARP_SIZE : WARP_SIZE;
}

static void try_shapes(KernelSearch *search, ShapeFits *fits, BlockShapes shapes)
{
    uint32_t least = least_usual_threads(search);
    FOR_EACH (const BlockShape, shape, &shapes)
        if (shape->most_threads >= least && search->work_left > 0)
            try_shape(search, fits, *shape);
    bool needs_small = !has_fit(fits);
    FOR_EACH (const BlockShape, shape, &shapes)
        if (shape->most_threads < least && needs_small && search->work_left > 0)
            try_shape(search, fits, *shape);
}

Witnesses witnesses_in_fitting_shapes(KernelSearch *search, const Witnesses *suspects,
                                      BlockShapes shapes)
{
    ShapeFits fits = {0};
    Witnesses kept = {0};
    for (uint32_t i = 0; i < MIN(suspects->count, MOST_SUSPECTS); i++)
        ARRAY_PUSH(&search->arena, &fits,
                   (ShapeFit){&suspects->items[i], NO_FIT, .unwritten = NO_FIT, .misfit = NONE});
    try_shapes(search, &fits, shapes);
    FOR_EACH (const ShapeFit, fit, &fits) {
        if (fit->is_acquitted || fit->misfit == NONE ||
            fit->unwritten + SLACK > fit->clean_unwritten)
            continue;
        /* Without work left, this finds nothing. */
        Witnesses again = confirmed_witnesses(search, fit->shape);
        const Witness *witness = find_namesake(&again, fit->suspect);
        if (witness)
            ARRAY_PUSH(&search->arena, &kept, *witness);
    }
    return kept;
}

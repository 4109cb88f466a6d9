/* Full-precision math routines in place of the hardware's approximations. The cause of that name
 * tells of their size; this tells where they also take much of the time. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

/* Most of a long routine is a path for rare arguments. */
enum { LONGEST_USUAL_PATH = 40 };

static uint32_t count_fast(const Workload *workload, Routine routine)
{
    const Analysis *analysis = workload->analysis;
    uint32_t count = 0;
    FOR_EACH_INDEX (i, analysis->functions[workload->function].sites)
        count += analysis->sites.items[i].kind == SITE_FAST &&
                 analysis->sites.items[i].routine == routine;
    return count;
}

static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    Answer was_fast[ROUTINE_COUNT] = {0};
    double share = 0;
    uint32_t first = NONE;
    FOR_EACH_INDEX (i, own->analysis->functions[own->function].sites) {
        const Site *site = &own->analysis->sites.items[i];
        Answer *answer = &was_fast[site->routine];
        if (site->kind != SITE_INLINED)
            continue;
        if (*answer == ANSWER_UNKNOWN)
            *answer = count_fast(search->other, site->routine) && !count_fast(own, site->routine)
                          ? ANSWER_YES
                          : ANSWER_NO;
        if (*answer == ANSWER_NO)
            continue;
        double extra = (double)MIN(site->size.instructions, LONGEST_USUAL_PATH) -
                       fast_instructions(site->routine);
        share += MAX(extra, 0) * runs_of(own, site->anchor);
        if (first == NONE || runs_of(own, site->anchor) > runs_of(own, first))
            first = site->anchor;
    }
    Work rest = *whole_work(own);
    rest.busy[PIPE_ISSUE] -= MIN(share, LARGEST_SHARE * rest.busy[PIPE_ISSUE]);
    if (first != NONE)
        note_saving(search, first, own->cost - total_cost(&rest, own->residence));
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Site *site = site_at(search->own->analysis, occurrence->statement);
    (void)other;
    return (Remark){.text =
                        arena_format(search->arena, "%s takes %s, where %s has its fast form of %u",
                                     routine_name(site->routine),
                                     counted(search->arena, site->size.instructions, "instruction"),
                                     search->other_name, fast_instructions(site->routine))};
}

const Hazard PRECISE_MATH_RULE = {.cause = CAUSE_PRECISE_MATH,
                                  .flags = COMES_WITH_DEBUG | IS_A_LOSS | IS_PER_OPERATION |
                                           IS_PART_OF_COST | IS_TOLD_ONLY_IF_HEAVY,
                                  .find = find,
                                  .describe = describe};

/* Arithmetic in double precision, which most GPUs do at a small fraction of float's speed. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

/* Most GPUs take far longer still, but a target does not tell on which the code will run. Those for
 * computing centres take twice as long as for a float, except to convert. */
enum { DOUBLE_COST = 8, FAST_DOUBLE_COST = 2, DIVISION_STEPS = 10, LONGEST_USUAL_PATH = 40 };

static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    double cost = own->gpu->has_fast_doubles ? FAST_DOUBLE_COST : DOUBLE_COST;
    FOR_EACH (const WorkloadStep, step, &own->steps) {
        bool is_expanded =
            step->form->opcode == OP_DIV || step->form->class == CLASS_SPECIAL_FUNCTION;
        if (has_trait(step, TRAIT_DOUBLE))
            note_occurrence(search, step->statement,
                            step->form->class == CLASS_CONVERT ? DOUBLE_COST
                            : is_expanded                      ? DIVISION_STEPS * cost
                                                               : cost);
    }
    FOR_EACH_INDEX (i, own->analysis->functions[own->function].sites) {
        const Site *site = &own->analysis->sites.items[i];
        if (is_double_routine(site->routine))
            note_occurrence(search, site->anchor,
                            cost * (site->kind == SITE_CALLED ? LONGEST_USUAL_PATH
                                                              : (double)MIN(site->size.instructions,
                                                                            LONGEST_USUAL_PATH)));
    }
}

static bool uses_floats(const Workload *workload)
{
    return workload &&
           (workload->tally->count[TRAIT_FLOAT] || workload->tally->count[TRAIT_PRECISION_CHANGE]);
}

/* Where there never was a float, the doubles are meant, and only the first ones are news. */
static bool is_news(const HazardSearch *search)
{
    bool are_first =
        search->other ? !search->other->tally->count[TRAIT_DOUBLE] : !search->is_profile;
    return are_first || uses_floats(search->own) || uses_floats(search->other);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const char *counts = contrast_occurrences(search, other, "double-precision operation");
    (void)occurrence;
    if (!other || other->occurrences.count || !has_nvcc_flags(&search->own->analysis->build))
        return (Remark){.text = counts};
    return (Remark){.text = arena_format(search->arena, "%s, and fast math will not help", counts)};
}

const Hazard DOUBLE_PRECISION_RULE = {.cause = CAUSE_DOUBLE_PRECISION,
                                      .flags = VARIES | IS_PER_OPERATION,
                                      .traits = TRAIT_BIT(TRAIT_DOUBLE),
                                      .find = find,
                                      .is_news = is_news,
                                      .describe = describe};

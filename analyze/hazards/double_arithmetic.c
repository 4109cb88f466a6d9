/* Arithmetic in double precision, which most GPUs do at a small fraction of float's speed. */
#include "analyze/hazards/rule.h"

enum { DOUBLE_COST = 8, DIVISION_COST = 80 };

static void find(HazardSearch *search)
{
    FOR_EACH (const WorkloadStep, step, &search->own->steps) {
        bool is_expanded =
            step->form->opcode == OP_DIV || step->form->class == CLASS_SPECIAL_FUNCTION;
        if (has_trait(step, TRAIT_DOUBLE))
            note_occurrence(search, step->statement, is_expanded ? DIVISION_COST : DOUBLE_COST);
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

const Hazard DOUBLE_PRECISION_RULE = {.cause = CAUSE_DOUBLE_PRECISION,
                                      .flags = VARIES | IS_PER_OPERATION,
                                      .traits = TRAIT_BIT(TRAIT_DOUBLE),
                                      .find = find,
                                      .is_news = is_news,
                                      .noun = "double-precision instruction"};

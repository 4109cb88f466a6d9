#include "analyze/hazards/weighing.h"

#include "analyze/workload/work_ratio.h"

#define HEAVY_RISE 1.25
#define NOTABLE_RISE 1.08
#define LEAST_HEAVY_WEIGHT 12 /* below that, a thread's start and end cost more */

/* A set of hazards, with a bit for each. */
typedef uint32_t HazardSet;
_Static_assert(HAZARD_COUNT < 32, "a HazardSet has a bit for each hazard");

typedef struct {
    SideSurvey *survey;
    const Workload *workload;
    HazardSet gains; /* that may be heavy */
} Scales;

static HazardSet only(HazardId hazard)
{
    return 1U << hazard;
}

/* What the function would cost if it had not gained some hazards. */
static double cost_without(const Scales *scales, HazardSet left_out)
{
    Work work = *whole_work(scales->workload);
    double share = 1;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        const Hazard *rule = hazard_rule(hazard);
        double spared = left_out & only(hazard) ? stock_of(scales->survey, hazard).gained : 0;
        if (rule->flags & IS_PART_OF_COST)
            share *= 1 - MIN(spared / scales->workload->cost, LARGEST_SHARE);
        else
            work.busy[rule->pipe] += stock_of(scales->survey, hazard).load.weight - spared;
    }
    return share * total_cost(&work, scales->workload->residence);
}

/* The other gains are left out on both counts, or two heavy ones would hide each other. */
static double rise_by(const Scales *scales, HazardSet hazards)
{
    return cost_without(scales, scales->gains & ~hazards) / cost_without(scales, scales->gains);
}

/* How much more a side costs for the same work, at the least; 0 if that cannot be told. */
static double least_slowdown(const Scales *own, const Scales *other)
{
    const Work *a = whole_work(own->workload), *b = whole_work(other->workload);
    double ratio = own->gains & only(HAZARD_LESS_REUSE) ? output_ratio(a, b) : work_ratio(a, b);
    return ratio > 0 ? cost_without(own, 0) / (ratio * cost_without(other, 0)) : 0;
}

static HazardSet find_gains(const SideSurvey *survey)
{
    HazardSet gains = 0;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        Stock stock = stock_of(survey, hazard);
        FOR_EACH (const HazardEvidence, evidence, &stock.evidence)
            if (evidence->is_heavy && stock.gained >= LEAST_HEAVY_WEIGHT)
                gains |= only(hazard);
    }
    return gains;
}

/* If none is heavy alone, the largest stands for them all, and for the work that came with it. */
static HazardSet find_heavy(const Scales *own, const Scales *other)
{
    HazardSet heavy = 0, largest = 0;
    double largest_rise = NOTABLE_RISE;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        double rise = own->gains & only(hazard) ? rise_by(own, only(hazard)) : 0;
        heavy |= rise >= HEAVY_RISE ? only(hazard) : 0;
        if (rise > largest_rise && !(hazard_rule(hazard)->flags & IS_TOLD_ONLY_IF_HEAVY)) {
            largest = only(hazard);
            largest_rise = rise;
        }
    }
    if (!heavy && largest &&
        MAX(rise_by(own, own->gains), least_slowdown(own, other)) >= HEAVY_RISE)
        return largest;
    return heavy;
}

static void keep_heavy(SideSurvey *survey, HazardSet heavy)
{
    for (HazardId hazard = 0; survey->stocks && hazard < HAZARD_COUNT; hazard++) {
        Stock *stock = survey->stocks[hazard];
        if (!stock || heavy & only(hazard))
            continue;
        FOR_EACH (HazardEvidence, evidence, &stock->evidence)
            evidence->is_heavy = false;
        if (hazard_rule(hazard)->flags & IS_TOLD_ONLY_IF_HEAVY)
            stock->evidence.count = 0;
    }
}

void weigh_hazards(Survey *survey, const Workload *const workloads[SIDES])
{
    Scales scales[SIDES];
    for (int side = 0; side < SIDES; side++)
        scales[side] = (Scales){&survey->sides[side], workloads[side],
                                workloads[side]->cost > 0 ? find_gains(&survey->sides[side]) : 0};
    for (int side = 0; side < SIDES; side++) {
        const Scales *own = &scales[side], *other = &scales[side ^ 1];
        /* A hazard that pays for itself is the price of something better. */
        bool is_cheaper = own->gains && other->gains && least_slowdown(other, own) >= NOTABLE_RISE;
        keep_heavy(own->survey, own->gains && !is_cheaper ? find_heavy(own, other) : 0);
    }
}

Pipe limiting_pipe(const SideSurvey *survey, const Workload *workload)
{
    const LoopBody *body = main_body(workload);
    Work work = body->nested;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        Load load = stock_of(survey, hazard).load;
        bool stands_elsewhere = load.runs > 0 && load.runs < body->runs;
        if (!(hazard_rule(hazard)->flags & IS_PART_OF_COST) && !stands_elsewhere)
            work.busy[hazard_rule(hazard)->pipe] += load.weight / body->runs;
    }
    return busiest_pipe(&work);
}

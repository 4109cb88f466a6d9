#include "analyze/hazards/rule.h"

#include "support/text.h"

const Hazard *hazard_rule(HazardId hazard)
{
    static const Hazard *const RULES[HAZARD_COUNT] = {
#define HAZARD(name) &name##_RULE,
#include "analyze/hazards/hazards.def"
#undef HAZARD
    };
    return RULES[hazard];
}

const Wording *hazard_wording(HazardId hazard)
{
    const Hazard *rule = hazard_rule(hazard);
    return rule->wording ? rule->wording : cause_wording(rule->cause);
}

void note_occurrence(HazardSearch *search, uint32_t statement, double cost)
{
    double weight = cost * (statement == NONE ? 1 : runs_of(search->own, statement));
    if (weight > 0)
        ARRAY_PUSH(search->arena, &search->occurrences, (Occurrence){statement, cost, weight});
}

void note_saving(HazardSearch *search, uint32_t statement, double saving)
{
    if (saving > 0)
        ARRAY_PUSH(search->arena, &search->occurrences, (Occurrence){statement, saving, saving});
}

void note_doubt(HazardSearch *search, uint32_t statement, double cost)
{
    search->doubt += cost * runs_of(search->own, statement);
}

void note_traits(HazardSearch *search, Traits traits, double cost)
{
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (step->traits & traits)
            note_occurrence(search, step->statement, cost);
}

void note_some(HazardSearch *search, Trait trait, int64_t count, double cost)
{
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (has_trait(step, trait) && count-- > 0)
            note_occurrence(search, step->statement, cost);
}

static uint32_t count_in_loops(const HazardSearch *search)
{
    uint32_t count = 0;
    FOR_EACH (const Occurrence, occurrence, &search->occurrences)
        count +=
            occurrence->statement != NONE && loop_depth(search->own->graph, occurrence->statement);
    return count;
}

static const char *share_in_loops(Arena *arena, uint32_t in_loops, uint32_t count)
{
    if (!in_loops)
        return " (outside loops)";
    if (in_loops == count)
        return count == 1 ? " (in a loop)" : " (in loops)";
    return arena_format(arena, " (%u in loops)", in_loops);
}

const char *contrast_occurrences(const HazardSearch *search, const HazardSearch *other,
                                 const char *noun)
{
    Arena *arena = search->arena;
    uint32_t count = search->occurrences.count;
    const char *own = ends_with(noun, "s") && count != 1
                          ? arena_format(arena, "%s %ses", with_commas(arena, count), noun)
                          : counted(arena, count, noun);
    if (!other)
        return own;
    if (!other->occurrences.count)
        return arena_format(arena, "%s, against none in %s", own, search->other_name);
    uint32_t here = count_in_loops(search), there = count_in_loops(other);
    return arena_format(arena, "%s%s, against %s in %s%s", own,
                        here || there ? share_in_loops(arena, here, count) : "",
                        with_commas(arena, other->occurrences.count), search->other_name,
                        here || there ? share_in_loops(arena, there, other->occurrences.count)
                                      : "");
}

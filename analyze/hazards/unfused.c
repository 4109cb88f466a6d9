/* Multiply-adds that have become two instructions which the assembler may not fuse. */
#include "analyze/hazards/rule.h"

enum { EXTRA_INSTRUCTION = 1 };

/* Each fma that is gone left a multiplication and an addition, unless two shared their product. */
static void find(HazardSearch *search)
{
    int64_t lost = -trait_surplus(search, TRAIT_FMA),
            unfusable = trait_surplus(search, TRAIT_UNFUSABLE);
    if (unfusable >= lost)
        note_some(search, TRAIT_UNFUSABLE, lost, EXTRA_INSTRUCTION);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    (void)occurrence;
    return (Remark){.text = arena_format(search->arena, "%s; %u fma, against %u in %s",
                                         contrast_occurrences(search, NULL, "unfused multiply-add"),
                                         search->own->tally->count[TRAIT_FMA],
                                         other->own->tally->count[TRAIT_FMA], search->other_name)};
}

const Hazard NO_FMA_RULE = {.cause = CAUSE_NO_FMA,
                            .flags = COMES_WITH_DEBUG | IS_A_LOSS,
                            .find = find,
                            .describe = describe};

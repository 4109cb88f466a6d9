/* Loads that no longer go through the read-only cache. */
#include "analyze/hazards/rule.h"

enum { PLAIN_COST = 2, FIRST_TARGET_WITH_NC = 32 };

/* Unrolling may add to either count, but does not move one down and the other up. */
static void find(HazardSearch *search)
{
    int64_t lost = -trait_surplus(search, TRAIT_READ_ONLY_LOAD),
            plain = trait_surplus(search, TRAIT_PLAIN_LOAD);
    if (target_number(search->own->analysis->build.target) >= FIRST_TARGET_WITH_NC)
        note_some(search, TRAIT_PLAIN_LOAD, MIN(lost, plain), PLAIN_COST);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    (void)occurrence;
    return (Remark){.text = arena_format(search->arena, "%s; %u ld.global.nc, against %u in %s",
                                         contrast_occurrences(search, NULL, "more plain load"),
                                         search->own->tally->count[TRAIT_READ_ONLY_LOAD],
                                         other->own->tally->count[TRAIT_READ_ONLY_LOAD],
                                         search->other_name)};
}

static const Wording WORDING = {
    "lost-read-only-loads",
    "Lost read-only loads",
    "Loads that were ld.global.nc are plain loads: the compiler can no longer prove that the "
    "kernel "
    "leaves that memory alone.",
    "Mark the pointers const and __restrict__, or load through __ldg.",
    "If the memory is written after all, the kernel may read stale values.",
    .fix_for =
        NO_FLAG_FOR_IT("Tell the compiler that the input is read-only and overlaps no output.")};

const Hazard LOST_READ_ONLY_LOADS_RULE = {
    .wording = &WORDING, .flags = COMES_WITH_DEBUG | IS_A_LOSS, .find = find, .describe = describe};

/* A compare-and-swap that is tried again until it succeeds. */
#include "analyze/hazards/lane_words.h"

#include "support/text.h"

/* For each iteration of the loop, and each lane that has to wait for its turn. */
enum { RETRY_COST = 16 };

static uint32_t rivals_at(const Workload *workload, uint32_t statement)
{
    const Access *access = access_at(workload, statement, SPACE_GENERIC);
    return access ? crowd_at(access) : 0;
}

static void find(HazardSearch *search)
{
    FOR_EACH (const WorkloadStep, step, &search->own->steps) {
        if (!has_trait(step, TRAIT_ATOMIC_LOOP))
            continue;
        uint32_t rivals = rivals_at(search->own, step->statement);
        note_occurrence(search, step->statement, RETRY_COST * MAX(rivals, 1));
        if (!rivals)
            note_doubt(search, step->statement, RETRY_COST * (WARP_SIZE - 1));
    }
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const char *counts = contrast_occurrences(search, other, "retried atom.cas instruction");
    uint32_t rivals = rivals_at(search->own, occurrence->statement), had = 0;
    for (uint32_t i = 0; other && i < other->occurrences.count; i++)
        had = MAX(had, rivals_at(other->own, other->occurrences.items[i].statement));
    if (!had || rivals <= had)
        return (Remark){.text = counts};
    return (Remark){
        .text = arena_format(search->arena,
                             "%u threads of a warp retry atom.cas on one address, against %u in %s",
                             rivals, had, search->other_name),
        .assumed_width = assumed_width(search->own->lanes)};
}

static const Wording WORDING = {
    "atomic-loop",
    "A compare-and-swap loop",
    "An atom.cas in a loop stands in for an atomic operation or a lock. Threads that contend for "
    "one address retry in turn.",
    "Use a native atomic (adding doubles needs sm_60), or reduce within the warp or block first.",
    .tradeoff = "Native atomics exist only for some operations and types.",
    .fix_for = {
        [PRODUCER_TRITON] =
            ("Use tl.atomic_add and its kin in place of tl.atomic_cas, or reduce the block first."),
        [PRODUCER_NUMBA] = ("Use cuda.atomic.add on a type that the GPU adds itself, or reduce "
                            "within the block first."),
        [PRODUCER_INDUCTOR] = ("A scatter or index_add on this dtype has no native atomic. "
                               "Accumulate in torch.float32."),
        [PRODUCER_XLA] = ("A scatter (x.at[i].add and its kin) on this dtype has no native atomic. "
                          "Accumulate in float32.")}};

const Hazard ATOMIC_LOOP_RULE = {.wording = &WORDING,
                                 .traits = TRAIT_BIT(TRAIT_ATOMIC_LOOP),
                                 .pipe = PIPE_GLOBAL,
                                 .find = find,
                                 .describe = describe};

/* A compare-and-swap that is tried again until it succeeds. */
#include "analyze/hazards/rule.h"

/* For each iteration of the loop, which the lanes of a warp may have to take one after another. */
enum { RETRY_COST = 16 };

static void find(HazardSearch *search)
{
    note_traits(search, TRAIT_BIT(TRAIT_ATOMIC_LOOP), RETRY_COST);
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
                                 .find = find,
                                 .noun = "retried atom.cas instruction"};

/* More barriers or fences for the same work. */
#include "analyze/hazards/loop_rules.h"

#include "analyze/workload/instruction_work.h"
#include "analyze/workload/work_ratio.h"
#include "support/text.h"

/* One barrier more is what the mending of a race looks like. */
#define LEAST_FACTOR 3
#define FEWEST_ASSUMED 0.5

static bool synchronises(const WorkloadStep *step)
{
    return is_block_barrier(step->form) || is_device_fence(step->form);
}

static bool is_fence_step(const WorkloadStep *step)
{
    return is_device_fence(step->form);
}

/* A first barrier that comes with a use of shared memory is the price of that. */
static double extra_barriers(const Work *own, const Work *other, double ratio)
{
    double had = other->amounts[AMOUNT_BARRIERS], has = own->amounts[AMOUNT_BARRIERS];
    if (had == 0 && own->amounts[AMOUNT_SHARED] > ratio * other->amounts[AMOUNT_SHARED])
        return 0;
    return has >= LEAST_FACTOR * ratio * MAX(had, FEWEST_ASSUMED) ? has - ratio * had : 0;
}

/* One that stands outside loops is mostly left to a single thread. */
static double extra_fences(const HazardSearch *search, double ratio)
{
    double had = main_body(search->other)->nested.amounts[AMOUNT_FENCES],
           has = main_body(search->own)->nested.amounts[AMOUNT_FENCES];
    return has >= 2 * ratio * had && main_body(search->own)->runs > 1 ? has - ratio * had : 0;
}

static void find(HazardSearch *search)
{
    const Work *own = &main_body(search->own)->nested, *other = &main_body(search->other)->nested;
    double ratio = work_ratio(own, other), barriers = extra_barriers(own, other, ratio),
           fences = extra_fences(search, ratio);
    Work excess = {.busy = {[PIPE_ISSUE] = barriers,
                            [PIPE_WAITING] = synchronisation_cost(search->own, barriers, fences)}};
    if (ratio > 0 && barriers + fences > 0)
        note_excess(search, &excess, fences > 0 ? is_fence_step : synchronises);
}

#define WHY_IT_WAITS                                                                               \
    "At a barrier all warps of a block wait for the slowest, and at a fence a thread waits until " \
    "the whole GPU sees its stores. The less work stands between two of them, the more of the "    \
    "time "                                                                                        \
    "is spent so."

static const Wording WORDING = {
    "more-synchronisation",
    "More synchronisation",
    WHY_IT_WAITS,
    "Do more between two barriers: take a deeper tile, or leave to each warp what concerns no "
    "other.",
    "Keep each barrier that orders a write and a read: without it the kernel races.",
    .fix_for = {[PRODUCER_TRITON] = ("Triton puts barriers into each iteration, so do more in one: "
                                     "take a larger step along the loop's axis."),
                [PRODUCER_INDUCTOR] =
                    ("Inductor chooses the tiles: "
                     "torch.compile(mode=\"max-autotune\") times other choices.")}};

static const Wording MORE_FENCES = {
    "more-synchronisation",
    "A fence in the loop",
    WHY_IT_WAITS,
    "Move the fence out of the loop, to just before the store that tells other blocks of the data.",
    "Other blocks must not read the data before that store.",
    .fix_for = {[PRODUCER_TRITON] = "Move the fence or the ordered atomic out of the loop."}};

static const char *count_of(Arena *arena, const Work *work)
{
    int64_t barriers = (int64_t)work->amounts[AMOUNT_BARRIERS],
            fences = (int64_t)work->amounts[AMOUNT_FENCES];
    if (barriers && fences)
        return arena_format(arena, "%s and %s", counted(arena, barriers, "barrier"),
                            counted(arena, fences, "fence"));
    return fences     ? counted(arena, fences, "fence")
           : barriers ? counted(arena, barriers, "barrier")
                      : "none";
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    const Work *own = &main_body(search->own)->nested, *theirs = &main_body(other->own)->nested;
    double more_work = 1 / work_ratio(own, theirs);
    Text text = {.arena = arena};
    (void)occurrence;
    text_format(&text, "%s meets %s, against %s in %s", unit_of_work(search->own),
                count_of(arena, own), count_of(arena, theirs), search->other_name);
    if (more_work >= 1.5)
        text_format(&text, " for %.0f times the work", more_work);
    return (Remark){.text = text_string(&text),
                    .wording = extra_fences(search, 1 / more_work) > 0 ? &MORE_FENCES : NULL};
}

const Hazard MORE_SYNCHRONISATION_RULE = {.wording = &WORDING,
                                          .flags = COMES_WITH_DEBUG | IS_A_LOSS | IS_PART_OF_COST,
                                          .find = find,
                                          .describe = describe};

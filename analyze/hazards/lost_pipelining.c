/* Loads that are waited for sooner, or of which fewer are on their way at once. */
#include "analyze/hazards/loop_rules.h"

#include "analyze/workload/work_ratio.h"
#include "support/text.h"

#define LEAST_FACTOR 2 /* in bytes in flight */

static bool runs_less_far_ahead(const HazardSearch *search)
{
    return main_body(search->own)->runs > 1 && main_body(search->own)->round_trips &&
           lead_lost(main_body(search->own)->ahead, main_body(search->other)->ahead);
}

/* ptxas unrolls what nvcc has left rolled, unless it is told not to. */
static bool may_be_unrolled(const Workload *workload)
{
    const Graph *graph = workload->graph;
    if (workload->main == graph->loops.count ||
        is_tile_language(workload->analysis->build.producer) ||
        main_body(workload)->own.amounts[AMOUNT_BARRIERS] > 0)
        return false;
    return !forbids_unrolling(graph, workload->main);
}

/* With an array less there is less to wait for, which is no loss. A smaller tile is less-reuse. */
static bool has_less_in_flight(const HazardSearch *search)
{
    return LEAST_FACTOR * intensity_of(&main_body(search->own)->nested) >=
               intensity_of(&main_body(search->other)->nested) &&
           LEAST_FACTOR * bytes_in_flight(main_body(search->own)) <=
               bytes_in_flight(main_body(search->other)) &&
           LEAST_FACTOR * main_body(search->own)->own.amounts[AMOUNT_LOADED] <=
               main_body(search->other)->own.amounts[AMOUNT_LOADED] &&
           !may_be_unrolled(search->own) &&
           count_arrays(search, search->own) >= count_arrays(search, search->other);
}

static void find(HazardSearch *search)
{
    const LoopBody *own = main_body(search->own), *other = main_body(search->other);
    double ratio = work_ratio(&own->nested, &other->nested),
           more = own->load_wait - ratio * other->load_wait;
    /* Threads that each take less come in more blocks. */
    double starts =
        own->own.busy[PIPE_LAUNCH] - ratio * whole_work(search->other)->busy[PIPE_LAUNCH];
    Work excess = {.busy = {[PIPE_WAITING] = more, [PIPE_LAUNCH] = MAX(starts, 0)}};
    /* Where plain loads stand is each compiler's own choice, which ptxas revises. */
    if (search->compilers_differ && !other->has_copies)
        return;
    if (ratio > 0 && more > 0 && (runs_less_far_ahead(search) || has_less_in_flight(search)))
        note_excess(search, &excess, is_global_load);
}

#define WHY_IT_WAITS                                                                               \
    "A load from global memory takes hundreds of cycles. A tuned kernel keeps many on their way "  \
    "at once, and starts them iterations before it needs the data. Without that it stands still "  \
    "while it waits."

static const Wording WORDING = {
    "lost-pipelining",
    "Lost pipelining",
    WHY_IT_WAITS,
    "Start the loads for the next tile before the work on this one, into registers or another "
    "buffer, and wait only for the oldest copies.",
    "Each stage takes a buffer in shared memory, or more registers.",
    .fix_for = {[PRODUCER_TRITON] = ("Raise num_stages, if that was lowered. Triton also loads "
                                     "ahead only what it knows to be aligned and contiguous."),
                [PRODUCER_INDUCTOR] = (INDUCTOR_CHOOSES("this"))}};

static const Wording LESS_IN_FLIGHT = {
    "lost-pipelining",
    "Fewer loads in flight",
    WHY_IT_WAITS,
    "Let each thread load several elements before it uses the first: unroll the loop, or use wider "
    "loads.",
    "It takes more registers, and a small input fills fewer multiprocessors.",
    .fix_for = {[PRODUCER_TRITON] =
                    ("Give each thread more to load at once: a larger block or step, or a "
                     "smaller num_warps."),
                [PRODUCER_INDUCTOR] = ("Inductor takes small steps where it does not know a size: "
                                       "keep the shape static, with torch._dynamo.mark_static.")}};

static const char *lead_of(Arena *arena, const LoopBody *body)
{
    int64_t tenths = (int64_t)(10 * body->ahead + 0.5);
    return tenths % 10 ? arena_format(arena, "%.1f iterations", (double)tenths / 10)
                       : counted(arena, tenths / 10, "iteration");
}

static const char *flight_of(Arena *arena, const LoopBody *body)
{
    return with_commas(arena, (int64_t)(bytes_in_flight(body) + 0.5));
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    const LoopBody *own = main_body(search->own), *theirs = main_body(other->own);
    (void)occurrence;
    if (!runs_less_far_ahead(search))
        return (Remark){
            .text = arena_format(
                arena,
                "a warp has %s bytes on their way when it waits for memory, against %s in %s",
                flight_of(arena, own), flight_of(arena, theirs), search->other_name),
            .wording = &LESS_IN_FLIGHT};
    const char *lead = own->ahead < 0.05
                           ? "the loop waits for its loads with no work between"
                           : arena_format(arena, "loads run %s ahead", lead_of(arena, own));
    return (Remark){.text = arena_format(arena, "%s, where in %s they run %s ahead", lead,
                                         search->other_name, lead_of(arena, theirs))};
}

const Hazard LOST_PIPELINING_RULE = {.wording = &WORDING,
                                     .flags = COMES_WITH_DEBUG | IS_A_LOSS | IS_PART_OF_COST,
                                     .find = find,
                                     .describe = describe};

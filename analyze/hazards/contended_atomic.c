/* Atomics in which many lanes of a warp update one address. */
#include "analyze/hazards/lane_words.h"

#include "support/text.h"

enum { FEWEST_LANES = 8, GLOBAL_COST = 16, SHARED_COST = 4, MERGING_SAVES = 8 };

enum { MOST_ASKED = 64 }; /* each look at the other side goes through all its accesses */

static const Form *form_at(const Workload *workload, const Access *access)
{
    return form_of(workload->module, statement_at(workload->module, access->statement));
}

/* The assembler makes one update of a warp's, if they are of 32-bit integers at one address. */
static bool is_merged(const Workload *workload, const Access *access)
{
    const Form *form = form_at(workload, access);
    return is_integer(form->type) && form->type.bits == 32 && !has_modifier(form, "exch") &&
           !(form->modifiers & MOD_CAS) && access->certainty != PATTERN_UNKNOWN &&
           is_uniform(access->sum);
}

static bool is_sure(const Access *access)
{
    return !access->sum->is_typical && access->divergence <= NEARLY_ALL;
}

/* Merged by hand, which is no better than what the assembler does. */
static bool is_once_a_warp(const Workload *workload, const Access *access)
{
    Warp *next = is_merged(workload, access)
                     ? sampled_warp(workload->lanes, access->warp + 1U, ANY_ITERATION)
                     : NULL;
    return next && active_lanes(next, access->statement).lanes;
}

static bool had_fewer(const HazardSearch *search, const Access *access)
{
    const Access *before = counterpart(search, access);
    return before && crowd_at(before) && crowd_at(before) < crowd_at(access);
}

/* Those at addresses that the data decide, for each byte loaded, so that unrolling drops out. */
static double atomics_in(const Workload *workload, Space space)
{
    double runs = 0;
    FOR_EACH (const Access, access, &workload->accesses)
        if (access->kind == ACCESS_ATOMIC && access->space == space && !crowd_at(access))
            runs += runs_of(workload, access->statement);
    return runs / MAX(whole_work(workload)->amounts[AMOUNT_LOADED], 1);
}

/* What fitted into shared memory are few addresses, and now all blocks queue at them. */
static bool have_left_shared_memory(const HazardSearch *search)
{
    if (!search->other)
        return false;
    double gone = atomics_in(search->other, SPACE_SHARED) - atomics_in(search->own, SPACE_SHARED),
           come = atomics_in(search->own, SPACE_GLOBAL) - atomics_in(search->other, SPACE_GLOBAL);
    return 2 * gone > atomics_in(search->other, SPACE_SHARED) && 2 * come >= gone;
}

static bool is_unprivatised(const Access *access)
{
    return access->space == SPACE_GLOBAL && !crowd_at(access);
}

/* Where the data decide how many lanes take part, it may be none, as in a count of errors. That is
 * worth telling only if the other side took care to make it fewer. */
static void find(HazardSearch *search)
{
    int asked = 0;
    bool were_shared = have_left_shared_memory(search);
    FOR_EACH (const Access, access, &search->own->accesses) {
        if (access->kind != ACCESS_ATOMIC)
            continue;
        double cost = access->space == SPACE_SHARED ? SHARED_COST : GLOBAL_COST;
        uint32_t crowd = crowd_at(access);
        cost /= is_merged(search->own, access) ? MERGING_SAVES : 1;
        if (crowd && crowd < FEWEST_LANES && !is_once_a_warp(search->own, access))
            continue;
        if (were_shared && is_unprivatised(access))
            note_occurrence(search, access->statement, cost * (WARP_SIZE - 1));
        /* A compare-and-swap is a hazard of its own, and no better. */
        else if (crowd >= FEWEST_LANES && !(form_at(search->own, access)->modifiers & MOD_CAS) &&
                 (is_sure(access) || (asked++ < MOST_ASKED && had_fewer(search, access))))
            note_occurrence(search, access->statement, cost * (crowd - 1));
        else
            note_doubt(search, access->statement, cost * (WARP_SIZE - 1));
    }
}

static const Wording NOT_PRIVATE = {
    "contended-atomic",
    "Atomics that left shared memory",
    "In shared memory each block updates a copy of its own. In global memory all blocks update the "
    "same few addresses, one after another.",
    "Give each block its own copy in shared memory, and add that to the global one at the end.",
    "The copy must fit, and a block must make more updates than the copy has elements.",
    .fix_for = {[PRODUCER_TRITON] = ("Combine the updates within the block first, as tl.histogram "
                                     "does, and add the result once.")}};

static const Wording AFTER_SHUFFLES = {
    "contended-atomic",
    "A contended atomic",
    "Atomic updates of one address happen one after another. The kernel combines values within the "
    "warp, and still many lanes make an update.",
    "Let only one lane make the update, with the value that the warp has combined.",
    "The other lanes' values must be in that sum.",
    .fix_for = {
        [PRODUCER_TRITON] =
            "Pass the reduced value to the atomic, with one pointer and not a block of them."}};

static bool combines_lanes(const WorkloadStep *step)
{
    return step->form->opcode == OP_SHFL || step->form->opcode == OP_REDUX;
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Access *access = access_at(search->own, occurrence->statement, SPACE_GENERIC);
    const Form *form = form_at(search->own, access);
    Text text = {.arena = search->arena};
    (void)other;
    if (is_unprivatised(access))
        return (Remark){.text = arena_format(search->arena,
                                             "all blocks update global memory with %s, where each "
                                             "block of %s has a copy in shared memory",
                                             form->text, search->other_name),
                        .wording = &NOT_PRIVATE};
    const Access *before = counterpart(search, access);
    text_format(&text, "%s%u threads of a warp update one address with %s",
                is_sure(access) ? "" : "up to ", crowd_at(access), form->text);
    if (had_fewer(search, access))
        text_format(&text, ", against %u in %s", crowd_at(before), search->other_name);
    if (is_merged(search->own, access))
        text_add(&text, "; the assembler may merge them, but the warps still queue");
    Remark remark = remark_on_access(search, text_string(&text), access, before);
    remark.wording = count_steps(search->own, combines_lanes) ? &AFTER_SHUFFLES : NULL;
    return remark;
}

static const Wording WORDING = {
    "contended-atomic",
    "A contended atomic",
    "Atomic updates of one address happen one after another. When every thread makes its own, the "
    "whole GPU queues there.",
    "Combine the values within the warp (__shfl_down_sync) or the block first, and let one thread "
    "make the atomic update.",
    "More code, and a float sum is rounded in another order.",
    .fix_for = {
        [PRODUCER_TRITON] = ("Reduce the block with tl.sum or tl.max, and pass the one result "
                             "to the atomic."),
        [PRODUCER_NUMBA] = ("Combine the values within the warp (cuda.shfl_down_sync) or the "
                            "block first, and let one thread make the atomic update."),
        [PRODUCER_INDUCTOR] = ("Many elements are scattered to one place. Write that as a sum over "
                               "a dimension, in place of index_add or scatter_add."),
        [PRODUCER_XLA] = ("Many elements are scattered to one place. Write that as a sum over an "
                          "axis, in place of x.at[i].add.")}};

const Hazard CONTENDED_ATOMIC_RULE = {.wording = &WORDING,
                                      .flags = COMES_WITH_DEBUG | VARIES | TELLS_EACH_OCCURRENCE,
                                      .pipe = PIPE_GLOBAL,
                                      .find = find,
                                      .describe = describe};

/* More bytes loaded for the same arithmetic: a smaller tile, a lost one, or a second pass. */
#include "analyze/hazards/loop_rules.h"

#include "analyze/workload/rereading.h"
#include "analyze/workload/work_ratio.h"
#include "support/text.h"

#define LEAST_RISE 1.45
#define LEAST_RISE_BY_A_PASS 1.15

/* What the bytes are set against. On tensor cores, a wider type takes longer too. */
static double arithmetic_of(const Work *work)
{
    return work->busy[PIPE_TENSOR] > 0 ? work->busy[PIPE_TENSOR] : work->amounts[AMOUNT_OPERATIONS];
}

/* Of some bytes for each operation. 0 if the two sides cannot be compared. */
static double rise_in(const HazardSearch *search, double own_bytes, double other_bytes)
{
    const Work *own = &main_body(search->own)->nested, *other = &main_body(search->other)->nested;
    if ((own->busy[PIPE_TENSOR] > 0) != (other->busy[PIPE_TENSOR] > 0) || arithmetic_of(own) == 0 ||
        other_bytes == 0)
        return 0;
    return own_bytes / arithmetic_of(own) * arithmetic_of(other) / other_bytes;
}

static double rise_of(const HazardSearch *search, Amount amount)
{
    return rise_in(search, main_body(search->own)->nested.amounts[amount],
                   main_body(search->other)->nested.amounts[amount]);
}

static double operand_bytes(const Workload *workload)
{
    const double *amounts = main_body(workload)->nested.amounts;
    return amounts[AMOUNT_LOADED] + amounts[AMOUNT_SHARED];
}

/* The bytes stored after the main loop, or without one all. */
static double results_of(const Workload *workload)
{
    const LoopBody *body = main_body(workload);
    double in_loop = body->runs > 1 ? body->runs * body->nested.amounts[AMOUNT_STORED] : 0;
    return MAX(whole_work(workload)->amounts[AMOUNT_STORED] - in_loop, 0);
}

/* The ratio rises too where an edit saves arithmetic, or reads one more array. A tile has shrunk
 * if each thread makes fewer results, or if operands have moved from shared to global memory. */
static bool has_smaller_tile(const HazardSearch *search)
{
    const Workload *own = search->own, *other = search->other;
    if (count_arrays(search, own) > count_arrays(search, other) && !main_body(other)->has_copies)
        return false;
    return main_body(own)->nested.busy[PIPE_TENSOR] > 0 ||
           LEAST_RISE * results_of(own) < results_of(other) ||
           LEAST_RISE * rise_in(search, operand_bytes(own), operand_bytes(other)) <=
               rise_of(search, AMOUNT_LOADED);
}

/* Then it moves more than it is counted to load. */
static bool wastes_sectors(const Workload *workload)
{
    FOR_EACH (const Access, access, &workload->accesses)
        if (access->kind == ACCESS_LOAD && access->space == SPACE_GLOBAL && is_wasteful(access) &&
            body_of(workload, access->statement) == workload->main)
            return true;
    return false;
}

static void find_smaller_tile(HazardSearch *search)
{
    const Work *own = &main_body(search->own)->nested;
    double far = rise_of(search, AMOUNT_LOADED), near = rise_of(search, AMOUNT_SHARED);
    if (MAX(far, near) < LEAST_RISE || !has_smaller_tile(search) ||
        (wastes_sectors(search->other) && !wastes_sectors(search->own)))
        return;
    const Work *other = &main_body(search->other)->nested;
    double waiting = own->busy[PIPE_WAITING] -
                     other->busy[PIPE_WAITING] * arithmetic_of(own) / arithmetic_of(other);
    Work excess = {.busy[PIPE_WAITING] = MAX(waiting, 0)};
    if (far > 1) {
        double share = own->amounts[AMOUNT_LOADED] / global_bytes(own) * (1 - 1 / far);
        excess.busy[PIPE_GLOBAL] = share * own->busy[PIPE_GLOBAL];
    }
    if (near > 1)
        excess.busy[PIPE_SHARED] = (1 - 1 / near) * own->busy[PIPE_SHARED];
    note_excess(search, &excess, is_global_load);
}

/* The other side may read as often, in code that is no loop. */
static bool loads_more(const HazardSearch *search)
{
    const Work *own = whole_work(search->own), *other = whole_work(search->other);
    double least = LEAST_RISE_BY_A_PASS * output_ratio(own, other);
    return least > 0 && own->amounts[AMOUNT_LOADED] >= least * other->amounts[AMOUNT_LOADED] &&
           own->amounts[AMOUNT_LOADED_VALUES] >= least * other->amounts[AMOUNT_LOADED_VALUES];
}

static bool has_more_passes(const HazardSearch *search, Rereading *own)
{
    *own = find_rereading(search->arena, search->own);
    uint32_t had = own->count > 1 ? find_rereading(search->arena, search->other).count : 0;
    return had && own->count > had && loads_more(search);
}

static void find(HazardSearch *search)
{
    Rereading rereading;
    if (!has_more_passes(search, &rereading)) {
        find_smaller_tile(search);
        return;
    }
    const Work *whole = whole_work(search->own);
    double share =
        MIN(rereading.bytes / global_bytes(whole), LARGEST_SHARE) / main_body(search->own)->runs;
    note_excess(search,
                &(Work){.busy = {[PIPE_GLOBAL] = share * whole->busy[PIPE_GLOBAL],
                                 [PIPE_WAITING] = share * whole->busy[PIPE_WAITING]}},
                is_global_load);
}

#define WHY_REUSE                                                                                  \
    "A GPU can do many operations in the time that one byte takes to arrive, so a fast kernel "    \
    "uses each byte many times: a block keeps a tile in shared memory, and a thread keeps a part " \
    "of that in registers. With less reuse the same arithmetic waits for more bytes."

static const Wording WORDING = {
    "less-reuse",
    "Less reuse",
    WHY_REUSE,
    "Use larger tiles, so that each block and each thread makes more results from what it loads.",
    "They take more registers and shared memory, and a small problem fills fewer multiprocessors.",
    .fix_for = {[PRODUCER_TRITON] = "Use larger blocks for the two dimensions of the result.",
                [PRODUCER_INDUCTOR] = (INDUCTOR_CHOOSES("the tiles"))}};

static const Wording MORE_PASSES = {
    "less-reuse",
    "More passes over the data",
    "What is read in one loop after another has to come from memory each time, unless a cache "
    "still holds it.",
    "Keep the data in registers or shared memory between the passes, or do their work in one loop.",
    "That needs a bound on the size, or a formula that works in one pass.",
    .fix_for = {
        [PRODUCER_TRITON] = ("Load the whole row as one block if it fits, or do the work of "
                             "the passes in one loop."),
        [PRODUCER_INDUCTOR] = ("Inductor keeps a row in registers only if it knows the length: "
                               "keep that dimension static, with torch._dynamo.mark_static.")}};

static const char *ratio_text(Arena *arena, const Workload *workload, Amount amount)
{
    const Work *work = &main_body(workload)->nested;
    return rough_number(arena, all_operations(work) / work->amounts[amount]);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    Rereading rereading;
    (void)occurrence;
    if (has_more_passes(search, &rereading)) {
        uint32_t had = find_rereading(arena, other->own).count;
        return (Remark){
            .text = arena_format(arena, "%u loops in a row read the same data, which %s reads %s",
                                 rereading.count, search->other_name,
                                 had > 1 ? arena_format(arena, "%u times", had) : "once"),
            .wording = &MORE_PASSES};
    }
    Amount amount = rise_of(search, AMOUNT_LOADED) >= LEAST_RISE ? AMOUNT_LOADED : AMOUNT_SHARED;
    return (Remark){.text = arena_format(
                        arena, "%s does %s operations for each byte of %s memory, against %s in %s",
                        unit_of_work(search->own), ratio_text(arena, search->own, amount),
                        amount == AMOUNT_LOADED ? "global" : "shared",
                        ratio_text(arena, other->own, amount), search->other_name)};
}

const Hazard LESS_REUSE_RULE = {.wording = &WORDING,
                                .flags = COMES_WITH_DEBUG | IS_A_LOSS | IS_PART_OF_COST,
                                .find = find,
                                .describe = describe};

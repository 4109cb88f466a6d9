/* Further copies of functions that other modules of the same input hold already. Only the whole
 * input can tell which those are, so driver/ marks them. */
#include "analyze/causes/claims.h"
#include "analyze/facts/place.h"
#include "support/text.h"

static bool is_marked(const Claims *c, const Part *part, int side)
{
    return only_side(part) == side && facts_of(c->d, part, side)->is_duplicate &&
           facts_of(c->d, part, side)->is_reached;
}

/* By function: the copies, and what only they call. What other code needs would stay without them.
 */
static bool *find_spare(const Claims *c, int side)
{
    const Analysis *analysis = c->d->sides[side];
    uint32_t count = analysis->module.functions.count;
    bool *is_spare = ARENA_NEW(c->scratch, bool, count),
         *is_needed = ARENA_NEW(c->scratch, bool, count);
    FOR_EACH (const Part, part, &c->d->parts) {
        if (is_marked(c, part, side))
            is_spare[part->pair->function[side]] = true;
        else if (is_paired(part) ||
                 (only_side(part) == side && function_of(c->d, part, side)->is_kernel))
            is_needed[part->pair->function[side]] = true;
    }
    spread_reach(analysis, is_spare);
    spread_reach(analysis, is_needed);
    for (uint32_t i = 0; i < count; i++)
        is_spare[i] &= !is_needed[i];
    return is_spare;
}

static void in_module(Claims *c, int side)
{
    const Analysis *analysis = c->d->sides[side];
    if (!analysis->is_one_of_many)
        return;
    const bool *is_spare = find_spare(c, side);
    FOR_EACH (Part, part, &c->d->parts) {
        if (only_side(part) != side || !is_spare[part->pair->function[side]] ||
            !is_unclaimed(c->d, part, side))
            continue;
        claim_function(c, part, side);
        if (!is_marked(c, part, side))
            continue; /* its caller is the news */
        add_reason(
            c, side, "%s has another copy of %s (%s) at %s:%u", side_name(side),
            part_name(c->scratch, c->d, part),
            counted(c->scratch, facts_of(c->d, part, side)->size.bytes, "byte"),
            without_folders(analysis->module.name),
            statement_at(&analysis->module, function_of(c->d, part, side)->statements.first)->line);
    }
}

// clang-format off
static const Wording WORDS = {
    "duplicate-functions", "Repeated code",
    "The same function stands in several modules for one target. Each source file that launches a kernel "
    "template, or includes a static kernel, gets a copy of its own.",
    "Define it in one source file, with a host function that launches it, and call that from the others. "
    "For a template, instantiate that host function there, and declare it extern template elsewhere.",
    "The instances must be listed in one place, and that file takes longer to compile. Copies cost build "
    "time, file size and load time, but not run time.",
    .plain_why = "The same function stands in several modules for one target.",
    .plain_tradeoff = "None at run time: copies cost only compile time, space and load time.",
    .fix_for = {[PRODUCER_TRITON] = "Keep one compiled copy of each kernel.",
                [PRODUCER_NUMBA] = "Keep one compiled copy of each kernel.",
                [PRODUCER_RUST] = "Instantiate the kernel in one crate, and load it from there.",
     [PRODUCER_CUPY] = "Keep one compiled copy of each kernel.",
     [PRODUCER_INDUCTOR] = "Nothing to fix: each graph has its own kernels.",
     [PRODUCER_XLA] = "Nothing to fix: each jitted function has its own kernels."}};
// clang-format on

const Cause DUPLICATE_FUNCTIONS_CAUSE = {.wording = &WORDS,
                                         .confidence = CONFIDENCE_HIGH,
                                         .reason = "holds the same functions in several modules",
                                         .in_module = in_module};

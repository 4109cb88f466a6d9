/* An array or struct that one side keeps in registers, and the other in its frame. */
#include "analyze/causes/claims.h"
#include "analyze/facts/footprint.h"

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->functions[function].tally.count[TRAIT_LOCAL_ACCESS] &&
           !is_frameless(analysis, function);
}

static int64_t count_open_accesses(const Claims *c, int side)
{
    int64_t count = 0;
    FOR_EACH_OPEN (node, c, side)
        count += node_owner(c, side, *node) == OWNER_LOCAL_MEMORY &&
                 address_of(&c->d->sides[side]->module, node_statement(&c->code[side], *node));
    return count;
}

/* A few accesses more to memory that was local anyway are an ordinary edit. */
static void in_function(Claims *c, int side)
{
    int64_t more = surplus(c, side, TRAIT_LOCAL_ACCESS);
    if (more <= 0 || 2 * more < trait_count(c, side ^ 1, TRAIT_LOCAL_ACCESS) ||
        count_open_accesses(c, side) <= count_open_accesses(c, side ^ 1))
        return;
    claim_owner(c, side, OWNER_LOCAL_MEMORY);
    claim_owner(c, side ^ 1, OWNER_LOCAL_MEMORY);
    bool is_real = is_in(c->d->sides[side], c->part->pair->function[side]);
    add_reason(c, side, "%s%s", contrast(c, side, TRAIT_LOCAL_ACCESS, "local loads and stores"),
               is_real ? "" : "; ptxas keeps all of it in registers")
        ->is_gain = is_real;
}

// clang-format off
static const Wording WORDS = {
    "local-memory", "Local memory",
    "An array or struct left the registers, because it is indexed at run time or its address is taken. "
    "Local memory is private to a thread, but as far away as global memory.",
    "Index small arrays only with constants, unrolling the loops over them, and do not pass their addresses to functions that are not inlined.",
    "More registers for each thread, which can mean fewer threads at once. The assembler moves some small arrays back to registers itself; --ptxas shows the stack that remains.",
    .plain_why = "An array left the registers, because it is indexed at run time or its address is taken. Local memory is private to a thread, but as far away as global memory.",
    .fix_for = {
     [PRODUCER_TRITON] = "Look for tl.device_print, and for libdevice routines such as sin and cos, which keep a small array for large arguments.",
     [PRODUCER_NUMBA] = "Index a cuda.local.array or a tuple only with constants, or in loops with constant bounds."}};
// clang-format on

const Cause LOCAL_MEMORY_CAUSE = {.wording = &WORDS,
                                  .confidence = CONFIDENCE_HIGH,
                                  .flags = IS_READ_FROM_SHAPE | MOVES_CODE | MOVES_INDICES,
                                  .in_function = in_function,
                                  .is_in = is_in};

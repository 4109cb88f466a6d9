/* More comparisons of an index that end in a trap, a throw or a panic. facts/bounds.c finds them.
 */
#include "analyze/causes/claims.h"

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->functions[function].owned[OWNER_BOUNDS_CHECK].instructions;
}

/* Returns how many there are, and the first in `first`. */
static int64_t count_checks(const Claims *c, int side, uint32_t *first)
{
    const Code *code = &c->code[side];
    int64_t count = 0;
    for (uint32_t node = code->statement_count; node-- > 0;) {
        if (node_owner(c, side, node) == OWNER_BOUNDS_CHECK && node_form(code, node) &&
            is_jump(node_form(code, node)) &&
            guard_of(code->body.module, node_statement(code, node))) {
            *first = code->first_statement + node;
            count++;
        }
    }
    return count;
}

static void in_function(Claims *c, int side)
{
    if (!is_in(c->d->sides[side], c->part->pair->function[side]))
        return;
    uint32_t first[SIDES] = {0};
    int64_t counts[SIDES] = {count_checks(c, SIDE_A, &first[SIDE_A]),
                             count_checks(c, SIDE_B, &first[SIDE_B])};
    if (counts[side] <= counts[side ^ 1])
        return;
    claim_owner(c, side, OWNER_BOUNDS_CHECK);
    claim_owner(c, side ^ 1, OWNER_BOUNDS_CHECK);
    add_reason(c, side, "bounds checks: %" PRId64 " in A, %" PRId64 " in B, %s", counts[SIDE_A],
               counts[SIDE_B], in_function_at(c, side, first[side]));
}

// clang-format off
static const Wording WORDS = {
    "bounds-checks", "Bounds checking",
    "Each check compares an index and branches to code that traps, throws or panics. That code brings the "
    "language's error reporting with it, and the branch keeps accesses from being merged or moved.",
    "Once the indices are known to be right, put the checks behind a macro, or test the range once before the loop.",
    "A wrong index then reads or writes other memory without a word.",
    .fix_for = {
     [PRODUCER_TRITON] = "Unset TRITON_DEBUG and drop debug=True.",
     [PRODUCER_NUMBA] = "Drop debug=True from @cuda.jit, or the tests that raise. Only with it does a kernel report errors.",
     [PRODUCER_RUST] = "Iterate over the slice, or test the range once and then call get_unchecked.",
     [PRODUCER_JULIA] = "Put @inbounds before the indexing, or start Julia with --check-bounds=no.",
     [PRODUCER_INDUCTOR] = "If the indices are known to be right, set torch._inductor.config.assert_indirect_indexing = False."}};
// clang-format on

const Cause BOUNDS_CHECKS_CAUSE = {.wording = &WORDS,
                                   .confidence = CONFIDENCE_HIGH,
                                   .flags = MOVES_CODE | MAY_BE_MEANT,
                                   .reason = "tests indices that the other trusts",
                                   .in_function = in_function,
                                   .is_in = is_in};

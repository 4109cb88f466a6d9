/* More asserts, each with its test, its arguments and its strings. */
#include "analyze/causes/claims.h"
#include "analyze/causes/messages.h"

static void in_function(Claims *c, int side)
{
    claim_messages(c, side, OWNER_ASSERT, TRAIT_ASSERT, "asserts");
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->functions[function].tally.count[TRAIT_ASSERT];
}

// clang-format off
static const Wording WORDS = {
    "asserts", "Assertion code",
    "Each assert brings a test, a call to __assertfail, and strings for its condition, file and function.",
    "Compile with -DNDEBUG.",
    "A broken assumption no longer stops the kernel with a message.",
    .nvcc = {.add = "-DNDEBUG"}, .clang = {.add = "-DNDEBUG"},
    .plain_why = "Each assertion brings a test, a call that reports its failure, and strings for its condition, file and function.",
    .fix_for = {
     [PRODUCER_LLVM] = "Turn assertions off in the front end (in clang, -DNDEBUG).",
     [PRODUCER_TRITON] = "Unset TRITON_DEBUG and drop debug=True, which turn tl.device_assert on.",
     [PRODUCER_NUMBA] = "Drop debug=True from @cuda.jit.",
     [PRODUCER_RUST] = "Build in release mode, or remove the assertions.",
     [PRODUCER_JULIA] = "Remove the uses of @cuassert.",
     [PRODUCER_CUPY] = "Add \"-DNDEBUG\" to the kernel's options.",
     [PRODUCER_INDUCTOR] = "Inductor checks the indices that it loads from tensors. If they are known to be right, set torch._inductor.config.assert_indirect_indexing = False."}};
// clang-format on

const Cause ASSERTS_CAUSE = {.wording = &WORDS,
                             .confidence = CONFIDENCE_HIGH,
                             .flags = MOVES_CODE | MAY_BE_MEANT,
                             .in_function = in_function,
                             .is_in = is_in};

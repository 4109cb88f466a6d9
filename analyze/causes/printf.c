/* More printf calls, each with its test, its arguments and its strings. */
#include "analyze/causes/claims.h"
#include "analyze/causes/messages.h"

static void in_function(Claims *c, int side)
{
    claim_messages(c, side, OWNER_PRINTF, TRAIT_PRINTF, "printf calls");
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->functions[function].tally.count[TRAIT_PRINTF];
}

// clang-format off
static const Wording WORDS = {
    "printf", "Device printf",
    "Each printf stores its arguments in local memory, widening floats to doubles, and calls vprintf with a format string.",
    "Remove the printf calls, or put them behind a macro.",
    "The trace output goes.",
    .plain_why = "Each print stores its arguments in local memory, widening floats to float64, and makes a call with a format string.",
    .fix_for = {
     [PRODUCER_TRITON] = "Remove the calls to tl.device_print.",
     [PRODUCER_NUMBA] = "Remove the calls to print from the kernel.",
     [PRODUCER_RUST] = "Remove the calls that print.",
     [PRODUCER_JULIA] = "Remove the uses of @cuprintf, @cuprintln and @cushow."}};
// clang-format on

const Cause PRINTF_CAUSE = {.wording = &WORDS,
                            .confidence = CONFIDENCE_HIGH,
                            .flags = MOVES_CODE | MAY_BE_MEANT,
                            .in_function = in_function,
                            .is_in = is_in};

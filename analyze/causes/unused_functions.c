/* Functions of one side that no kernel reaches. */
#include "analyze/causes/claims.h"
#include "support/text.h"

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return !analysis->functions[function].is_reached;
}

/* A build without the optimiser keeps them too, and that is its consequence. */
static void in_module(Claims *c, int side)
{
    FOR_EACH (Part, part, &c->d->parts) {
        if (only_side(part) != side || side == c->d->unoptimised_side ||
            !is_unclaimed(c->d, part, side) ||
            !is_in(c->d->sides[side], part->pair->function[side]))
            continue;
        claim_function(c, part, side);
        add_reason(c, side, "only %s has %s (%s), which no kernel calls", side_name(side),
                   part_name(c->scratch, c->d, part), counted(c->scratch, llabs(c->bytes), "byte"));
    }
}

// clang-format off
static const Wording WORDS = {
    "unused-functions", "Unused code",
    "Functions that no kernel reaches. Separate compilation (-rdc=true) keeps every external function, "
    "and some targets add stubs of the device runtime.",
    "For your own functions, drop -rdc=true if nothing links to this module, or make them static or inline. "
    "Runtime stubs, such as cudaMalloc, come with the toolkit and target, and need no fix.",
    "Other modules can no longer call them, and OptiX callables need -rdc=true or --keep-device-functions. "
    "Unused code costs load time, not run time.",
    .nvcc = {.drop = "-rdc=true"},
    .plain_why = "Functions that no kernel reaches.",
    .plain_tradeoff = "None at run time: unused code costs only load time.",
    .fix_for = {NO_FLAG_FOR_THESE("Give the functions internal linkage, so that the compiler can drop them."),
     [PRODUCER_CUPY] = "Make the functions static or inline, so that the compiler can drop them."}};
// clang-format on

const Cause UNUSED_FUNCTIONS_CAUSE = {.wording = &WORDS,
                                      .confidence = CONFIDENCE_HIGH,
                                      .flags = COMES_FROM_FLAG,
                                      .in_module = in_module,
                                      .is_in = is_in};

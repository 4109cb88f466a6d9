/* Functions in use on one side only, which no function of both sides leads to. */
#include "analyze/causes/claims.h"
#include "support/text.h"

static bool *reached_from_paired(const Claims *c, int side)
{
    bool *reached = ARENA_NEW(c->scratch, bool, c->d->sides[side]->module.functions.count);
    FOR_EACH (const Part, part, &c->d->parts)
        if (is_paired(part))
            reached[part->pair->function[side]] = true;
    spread_reach(c->d->sides[side], reached);
    return reached;
}

static void claim_whole_module(Claims *c, int side)
{
    const Analysis *analysis = c->d->sides[side];
    FOR_EACH (Part, part, &c->d->parts)
        if (part->pair && is_unclaimed(c->d, part, side))
            claim_function(c, part, side);
    claim_statements(c, side,
                     (Range){0, c->d->counts_scope ? analysis->module.statements.count : 0});
    if (c->bytes)
        add_reason(c, side, "only %s has %s (%s, %s)", side_name(side), analysis->module.name,
                   analysis->build.target, counted(c->scratch, c->d->parts.count - 1, "function"));
}

static void in_module(Claims *c, int side)
{
    if (c->d->lone_side == side) {
        claim_whole_module(c, side);
        return;
    }
    const bool *is_shared = reached_from_paired(c, side);
    FOR_EACH (Part, part, &c->d->parts) {
        if (only_side(part) != side || !facts_of(c->d, part, side)->is_reached ||
            is_shared[part->pair->function[side]] || !is_unclaimed(c->d, part, side))
            continue;
        claim_function(c, part, side);
        add_reason(c, side, "only %s has %s (%s)", side_name(side),
                   part_name(c->scratch, c->d, part), counted(c->scratch, llabs(c->bytes), "byte"));
    }
}

// clang-format off
static const char FEWER_VARIANTS[] = "If they are not needed, remove the kernels or instantiate fewer variants.";

static const Wording WORDS = {
    "extra-functions", "Code that only one side has",
    "Kernels or template instances that only one side has, with the functions that only they call.",
    "If they are not needed, remove the kernels, instantiate fewer variants, or drop the -gencode of a whole "
    "extra module. If they are OptiX callables, it is the other side that needs -rdc=true or --keep-device-functions.",
    "A run-time parameter in place of a template argument can make a kernel slower. More kernels cost "
    "build time and load time, but do not slow the others.",
    .plain_why = "Kernels, or specialisations of one, that only one side has, with the functions that only they call.",
    .plain_tradeoff = "A kernel that is specialised less can be slower. More kernels cost compile time, but do not slow the others.",
    .fix_for = {
     [PRODUCER_LLVM] = FEWER_VARIANTS, [PRODUCER_RUST] = FEWER_VARIANTS, [PRODUCER_JULIA] = FEWER_VARIANTS,
     [PRODUCER_TRITON] = "If they are not needed, autotune over fewer configurations, or pass fewer values for each tl.constexpr.",
     [PRODUCER_NUMBA] = "If they are not needed, call the kernel with fewer combinations of types.",
     [PRODUCER_CUPY] = "If they are not needed, call the kernel with fewer combinations of dtypes and dimensions.",
     [PRODUCER_INDUCTOR] = "Inductor fused the operations in another way, or compiled for other shapes. TORCH_LOGS=recompiles,graph_breaks tells of the second, and of split graphs.",
     [PRODUCER_XLA] = "XLA fused the operations in another way, or compiled for other shapes. JAX_LOG_COMPILES=1 shows each compilation."}};
// clang-format on

const Cause EXTRA_FUNCTIONS_CAUSE = {.wording = &WORDS,
                                     .confidence = CONFIDENCE_HIGH,
                                     .flags = MAY_BE_MEANT,
                                     .in_module = in_module};

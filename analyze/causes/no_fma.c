/* Each fma that is gone left a multiplication and an addition with a rounding mode. */
#include "analyze/causes/claims.h"
#include "support/text.h"

static bool lacks_contraction(const Claims *c, int side)
{
    return side_with_setting(c->d, SETTING_FMAD) == (side ^ 1);
}

static bool is_fused_part(const Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    return node_has_trait(c, side, node, TRAIT_FMA) ||
           node_has_trait(c, side, node, TRAIT_FUSABLE) ||
           (form && form->opcode == OP_NEG && form->type.kind == KIND_FLOAT &&
            c->code[side].site[node] == NONE);
}

/* The flag reaches into routines too. */
static void claim_routines(Claims *c, int side)
{
    SiteList sites = sites_on(c, side);
    FOR_EACH (const Site, site, &sites) {
        const Site *other = partner_site(c, side, site);
        if (other && other->routine == site->routine) {
            claim_site(c, side, site);
            claim_site(c, side ^ 1, other);
        }
    }
}

static void in_function(Claims *c, int side)
{
    int64_t lost = -surplus(c, side, TRAIT_FMA), rounded = surplus(c, side, TRAIT_UNFUSABLE),
            allowed = 0;
    if (rounded <= 0 || !(lacks_contraction(c, side) || (lost > 0 && rounded >= lost)))
        return;
    FOR_EACH_OPEN (node, c, side ^ 1) {
        const Match *match = node_match(c, side ^ 1, *node);
        bool is_fma = node_has_trait(c, side ^ 1, *node, TRAIT_FMA);
        if (!is_fused_part(c, side ^ 1, *node) ||
            (match->differences & (DIFFERS_IN_LITERAL | DIFFERS_IN_OPERATION)) ==
                DIFFERS_IN_LITERAL ||
            !(is_fma || lacks_contraction(c, side)))
            continue;
        allowed += 1 + is_fma - (match->partner != NONE);
        claim_node(c, side ^ 1, *node);
    }
    FOR_EACH_OPEN (node, c, side)
        if (node_has_trait(c, side, *node, TRAIT_UNFUSABLE) &&
            node_match(c, side, *node)->partner == NONE && allowed-- > 0)
            claim_node(c, side, *node);
    if (lacks_contraction(c, side) && !c->d->toolchain_differs)
        claim_routines(c, side);
    add_reason(c, side, "fma: %s in A, %s in B; %s",
               with_commas(c->scratch, trait_count(c, SIDE_A, TRAIT_FMA)),
               with_commas(c->scratch, trait_count(c, SIDE_B, TRAIT_FMA)),
               contrast(c, side, TRAIT_UNFUSABLE, "mul and add with a rounding mode"));
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    return analysis->build.settings[SETTING_FMAD].answer == ANSWER_NO &&
           analysis->functions[function].tally.count[TRAIT_UNFUSABLE];
}

// clang-format off
static const Wording WORDS = {
    "no-fma", "Unfused multiply-add",
    "One side multiplies and adds in two instructions with explicit rounding, which the assembler may not fuse. The other has one fma.",
    "Drop --fmad=false, and write a*b+c where the source has __fmul_rn and __fadd_rn.",
    "An fma rounds once, not twice, so results no longer match an unfused CPU build bit for bit.",
    .nvcc = {.drop = "--fmad=false"}, .clang = {.drop = "-ffp-contract=off"},
    .fix_for = {
     [PRODUCER_LLVM] = "Allow contraction (in clang, -ffp-contract=fast).",
     [PRODUCER_TRITON] = "Drop enable_fp_fusion=False.",
     [PRODUCER_NUMBA] = "Allow contraction, or call cuda.fma.",
     [PRODUCER_RUST] = "Allow contraction, or call mul_add.",
     [PRODUCER_JULIA] = "Call muladd or fma, or put @fastmath before the expression.",
     [PRODUCER_CUPY] = "Take the option against fusing out of the kernel's options, and write a*b+c where the code has __fmul_rn and __fadd_rn.",
     [PRODUCER_INDUCTOR] = "Inductor turns fusing off to round as eager mode does: look for torch._inductor.config.emulate_precision_casts."}};
// clang-format on

const Cause NO_FMA_CAUSE = {.wording = &WORDS,
                            .confidence = CONFIDENCE_HIGH,
                            .flags = IS_READ_FROM_SHAPE | MOVES_CODE | COMES_FROM_FLAG,
                            .in_function = in_function,
                            .is_in = is_in};

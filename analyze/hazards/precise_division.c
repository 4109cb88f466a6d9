/* Float division and square roots that are rounded correctly. */
#include "analyze/hazards/rule.h"

enum { ROUNDED_COST = 12, DOUBLE_COST = 48 };

#define ROUNDED (TRAIT_BIT(TRAIT_ROUNDED_DIVISION) | TRAIT_BIT(TRAIT_ROUNDED_SQRT))

static bool divides_doubles(const Form *form)
{
    return is_float(form->type, 64) && (form->opcode == OP_DIV || form->opcode == OP_RCP ||
                                        form->opcode == OP_SQRT || form->opcode == OP_RSQRT);
}

/* A float division that took the place of a double one is an improvement. */
static void find(HazardSearch *search)
{
    note_traits(search, ROUNDED, ROUNDED_COST);
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (divides_doubles(step->form))
            note_doubt(search, step->statement, DOUBLE_COST);
}

#define WHY_IT_IS_SLOW                                                                             \
    "A float div, rcp or sqrt with .rn is one line of PTX, but the assembler expands it to a "     \
    "sequence of instructions."
#define ITS_ERROR                                                                                  \
    "Results may be off by up to 2 ulp, and div.approx gives zero for divisors beyond 2^126."

static const Wording WORDING = {
    "precise-division",
    "Full-precision division",
    WHY_IT_IS_SLOW,
    "Compile with --use_fast_math, or call __fdividef and rsqrtf. In a loop, multiply by a "
    "reciprocal that is computed once.",
    ITS_ERROR,
    .nvcc = {.add = "--use_fast_math"},
    .clang = {.add = "-ffast-math"},
    .fix_for = {
        [PRODUCER_LLVM] =
            "Allow approximate division (in clang, -ffast-math), or call __fdividef and rsqrtf.",
        [PRODUCER_NUMBA] = "Pass fastmath=True to @cuda.jit.",
        [PRODUCER_RUST] =
            "Multiply by a reciprocal computed once, or call the approximate intrinsics.",
        [PRODUCER_JULIA] =
            "Put @fastmath before the expression, or multiply by a reciprocal computed once.",
        [PRODUCER_CUPY] = ("Pass options=(\"--use_fast_math\",) to the kernel. For single calls, "
                           "write __fdividef or rsqrtf in its code."),
        [PRODUCER_INDUCTOR] = "Multiply by torch.rsqrt, or by a reciprocal computed once.",
        [PRODUCER_XLA] = "Multiply by jax.lax.rsqrt, or by a reciprocal computed once.",
        [PRODUCER_TRITON] = ("Divide with / in place of tl.div_rn, use tl.rsqrt or tl.sqrt in "
                             "place of tl.sqrt_rn, or multiply by a reciprocal computed once.")}};

/* Where the kernel has the approximate forms elsewhere, its author knows them. */
static const Wording BESIDE_APPROXIMATIONS = {
    "precise-division",
    "Full-precision division",
    WHY_IT_IS_SLOW,
    "Write these as the kernel's other divisions and roots are written, which are approximate. In "
    "a loop, multiply by a reciprocal that is computed once.",
    ITS_ERROR,
    .fix_for = {[PRODUCER_INDUCTOR] = "Multiply by a reciprocal computed once.",
                [PRODUCER_XLA] = "Multiply by a reciprocal computed once."}};

static bool approximates(const WorkloadStep *step)
{
    Opcode opcode = step->form->opcode;
    return (opcode == OP_DIV || opcode == OP_RSQRT) && step->form->modifiers & MOD_APPROX;
}

/* Triton's words name what to replace, and fast math has words of its own. */
static const Wording *wording_for(const Workload *workload)
{
    const Build *build = &workload->analysis->build;
    return build->producer != PRODUCER_TRITON &&
                   build->settings[SETTING_FTZ].answer != ANSWER_YES &&
                   count_steps(workload, approximates)
               ? &BESIDE_APPROXIMATIONS
               : NULL;
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    bool has_roots = search->own->tally->count[TRAIT_ROUNDED_SQRT],
         has_divisions = search->own->tally->count[TRAIT_ROUNDED_DIVISION];
    const char *noun = !has_roots      ? "full-precision division"
                       : has_divisions ? "full-precision div and sqrt instruction"
                                       : "full-precision square root";
    (void)occurrence;
    return (Remark){.text = contrast_occurrences(search, other, noun),
                    .wording = wording_for(search->own)};
}

const Hazard PRECISE_DIVISION_RULE = {.wording = &WORDING,
                                      .flags = IS_PER_OPERATION,
                                      .traits = ROUNDED,
                                      .find = find,
                                      .describe = describe};

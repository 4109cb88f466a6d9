/* Arithmetic on pairs of 16-bit floats that has become one instruction for each. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

/* At most every other one is an extra, and the assembler pairs some of them up again. */
#define SCALAR_COST 0.25

static bool computes_halves(const Form *form)
{
    return is_float(form->type, 16) &&
           (form->class == CLASS_ARITHMETIC || form->class == CLASS_SPECIAL_FUNCTION);
}

static bool is_packed(const WorkloadStep *step)
{
    return computes_halves(step->form) && step->form->lanes > 1;
}

static bool is_single(const WorkloadStep *step)
{
    return computes_halves(step->form) && step->form->lanes == 1;
}

static void find(HazardSearch *search)
{
    if (count_steps(search->own, is_single) <= count_steps(search->other, is_single) ||
        count_steps(search->own, is_packed) >= count_steps(search->other, is_packed))
        return;
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (is_single(step))
            note_occurrence(search, step->statement, SCALAR_COST);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    (void)occurrence;
    return (Remark){.text = arena_format(
                        arena, "%s on one 16-bit float and %s on a pair, against %s and %s in %s",
                        counted(arena, search->occurrences.count, "instruction"),
                        with_commas(arena, count_steps(search->own, is_packed)),
                        with_commas(arena, count_steps(other->own, is_single)),
                        with_commas(arena, count_steps(other->own, is_packed)),
                        search->other_name)};
}

static const Wording WORDING = {
    "scalar-half",
    "Unpacked half precision",
    "Arithmetic on f16x2 or bf16x2 handles two values in one instruction. On f16 or bf16 it takes "
    "as long for one.",
    "Compute on __half2 or __nv_bfloat162, with __hfma2 and its kin.",
    "The data must be aligned to 4 bytes, and an odd last element needs code of its own.",
    .fix_for = {[PRODUCER_TRITON] = ("Give each thread at least two neighbouring elements: use a "
                                     "larger block or fewer warps."),
                [PRODUCER_NUMBA] = "Compute on pairs of values.",
                [PRODUCER_RUST] = "Compute on pairs of values.",
                [PRODUCER_JULIA] = "Compute on pairs of values."}};

const Hazard SCALAR_HALF_RULE = {
    .wording = &WORDING, .flags = COMES_WITH_DEBUG | IS_A_LOSS, .find = find, .describe = describe};

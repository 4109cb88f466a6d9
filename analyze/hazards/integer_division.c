/* Division and remainder by a value that is known only at run time. */
#include "analyze/hazards/rule.h"

#include "analyze/values/frame.h"
#include "support/hash.h"

/* report/words/measured.inc has 64 bits at a quarter of the speed of 32. */
enum { NARROW_COST = 20, WIDE_COST = 84 };

static bool has_reciprocal(const Value *divisor)
{
    return is_constant(divisor) && divisor->number;
}

/* The assembler multiplies in place of dividing by a constant, and gets the quotient and the
 * remainder of the same two values from one division. */
static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    Map first_of = {0};
    FOR_EACH (const WorkloadStep, step, &own->steps) {
        if (!has_trait(step, TRAIT_INTEGER_DIVISION))
            continue;
        Values inputs =
            input_values(frame_of(own->graph), statement_at(own->module, step->statement));
        if (inputs.count != 2 || has_reciprocal(inputs.items[1]))
            continue;
        uint64_t key = hash_mix(inputs.items[0]->id, inputs.items[1]->id);
        if (*map_at(search->arena, &first_of, key, step->form->opcode) == step->form->opcode)
            note_occurrence(search, step->statement,
                            step->form->type.bits == 64 ? WIDE_COST : NARROW_COST);
    }
}

static uint32_t count_wide(const HazardSearch *search)
{
    uint32_t count = 0;
    FOR_EACH (const Occurrence, occurrence, &search->occurrences)
        count += occurrence->cost == WIDE_COST;
    return count;
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const char *text = contrast_occurrences(search, other, "integer division");
    uint32_t wide = count_wide(search);
    (void)occurrence;
    if (wide && other && other->occurrences.count)
        text = arena_format(search->arena, "%s; %u in 64 bits, against %u", text, wide,
                            count_wide(other));
    else if (wide)
        text = arena_format(search->arena, "%s; %u in 64 bits", text, wide);
    return (Remark){.text = text};
}

static const Wording WORDING = {
    "integer-division",
    "Integer division",
    "The GPU has no integer divider: each div or rem by a value unknown at compile time becomes "
    "dozens of instructions, and four times as many in 64 bits.",
    "Make the divisor a compile-time constant or a power of two, divide in 32 bits, or get row and "
    "column from a two-dimensional grid.",
    .tradeoff = "The kernel serves fewer sizes, or needs an instance for each.",
    .plain_tradeoff = "The kernel serves fewer sizes, and is compiled anew for each.",
    .fix_for = {[PRODUCER_TRITON] = ("Make the divisor a tl.constexpr, keep the division in "
                                     "tl.int32, or get row and column from two axes of the grid."),
                [PRODUCER_NUMBA] = ("Make the divisor a constant of the enclosing function or "
                                    "module, or get row and column from cuda.grid(2)."),
                [PRODUCER_CUPY] =
                    ("CuPy divides to index an array that is not contiguous: pass "
                     "cupy.ascontiguousarray(x). In your own code, make the divisor a constant."),
                [PRODUCER_INDUCTOR] =
                    ("Inductor divides by a size that it does not know: mark the size as static "
                     "with torch._dynamo.mark_static(x, dim), or compile with dynamic=False."),
                [PRODUCER_XLA] = ("Make the divisor a Python int, or a static argument of jax.jit, "
                                  "so that XLA knows it.")}};

const Hazard INTEGER_DIVISION_RULE = {.wording = &WORDING,
                                      .flags = COMES_WITH_DEBUG | IS_PER_OPERATION,
                                      .traits = TRAIT_BIT(TRAIT_INTEGER_DIVISION),
                                      .find = find,
                                      .describe = describe};

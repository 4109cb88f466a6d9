/* Matrix products that have left the tensor cores for ordinary multiply-adds. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

/* With the loads and shuffles that feed it. */
enum { PRODUCT_COST = 3 };

static bool is_on_tensor_cores(const WorkloadStep *step)
{
    return is_matrix_product(step->form);
}

static bool is_plain_product(const WorkloadStep *step)
{
    Opcode opcode = step->form->opcode;
    return opcode == OP_DP4A || opcode == OP_DP2A ||
           (step->form->type.kind == KIND_FLOAT &&
            (opcode == OP_FMA || opcode == OP_MAD || opcode == OP_MUL));
}

static double count_runs(const Workload *workload, bool (*test)(const WorkloadStep *))
{
    double runs = 0;
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        runs += test(step) ? runs_of(workload, step->statement) : 0;
    return runs;
}

/* Fewer mma alone may be a larger shape, or less unrolling. The work must have gone somewhere. */
static void find(HazardSearch *search)
{
    int64_t kept = count_steps(search->own, is_on_tensor_cores),
            had = count_steps(search->other, is_on_tensor_cores);
    if (kept >= had)
        return;
    double more = count_runs(search->own, is_plain_product) -
                  count_runs(search->other, is_plain_product),
           lost = count_runs(search->other, is_on_tensor_cores) -
                  count_runs(search->own, is_on_tensor_cores);
    if (more <= 0 || (kept && (lost <= 0 || more < 8 * lost)))
        return;
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (is_plain_product(step))
            note_occurrence(search, step->statement, PRODUCT_COST);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    (void)occurrence;
    return (Remark){
        .text = arena_format(
            arena, "%s and %s, against %s and %s in %s",
            counted(arena, count_steps(search->own, is_on_tensor_cores), "tensor-core instruction"),
            counted(arena, search->occurrences.count, "ordinary multiplication"),
            with_commas(arena, count_steps(other->own, is_on_tensor_cores)),
            with_commas(arena, count_steps(other->own, is_plain_product)), search->other_name)};
}

static const Wording WORDING = {
    "lost-tensor-cores",
    "Lost tensor cores",
    "A matrix product that ran as mma instructions runs as one fma for each element. One mma does "
    "the work of 32 or more of those.",
    "Keep the operands in a type that the tensor cores take (half, bf16, tf32 or int8), and build "
    "for a target that has the instruction: a check of __CUDA_ARCH__ may have chosen the fallback.",
    "Those types have fewer bits than float, and the tiles must be multiples of the mma's shape.",
    .fix_for = {[PRODUCER_TRITON] =
                    ("Give tl.dot float16 or bfloat16 operands, or input_precision=\"tf32\" for "
                     "float32, and tiles of at least 16 in each dimension."),
                [PRODUCER_NUMBA] = "Call a library for the matrix product.",
                [PRODUCER_INDUCTOR] = ("Use torch.bfloat16 or torch.float16, or allow tf32 with "
                                       "torch.set_float32_matmul_precision(\"high\")."),
                [PRODUCER_XLA] = ("Use bfloat16 or float16 operands, and look at precision= and "
                                  "jax_default_matmul_precision: \"highest\" rules out tf32.")}};

const Hazard LOST_TENSOR_CORES_RULE = {
    .wording = &WORDING, .flags = COMES_WITH_DEBUG | IS_A_LOSS, .find = find, .describe = describe};

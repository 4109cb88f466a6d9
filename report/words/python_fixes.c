#include "report/words/python_fixes.h"

#include "analyze/facts/dialect.h"

#define FOR(producer) (1U << PRODUCER_##producer)
#define FOR_ALL (~0U)

// clang-format off
/* The first row that fits. Without one, Numba and CuPy get the problem's own fix. */
static const struct {
    unsigned producers;
    CheckId check; /* CHECK_COUNT for any */
    const char *fix;
} FIXES[] = {
    {FOR_ALL, CHECK_TARGET_TOO_NEW, "Compile the kernel on, or for, the GPU that must run it."},
    {FOR_ALL, CHECK_NEEDS_TARGET, "Compile for a GPU that has the instruction, or do without the operation or dtype that needs it."},
    {FOR_ALL, CHECK_NEEDS_PTX_VERSION, "Use a release that comes with a newer CUDA."},
    {FOR_ALL, CHECK_DEFINED_TWICE, "Nothing to fix: each of these modules is loaded by itself."},
    {FOR(TRITON), CHECK_RESOURCE_LIMIT, "Use smaller tiles or fewer num_stages."},
    {FOR(INDUCTOR), CHECK_RESOURCE_LIMIT, "Autotuning passes over such a configuration. If no other is left, report it to PyTorch's authors."},
    {FOR(NUMBA), CHECK_RESOURCE_LIMIT, "Pass fewer arguments, make each cuda.shared.array smaller, or give one the shape 0 and pass its bytes at the launch."},
    {FOR(CUPY), CHECK_RESOURCE_LIMIT, "Pass large arguments as arrays. Declare a large shared array as extern __shared__, pass shared_mem, and raise max_dynamic_shared_size_bytes."},
    {FOR(NUMBA), CHECK_UNRESOLVED_CALL, "Pass the file that defines it in the link option of @cuda.jit."},
    {FOR(CUPY), CHECK_UNRESOLVED_CALL, "Define it in the code of the kernel or its module."},
    {FOR(NUMBA), CHECK_MISALIGNED_ACCESS, "View an array only as a dtype that its start and its rows are aligned for."},
    {FOR(NUMBA), CHECK_DEAD_CODE, "If the work is meant to run, store its result in an array that the kernel is given."},
    {FOR(TRITON), CHECK_DEAD_CODE, "If the work is meant to run, write its result with tl.store."},
    {FOR(TRITON), CHECK_DEAD_LOOP, "If the loop is meant to run, write its result with tl.store."},
    {FOR(TRITON), CHECK_COUNT, "Triton writes this code itself. Unless it comes from inline assembly, try another release of Triton, or report it to its authors."},
    {FOR(INDUCTOR), CHECK_COUNT, "Inductor writes this code itself. Try another release of PyTorch, or report it to its authors."},
    {FOR(XLA), CHECK_COUNT, "XLA writes this code itself. Try another release of JAX, or report it to its authors."},
};
// clang-format on

const char *python_problem_fix(Arena *arena, const Problem *problem, Producer producer)
{
    for (size_t i = 0; i < COUNT_OF(FIXES); i++)
        if (FIXES[i].producers >> producer & 1 &&
            (FIXES[i].check == problem->id || FIXES[i].check == CHECK_COUNT))
            return FIXES[i].fix;
    return in_dialect(arena, producer, problem->fix);
}

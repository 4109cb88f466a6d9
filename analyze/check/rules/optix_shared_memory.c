/* Shared memory in an OptiX program. */
#include "analyze/check/checker.h"

/* By variable, since `.shared` on an instruction may only test a generic pointer. */
static bool uses_shared_memory(const Checker *checker, const Statement *instruction)
{
    const Module *module = checker->module;
    FOR_EACH_OPERAND (operand, module, instruction)
        if (operand->kind == OPERAND_VARIABLE &&
            variable_form(module, &module->variables.items[operand->id])->space == SPACE_SHARED)
            return true;
    return false;
}

static void check_shared_memory(Checker *checker, uint32_t function)
{
    forbid_in_optix(checker, function, uses_shared_memory, "uses shared memory");
}

const Check OPTIX_SHARED_MEMORY_CHECK = {
    .wording =
        {
            .id = "optix-shared-memory",
            .title = "Shared memory in an OptiX program",
            .why = "OptiX may move a ray to another thread or multiprocessor at any time, so a "
                   "program "
                   "has no block to share memory with. The OptiX 7 guide does not allow it.",
            .fix =
                "Keep the data in local variables, the payload or global memory, or move this step "
                "into an ordinary CUDA kernel.",
            .tradeoff = "Global memory is slower, and a separate kernel is one more launch.",
        },
    .in_function = check_shared_memory,
};

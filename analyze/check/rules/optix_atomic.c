/* Atomics in a legacy OptiX program, which hold on one GPU only. */
#include "analyze/check/checker.h"

static bool is_atomic(const Checker *checker, const Statement *instruction)
{
    return form_of(checker->module, instruction)->class == CLASS_ATOMIC;
}

static void check_atomics(Checker *checker, uint32_t function)
{
    if (checker->result.optix != OPTIX_LEGACY)
        return;
    CheckFinding atomics = find_instructions(checker, function, is_atomic);
    if (atomics.first)
        add_problem(checker, SEVERITY_NOTE, atomics,
                    "%s works on one GPU, but not on an output buffer that several GPUs write.",
                    describe_finding(checker, atomics));
}

const Check OPTIX_ATOMIC_CHECK = {
    .wording =
        {
            .id = "optix-atomic",
            .title = "An atomic in a legacy OptiX program",
            .why = "Atomics work in legacy OptiX on one GPU. They do not work on an output buffer "
                   "that several GPUs write.",
            .fix = "Use one GPU, or let each launch index write its own element and add them up "
                   "afterwards.",
            .tradeoff = "The other GPUs stay idle, or the buffer is larger.",
        },
    .in_function = check_atomics,
};

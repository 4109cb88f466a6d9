/* What relies on a thread's neighbours, which OptiX 7 may change at any time. */
#include "analyze/check/checker.h"

static bool is_warp_operation(const Checker *checker, const Statement *instruction)
{
    const Form *form = form_of(checker->module, instruction);
    return form->opcode == OP_SHFL || form->opcode == OP_MEMBAR || form->opcode == OP_FENCE ||
           (form->opcode == OP_BAR && has_modifier(form, "warp"));
}

static void check_warp_operations(Checker *checker, uint32_t function)
{
    if (!checker->runs_in_optix[function])
        return;
    CheckFinding finding = find_instructions(checker, function, is_warp_operation);
    if (finding.first)
        add_problem(checker, SEVERITY_WARNING, finding,
                    "%s relies on other threads, and OptiX does not promise that it works.",
                    describe_finding(checker, finding));
}

const Check OPTIX_WARP_CHECK = {
    .wording =
        {
            .id = "optix-warp",
            .title = "A shuffle, warp barrier or fence in an OptiX program",
            .why =
                "A thread's neighbours may change while an OptiX program runs. Votes are allowed. "
                "Shuffles have worked for some users and failed for others, and the OptiX 7 guide "
                "supports neither warp-wide synchronisation nor memory fences.",
            .fix = "Combine the results of different rays with atomics, or in a CUDA kernel "
                   "afterwards.",
            .tradeoff = "There are more atomics, or one more launch.",
        },
    .in_function = check_warp_operations,
};

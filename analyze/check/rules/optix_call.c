/* Calls that legacy OptiX accepts, and may then run wrongly. */
#include "analyze/check/checker.h"

#include "analyze/facts/symbols.h"

/* Intrinsics have no body here, and a callable program is called through a register.
 * The user cannot inline the helpers of libdevice, so there is no advice to give on them. */
static bool calls_own_function(const Checker *checker, const Statement *instruction)
{
    const Operand *callee = call_target(checker->module, instruction);
    return callee && has_body(checker->module, callee) &&
           checker->analysis->functions[callee->id].serves == NO_ROUTINE;
}

static void check_calls(Checker *checker, uint32_t function)
{
    if (checker->result.optix != OPTIX_LEGACY)
        return;
    CheckFinding calls = find_instructions(checker, function, calls_own_function);
    if (!calls.first)
        return;
    Arena *arena = checker->scratch;
    const char *others =
        calls.count > 1 ? arena_format(arena, " (the first of %u such calls here)", calls.count)
                        : "";
    add_problem(checker, SEVERITY_WARNING, calls,
                "The call to %s was not inlined%s. Early releases of OptiX did not support that, "
                "and could give wrong results with no error.",
                demangle(arena, callee_name(checker->module, calls.first)), others);
}

const Check OPTIX_CALL_CHECK = {
    .wording =
        {
            .id = "optix-call",
            .title = "A call that was not inlined, in a legacy OptiX program",
            .why =
                "Early releases of OptiX did not support calls to ordinary functions, and could "
                "give wrong results with no error. Calling an RT_CALLABLE_PROGRAM by its own name "
                "is such a call.",
            .fix = "Mark the function __forceinline__, or make it a callable program and call it "
                   "through its variable.",
            .tradeoff = "Inlining copies the body into each caller.",
        },
    .in_function = check_calls,
};

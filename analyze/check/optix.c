#include "analyze/check/optix.h"

#include "analyze/check/checker.h"
#include "analyze/check/releases.h"
#include "support/text.h"

bool is_optix_program_name(const char *name)
{
    static const char *const PREFIXES[] = {
        "__raygen__", "__intersection__", "__anyhit__",          "__closesthit__",
        "__miss__",   "__exception__",    "__direct_callable__", "__continuation_callable__",
    };
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (starts_with(name, PREFIXES[i]))
            return true;
    return false;
}

static bool is_optix_program(const Module *module, const Function *function)
{
    return function->has_body && is_optix_program_name(name_text(module, function->name));
}

/* An intrinsic has no body. A function that has one is the user's, whatever its name. */
OptixApi optix_api_called(const Module *module, const Statement *statement)
{
    const Operand *callee = call_target(module, statement);
    if (!callee || has_body(module, callee))
        return OPTIX_NONE;
    const char *name = callee_name(module, statement);
    if (starts_with(name, "_optix_"))
        return OPTIX_MODERN;
    return starts_with(name, "_rt_") ? OPTIX_LEGACY : OPTIX_NONE;
}

OptixApi detect_optix(const Module *module)
{
    FOR_EACH (const Function, function, &module->functions)
        if (is_optix_program(module, function))
            return OPTIX_MODERN;
    FOR_EACH (const Variable, variable, &module->variables)
        if (variable->function == NONE &&
            strstr(name_text(module, variable->name), "rti_internal_"))
            return OPTIX_LEGACY;
    OptixApi api = OPTIX_NONE;
    for (uint32_t i = 0; i < module->statements.count && !api; i++)
        api = optix_api_called(module, statement_at(module, i));
    return api;
}

OptixApi optix_api_of(const char *version)
{
    return is_older(version, "7") ? OPTIX_LEGACY : OPTIX_MODERN;
}

const char *optix_api_name(OptixApi api)
{
    static const char *const NAMES[] = {[OPTIX_LEGACY] = "legacy", [OPTIX_MODERN] = "7+"};
    return NAMES[api];
}

bool *mark_optix_code(Arena *arena, const Analysis *analysis)
{
    const Module *module = &analysis->module;
    bool *is_marked = ARENA_NEW(arena, bool, module->functions.count);
    for (uint32_t i = 0; i < module->functions.count; i++)
        is_marked[i] = is_optix_program(module, &module->functions.items[i]);
    spread_reach(analysis, is_marked);
    return is_marked;
}

/* Only the OptiX 7 guide is known to forbid these, and only in the code that OptiX runs. */
void forbid_in_optix(Checker *checker, uint32_t function, InstructionTest *test, const char *what)
{
    if (!checker->result.optix)
        return;
    CheckFinding finding = find_instructions(checker, function, test);
    if (!finding.first)
        return;
    bool is_certain = checker->runs_in_optix[function];
    const char *doubt = checker->result.optix == OPTIX_LEGACY
                            ? " Older releases may refuse it too."
                            : " No OptiX program in this module uses the function.";
    add_problem(checker, is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, finding,
                "%s %s, which OptiX 7 does not allow in a program.%s",
                describe_finding(checker, finding), what, is_certain ? "" : doubt);
}

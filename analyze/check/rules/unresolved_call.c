/* Calls to functions that the module does not define. They need a link, which may well follow. */
#include "analyze/check/checker.h"

#include "analyze/facts/symbols.h"
#include "support/text.h"

#include <ctype.h>

/* The driver, the device runtime or OptiX supplies these. */
static bool is_supplied(const char *name)
{
    static const char *const PREFIXES[] = {"_optix_", "_rt_", "_rti_", "__cuda",
                                           "__nv_aligned_device_malloc"};
    static const char *const BEFORE_CAPITAL[] = {"cuda", "cnp"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (starts_with(name, PREFIXES[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(BEFORE_CAPITAL); i++)
        if (starts_with(name, BEFORE_CAPITAL[i]) &&
            isupper((unsigned char)name[strlen(BEFORE_CAPITAL[i])]))
            return true;
    return is_one_of(name, "vprintf vfprintf malloc free __assertfail __profile");
}

static bool is_alias(const Module *module, const Operand *callee)
{
    return callee->kind == OPERAND_FUNCTION && module->functions.items[callee->id].aliasee != NONE;
}

static Name missing_callee(const Module *module, const Statement *statement)
{
    const Operand *callee = call_target(module, statement);
    bool is_direct = callee && (callee->kind == OPERAND_FUNCTION || callee->kind == OPERAND_SYMBOL);
    return is_direct && !has_body(module, callee) && !is_alias(module, callee)
               ? operand_name(module, callee)
               : NONE;
}

static void report(Checker *checker, CheckFinding calls, const char *name)
{
    bool is_declared = call_target(checker->module, calls.first)->kind == OPERAND_FUNCTION;
    Problem *problem =
        add_problem(checker, SEVERITY_WARNING, calls,
                    is_declared ? "Nothing here defines %s, so the module loads only after linking."
                                : "Nothing here declares or defines %s, so ptxas refuses the call.",
                    demangle(checker->scratch, name));
    if (is_declared)
        problem->missing = arena_string(checker->arena, name);
    if (starts_with(name, "__nv_"))
        problem->fix =
            "Link libdevice (nvvm/libdevice/libdevice.10.bc) into the LLVM module before "
            "PTX is written. No library of PTX or machine code has its routines.";
}

static void check_calls(Checker *checker)
{
    const Module *module = checker->module;
    CheckFinding *calls = ARENA_NEW(checker->scratch, CheckFinding, module->names.entries.count);
    FOR_EACH (const uint32_t, function, &checker->functions)
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[*function]) {
            Name callee = missing_callee(module, statement);
            if (callee != NONE)
                add_to_finding(&calls[callee], *function, statement);
        }
    for (Name name = 0; name < module->names.entries.count; name++)
        if (calls[name].first && !is_supplied(name_text(module, name)))
            report(checker, calls[name], name_text(module, name));
}

const Check UNRESOLVED_CALL_CHECK = {
    .wording =
        {
            .id = "unresolved-call",
            .title = "A call to a function that nothing defines",
            .why = "A module that only declares a function cannot be loaded by itself: the driver "
                   "fails with \"Unresolved extern function\". The functions of the CUDA runtime "
                   "and the intrinsics of OptiX are supplied for it.",
            .fix = "Define the function in this file, or link the file that has it: compile both "
                   "with -rdc=true, and join them with nvcc, nvJitLink or cuLinkAddData.",
            .tradeoff =
                "A call into another file cannot be inlined, except by link-time optimisation.",
        },
    .in_module = check_calls,
    .needs_whole_module = true,
};

/* Functions and variables that the module uses and does not define. A link may well follow. */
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

/* Dynamic shared memory is .extern too, and so may be the launch parameters that OptiX fills in. */
static bool is_missing_variable(const Checker *checker, const Operand *operand)
{
    const Module *module = checker->module;
    const Form *form = variable_form(module, &module->variables.items[operand->id]);
    return form->modifiers & MOD_EXTERN &&
           (form->space == SPACE_GLOBAL || (form->space == SPACE_CONST && !checker->result.optix));
}

static bool is_missing(const Checker *checker, const Statement *instruction, const Operand *operand)
{
    const Module *module = checker->module;
    if (operand->kind == OPERAND_VARIABLE)
        return is_missing_variable(checker, operand);
    if (operand->kind == OPERAND_FUNCTION)
        return !has_body(module, operand) && !is_alias(module, operand);
    return operand->kind == OPERAND_SYMBOL && operand == call_target(module, instruction);
}

static void report(Checker *checker, CheckFinding calls, Name symbol)
{
    const char *name = name_text(checker->module, symbol);
    const Operand *callee = call_target(checker->module, calls.first);
    bool is_declared = !callee || callee->kind != OPERAND_SYMBOL || callee->id != symbol;
    Problem *problem =
        add_problem(checker, SEVERITY_WARNING, calls,
                    is_declared ? "Nothing here defines %s, so the module works only after linking."
                                : "Nothing here declares or defines %s, so ptxas refuses the call.",
                    demangle(checker->scratch, name));
    if (is_declared)
        problem->missing = arena_string(checker->arena, name);
    if (starts_with(name, "__nv_"))
        problem->fix =
            "Link libdevice (nvvm/libdevice/libdevice.10.bc) into the LLVM module before "
            "PTX is written. No library of PTX or machine code has its routines.";
}

static void note_uses(const Checker *checker, uint32_t function, CheckFinding *uses)
{
    const Module *module = checker->module;
    FOR_EACH_STATEMENT (statement, module, &module->functions.items[function])
        FOR_EACH_OPERAND (operand, module, statement)
            if (is_instruction(statement) && is_missing(checker, statement, operand))
                add_to_finding(&uses[operand_name(module, operand)], function, statement);
}

static void check_uses(Checker *checker)
{
    const Module *module = checker->module;
    CheckFinding *uses = ARENA_NEW(checker->scratch, CheckFinding, module->names.entries.count);
    FOR_EACH (const uint32_t, function, &checker->functions)
        note_uses(checker, *function, uses);
    for (Name name = 0; name < module->names.entries.count; name++)
        if (uses[name].first && !is_supplied(name_text(module, name)))
            report(checker, uses[name], name);
}

const Check UNRESOLVED_CALL_CHECK = {
    .wording =
        {
            .id = "unresolved-call",
            .title = "A function or variable that nothing defines",
            .why = "A module that only declares a function cannot be loaded by itself: the driver "
                   "fails with \"Unresolved extern function\". The functions of the CUDA runtime "
                   "and the intrinsics of OptiX are supplied for it.",
            .fix = "Define it in this file, or link the file that has it: compile both "
                   "with -rdc=true, and join them with nvcc, nvJitLink or cuLinkAddData.",
            .tradeoff =
                "A call into another file cannot be inlined, except by link-time optimisation.",
        },
    .in_module = check_uses,
    .needs_whole_module = true,
};

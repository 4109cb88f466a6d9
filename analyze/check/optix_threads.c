/* What OptiX programs may not do because their threads form no lasting blocks or warps. */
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

static bool is_block_barrier(const Checker *checker, const Statement *instruction)
{
    const Form *form = form_of(checker->module, instruction);
    return (form->opcode == OP_BAR || form->opcode == OP_BARRIER) && !has_modifier(form, "warp");
}

static bool is_warp_operation(const Checker *checker, const Statement *instruction)
{
    const Form *form = form_of(checker->module, instruction);
    return form->opcode == OP_SHFL || form->opcode == OP_MEMBAR || form->opcode == OP_FENCE ||
           (form->opcode == OP_BAR && has_modifier(form, "warp"));
}

/* Only the OptiX 7 guide is known to forbid these, and only in the code that OptiX runs. */
static void forbid(Checker *checker, CheckId id, uint32_t function, InstructionTest *test,
                   const char *what)
{
    if (!checker->result.optix)
        return;
    Finding finding = find_instructions(checker, function, test);
    if (!finding.first)
        return;
    bool is_certain = checker->runs_in_optix[function];
    const char *doubt = checker->result.optix == OPTIX_LEGACY
                            ? " Older releases may refuse it too."
                            : " No OptiX program in this module uses the function.";
    add_problem(checker, id, is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, finding,
                arena_format(checker->arena, "%s %s, which OptiX 7 does not allow in a program.%s",
                             describe_finding(checker, finding), what, is_certain ? "" : doubt));
}

void check_optix_shared_memory(Checker *checker, uint32_t function)
{
    forbid(checker, CHECK_OPTIX_SHARED_MEMORY, function, uses_shared_memory, "uses shared memory");
}

void check_optix_barrier(Checker *checker, uint32_t function)
{
    forbid(checker, CHECK_OPTIX_BARRIER, function, is_block_barrier, "is a barrier");
}

void check_optix_warp(Checker *checker, uint32_t function)
{
    if (!checker->runs_in_optix[function])
        return;
    Finding finding = find_instructions(checker, function, is_warp_operation);
    if (finding.first)
        add_problem(checker, CHECK_OPTIX_WARP, SEVERITY_WARNING, finding,
                    arena_format(checker->arena,
                                 "%s relies on other threads, and OptiX does not promise that it "
                                 "works.",
                                 describe_finding(checker, finding)));
}

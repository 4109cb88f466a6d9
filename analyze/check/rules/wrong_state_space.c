/* An access that names one state space, at the address of a variable in another. */
#include "analyze/check/checker.h"

#include "analyze/values/alias.h"

static const char *const SPACE_NAMES[SPACE_COUNT] = {
    [SPACE_PARAM] = "param", [SPACE_LOCAL] = "local",   [SPACE_SHARED] = "shared",
    [SPACE_CONST] = "const", [SPACE_GLOBAL] = "global",
};

static Space space_of(const Module *module, const Operand *variable)
{
    return variable_form(module, &module->variables.items[variable->id])->space;
}

/* What stands in the brackets of a plain access, or what a `cvta` makes generic. */
static const Operand *address_in(const Module *module, const Statement *statement)
{
    if (!is_instruction(statement))
        return NULL;
    const Form *form = form_of(module, statement);
    if (form->opcode == OP_CVTA)
        return has_modifier(form, "to") ? NULL : operand_at(module, statement, 1);
    if (form->opcode != OP_LD && form->opcode != OP_LDU && form->opcode != OP_ST &&
        form->opcode != OP_ATOM && form->opcode != OP_RED)
        return NULL;
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand->kind == OPERAND_ADDRESS)
            return operand->id ? operand + 1 : NULL;
    return NULL;
}

/* ptxas makes the name of a global, shared or local variable generic by itself. */
static bool names_wrong_variable(const Checker *checker, const Statement *instruction)
{
    const Operand *address = address_in(checker->module, instruction);
    if (!address || address->kind != OPERAND_VARIABLE)
        return false;
    Space named = form_of(checker->module, instruction)->space;
    Space actual = space_of(checker->module, address);
    return SPACE_NAMES[actual] &&
           (named == SPACE_GENERIC ? actual == SPACE_CONST || actual == SPACE_PARAM
                                   : SPACE_NAMES[named] && named != actual);
}

/* A global address is a generic one too, and that of a parameter may be a local one. */
static const Value *wrong_variable_behind(const Graph *graph, const Statement *instruction)
{
    const Operand *address = address_in(graph->module, instruction);
    if (!address || address->kind != OPERAND_REGISTER)
        return NULL;
    const Value *variable = address_base(address_value(frame_of(graph), address));
    if (!variable || !is_symbol(variable, SYMBOL_VARIABLE))
        return NULL;
    Space named = form_of(graph->module, instruction)->space;
    Space actual = variable->space;
    bool fits = named == actual || (named == SPACE_GENERIC && actual == SPACE_GLOBAL);
    return fits || actual == SPACE_PARAM || !SPACE_NAMES[actual] ? NULL : variable;
}

static void report(Checker *checker, Severity severity, CheckFinding finding, const Value *variable)
{
    const Module *module = checker->module;
    const char *space = SPACE_NAMES[variable->space];
    Problem *problem = add_problem(
        checker, severity, finding, "%s uses the address of %s, which is in .%s memory.%s",
        describe_finding(checker, finding), variable->name, space,
        severity == SEVERITY_ERROR ? ""
                                   : " ptxas takes that, but the address means nothing there.");
    problem->fix =
        form_of(module, finding.first)->space == SPACE_GENERIC
            ? arena_format(
                  checker->arena,
                  "Write .%s on the instruction, or make the address generic with cvta.%s.", space,
                  space)
            : arena_format(checker->arena, "Write .%s on the instruction.", space);
}

static void check_state_spaces(Checker *checker, uint32_t function)
{
    const Module *module = checker->module;
    const Graph *graph = graph_of(&checker->analysis->graphs, function);
    CheckFinding direct = find_instructions(checker, function, names_wrong_variable),
                 indirect = {0};
    if (direct.first)
        report(checker, SEVERITY_ERROR, direct,
               address_base(address_value(frame_of(graph), address_in(module, direct.first))));
    FOR_EACH_STATEMENT (statement, module, graph->function)
        if (wrong_variable_behind(graph, statement))
            add_to_finding(&indirect, function, statement);
    if (indirect.first)
        report(checker, SEVERITY_WARNING, indirect, wrong_variable_behind(graph, indirect.first));
}

const Check WRONG_STATE_SPACE_CHECK = {
    .wording =
        {
            .id = "wrong-state-space",
            .title = "An access to the wrong state space",
            .why = "Global, shared, local and constant memory each number their addresses by "
                   "themselves. ld.global of a shared variable is refused. With the address in a "
                   "register it assembles, and then reads other memory or faults.",
            .fix = "Name the variable's own space on the instruction, or convert the address with "
                   "cvta and name none.",
            .tradeoff = "A generic access can be a little slower.",
        },
    .in_function = check_state_spaces,
};

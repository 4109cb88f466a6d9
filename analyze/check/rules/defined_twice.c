/* Symbols that two modules of one link both define. Each module lists what it exports, and
 * linking.c compares the lists. */
#include "analyze/check/checker.h"

/* A linker keeps one of several weak or common definitions. OptiX finds a program through its
 * module, and any constant may be the launch parameters, which each module declares. */
static bool may_repeat(const Checker *checker, const Form *form, const char *name)
{
    return !has_modifier(form, "visible") ||
           (checker->result.optix && (form->space == SPACE_CONST || is_optix_program_name(name)));
}

static void add_export(Checker *checker, Name name, const Form *form, uint32_t statement)
{
    const Statement *definition = statement_at(checker->module, statement);
    const char *text = name_text(checker->module, name);
    if (!(form->modifiers & MOD_EXPORTED))
        return;
    ExportedSymbol export = {.name = arena_string(checker->arena, text), .line = definition->line};
    if (!may_repeat(checker, form, text))
        export.code = quote_statement(checker->arena, checker->module, definition);
    ARRAY_PUSH(checker->arena, &checker->result.exports, export);
}

static void list_exports(Checker *checker)
{
    const Module *module = checker->module;
    FOR_EACH (const Function, function, &module->functions)
        if (function->has_body || function->aliasee != NONE)
            add_export(checker, function->name, &module->forms.items[function->form],
                       function->statements.first);
    FOR_EACH (const Variable, variable, &module->variables) {
        const Form *form = variable_form(module, variable);
        if (variable->function == NONE && form->space != SPACE_PARAM)
            add_export(checker, variable->name, form, variable->statement);
    }
}

const Check DEFINED_TWICE_CHECK = {
    .wording =
        {
            .id = "defined-twice",
            .title = "A symbol that two modules define",
            .why = "The modules of an OptiX pipeline, like those compiled with -rdc=true, are "
                   "linked into one program, in which a visible name may have one definition. A "
                   "function or variable that a header defines gets one in each file that "
                   "includes it.",
            .fix = "Mark a function in a header inline or static. Define a variable in one file, "
                   "and declare it extern in the others. If the modules are never linked together, "
                   "check them apart.",
            .tradeoff = "Each module has its own copy of what is static.",
        },
    .in_module = list_exports,
};

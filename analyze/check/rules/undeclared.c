/* Registers, variables and labels that nothing declares where they are used. */
#include "analyze/check/checker.h"

#include "analyze/check/availability.h"
#include "support/text.h"

#include <ctype.h>

enum { MOST_DIGITS = 9 };

typedef enum { NOT_JUDGED, KNOWN, UNKNOWN } NameStatus;

typedef struct {
    Checker *checker;
    uint8_t *standings; /* by Name */
    uint32_t *copies;   /* by Name: the N of a `t<N>` whose members the parser leaves as symbols */
} NameSearch;

static uint32_t *find_numbered_variables(Arena *arena, const Module *module)
{
    uint32_t *copies = ARENA_NEW(arena, uint32_t, module->names.entries.count);
    FOR_EACH (const Variable, variable, &module->variables) {
        const char *name = name_text(module, variable->name);
        bool is_resolved = variable_form(module, variable)->space == SPACE_REG &&
                           !isdigit((unsigned char)name[strlen(name) - 1]);
        if (variable->copies != NONE && !is_resolved)
            copies[variable->name] = MAX(copies[variable->name], variable->copies);
    }
    return copies;
}

static bool is_numbered_variable(const NameSearch *search, const char *name)
{
    size_t end = strcspn(name, ".");
    for (size_t at = end;
         at > 1 && end - at < MOST_DIGITS && isdigit((unsigned char)name[at - 1]);) {
        Name stem = names_find(&search->checker->module->names, name, --at);
        if (stem != NONE && strtoull(name + at, NULL, 10) < search->copies[stem])
            return true;
    }
    return false;
}

/* A special register of a later PTX version would not look like the compiler's %r12. */
static bool is_built_in(const Checker *checker, const char *name)
{
    bool may_be_new = is_beyond_table(checker->module->version) && *name == '%' &&
                      strspn(name + 1, "abcdefghijklmnopqrstuvwxyz_") > strlen("rd");
    return equals(name, "_") || equals(name, "WARP_SZ") || may_be_new ||
           needs_of_special_register(checker->scratch, name).count;
}

static bool is_undeclared(const NameSearch *search, const Operand *operand)
{
    if (operand->kind != OPERAND_SYMBOL)
        return false;
    const char *name = name_text(search->checker->module, operand->id);
    uint8_t *standing = &search->standings[operand->id];
    if (*standing == NOT_JUDGED)
        *standing = is_built_in(search->checker, name) || is_numbered_variable(search, name)
                        ? KNOWN
                        : UNKNOWN;
    return *standing == UNKNOWN;
}

static bool lists_labels(const Module *module, const Statement *statement)
{
    return statement->kind == STATEMENT_DIRECTIVE &&
           equals(form_of(module, statement)->text, ".branchtargets");
}

/* A callee is the business of unresolved-call. An unknown opcode may take words as operands. */
static const char *undeclared_in(const NameSearch *search, const Statement *statement)
{
    const Module *module = search->checker->module;
    bool is_known = is_instruction(statement) && form_of(module, statement)->opcode != OP_UNKNOWN;
    if (!is_known && !lists_labels(module, statement))
        return NULL;
    const Operand *callee = call_target(module, statement);
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand != callee && is_undeclared(search, operand))
            return name_text(module, operand->id);
    return NULL;
}

/* The `%r<20>` that a name such as %r20 lies past the end of. */
static const Variable *outgrown_declaration(const Module *module, uint32_t function,
                                            const char *name)
{
    FOR_EACH_INDEX (i, module->functions.items[function].variables) {
        const Variable *variable = &module->variables.items[i];
        const char *stem = name_text(module, variable->name);
        if (variable->copies != NONE && starts_with(name, stem) &&
            isdigit((unsigned char)name[strlen(stem)]) &&
            strtoull(name + strlen(stem), NULL, 10) >= variable->copies)
            return variable;
    }
    return NULL;
}

static const char *others_like(const Checker *checker, CheckFinding uses)
{
    return uses.count == 1 ? ""
                           : arena_format(checker->scratch, " The function has %s like it.",
                                          counted(checker->scratch, uses.count - 1, "more line"));
}

static void report_name(const NameSearch *search, CheckFinding uses)
{
    Checker *checker = search->checker;
    const char *name = undeclared_in(search, uses.first);
    Problem *problem = add_problem(checker, SEVERITY_ERROR, uses, "%s is not declared.%s", name,
                                   others_like(checker, uses));
    const Variable *outgrown = outgrown_declaration(checker->module, uses.function, name);
    if (!outgrown || !outgrown->copies)
        return;
    const char *stem = name_text(checker->module, outgrown->name);
    problem->fix = arena_format(checker->arena, "Raise the count in %s<%u>, which ends at %s%u.",
                                stem, outgrown->copies, stem, outgrown->copies - 1);
}

static void report_label(const NameSearch *search, CheckFinding uses)
{
    Checker *checker = search->checker;
    add_problem(checker, SEVERITY_ERROR, uses,
                "The branch goes to %s, but no such label is in scope.%s",
                undeclared_in(search, uses.first), others_like(checker, uses))
        ->fix = "Add the label. One inside braces cannot be reached from outside them.";
}

static bool lacks_label(const NameSearch *search, const Statement *statement)
{
    const Module *module = search->checker->module;
    if (lists_labels(module, statement))
        return true;
    const Operand *guard = guard_of(module, statement);
    return has_opcode(module, statement, OP_BRA) && !(guard && is_undeclared(search, guard));
}

static void check_declarations(Checker *checker)
{
    const Module *module = checker->module;
    NameSearch search = {checker, ARENA_NEW(checker->scratch, uint8_t, module->names.entries.count),
                         find_numbered_variables(checker->scratch, module)};
    FOR_EACH (const uint32_t, function, &checker->functions) {
        CheckFinding names = {0}, labels = {0};
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[*function])
            if (undeclared_in(&search, statement))
                add_to_finding(lacks_label(&search, statement) ? &labels : &names, *function,
                               statement);
        if (names.first)
            report_name(&search, names);
        if (labels.first)
            report_label(&search, labels);
    }
}

const Check UNDECLARED_CHECK = {
    .wording =
        {
            .id = "undeclared",
            .title = "A register, variable or label that nothing declares",
            .why = "Each name must be declared in its function or module, and a name declared "
                   "inside braces ends with them. %r<20> declares %r0 to %r19. The compiler copies "
                   "inline assembly into the PTX without reading it, so only the assembler finds "
                   "the mistake.",
            .fix = "Declare it before its use, or mend its spelling. In inline assembly, pass C "
                   "variables as operands (%0), not by name.",
            .tradeoff = "None.",
        },
    .in_module = check_declarations,
    .needs_whole_module = true,
};

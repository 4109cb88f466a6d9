#include "analyze/check/checker.h"

#include "analyze/facts/symbols.h"
#include "parser/print.h"
#include "support/hash.h"
#include "support/text.h"

static const Check *const CHECKS[CHECK_COUNT] = {
#define CHECK(name) &name##_CHECK,
#include "analyze/check/checks.def"
#undef CHECK
};

const Wording *check_wording(CheckId id)
{
    return &CHECKS[id]->wording;
}

void add_to_finding(CheckFinding *finding, uint32_t function, const Statement *statement)
{
    if (!finding->first)
        *finding = (CheckFinding){.first = statement, .function = function};
    finding->count++;
}

CheckFinding find_instructions(const Checker *checker, uint32_t function, InstructionTest *test)
{
    CheckFinding finding = {0};
    FOR_EACH_STATEMENT (statement, checker->module, &checker->module->functions.items[function])
        if (is_instruction(statement) && test(checker, statement))
            add_to_finding(&finding, function, statement);
    return finding;
}

CheckFinding find_header(const Checker *checker, const char *directive)
{
    const Module *module = checker->module;
    FOR_EACH (const Statement, statement, &module->statements)
        if (statement->kind == STATEMENT_HEADER &&
            equals(form_of(module, statement)->text, directive))
            return (CheckFinding){statement, NONE, 1};
    return (CheckFinding){statement_at(module, 0), NONE, 1};
}

const char *and_more(const Checker *checker, const char *name, CheckFinding finding)
{
    if (finding.count == 1)
        return name;
    return arena_format(checker->scratch, "%s (and %s more)", name,
                        with_commas(checker->scratch, finding.count - 1));
}

const char *describe_finding(const Checker *checker, CheckFinding finding)
{
    return and_more(checker, form_of(checker->module, finding.first)->text, finding);
}

static const char *function_name(const Module *module, uint32_t function)
{
    return name_text(module, module->functions.items[function].name);
}

const char *quote_statement(Arena *arena, const Module *module, const Statement *statement)
{
    enum { LONGEST_QUOTE = 400 };
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    print_statement(&(Printer){.out = &text, .module = module}, statement);
    const char *quoted = text.length > LONGEST_QUOTE
                             ? cut_to(arena, text_string(&text), LONGEST_QUOTE)
                             : arena_string(arena, text_string(&text));
    arena_free(&scratch);
    return quoted;
}

Problem new_problem(Arena *arena, const Analysis *analysis, CheckId check, CheckFinding finding)
{
    const Module *module = &analysis->module;
    Problem problem = {.id = check,
                       .line = finding.first->line,
                       .statement = statement_index(module, finding.first),
                       .code = quote_statement(arena, module, finding.first),
                       .fix = fix_for(check_wording(check), analysis->build.producer),
                       .fix_flags = fix_flags_for(check_wording(check), analysis->build.producer)};
    if (finding.function != NONE)
        problem.function =
            arena_string(arena, demangle(arena, function_name(module, finding.function)));
    return problem;
}

Problem *add_problem(Checker *checker, Severity severity, CheckFinding finding, const char *format,
                     ...)
{
    Arena *arena = checker->arena;
    Problem problem = new_problem(arena, checker->analysis, checker->check, finding);
    va_list arguments;
    va_start(arguments, format);
    problem.severity = severity;
    problem.message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(arena, &checker->result.problems, problem);
    return ARRAY_LAST(&checker->result.problems);
}

static Indices select_functions(Arena *arena, const Module *module, const char *pattern)
{
    Indices selected = {0};
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].has_body &&
            (!pattern || name_matches(function_name(module, i), pattern)))
            ARRAY_PUSH(arena, &selected, i);
    return selected;
}

static void run_check(Checker *checker, const Check *check)
{
    if (check->needs_whole_module && checker->module->is_fragment)
        return;
    if (check->in_module)
        check->in_module(checker);
    else
        FOR_EACH (const uint32_t, function, &checker->functions)
            check->in_function(checker, *function);
}

static int compare_by_gravity(const void *left, const void *right)
{
    const Problem *a = left, *b = right;
    if (a->severity != b->severity)
        return COMPARE(a->severity, b->severity);
    if (a->line != b->line)
        return COMPARE(a->line, b->line);
    return a->id != b->id ? COMPARE(a->id, b->id) : strcmp(a->message, b->message);
}

void sort_problems(CheckedModule *module)
{
    ARRAY_SORT(&module->problems, compare_by_gravity);
}

static const char *first_unknown_opcode(Arena *arena, const Module *module)
{
    FOR_EACH (const Statement, statement, &module->statements)
        if (has_opcode(module, statement, OP_UNKNOWN))
            return arena_string(arena, opcode_name(arena, form_of(module, statement)));
    return NULL;
}

static CheckedModule describe_module(const Checker *checker)
{
    const Module *module = checker->module;
    const char *optix = checker->settings->optix;
    return (CheckedModule){
        .name = arena_string(checker->arena, module->name),
        .ptx_version = arena_string(checker->arena, module->version),
        .target = arena_string(checker->arena, module->target),
        .is_fragment = module->is_fragment,
        .is_embedded = !checker->input->is_plain_text,
        .is_relocatable = checker->verdict->is_relocatable,
        .assembler = checker->verdict->outcome,
        .assembler_reason = checker->verdict->reason,
        .unknown_opcode = checker->verdict->outcome < ASSEMBLER_ACCEPTED
                              ? first_unknown_opcode(checker->arena, module)
                              : NULL,
        .producer = checker->analysis->build.producer,
        .oldest = find_release(module->version),
        .optix = checker->own_optix || !optix ? checker->own_optix : optix_api_of(optix),
        .functions_checked = checker->functions.count,
    };
}

static uint64_t hash_kernels(const Module *module)
{
    uint64_t hash = 0;
    FOR_EACH (const Function, function, &module->functions)
        if (function->has_body && function->is_kernel)
            hash += hash_string(name_text(module, function->name));
    return hash;
}

CheckedModule check_module(Arena *arena, const Input *input, const Analysis *analysis,
                           const AssemblerVerdict *verdict, const CheckSettings *settings)
{
    const Module *module = &analysis->module;
    Arena scratch = {0};
    Checker checker = {.arena = arena,
                       .scratch = &scratch,
                       .input = input,
                       .analysis = analysis,
                       .module = module,
                       .settings = settings,
                       .verdict = verdict,
                       .functions = select_functions(&scratch, module, settings->request.function),
                       .searches =
                           ARENA_NEW(&scratch, const WitnessSearch *, module->functions.count),
                       .own_optix = detect_optix(module),
                       .runs_in_optix = mark_optix_code(&scratch, analysis)};
    checker.result = describe_module(&checker);
    checker.result.kernels = hash_kernels(module);
    for (checker.check = 0; checker.check < CHECK_COUNT; checker.check++)
        run_check(&checker, CHECKS[checker.check]);
    sort_problems(&checker.result);
    arena_free(&scratch);
    return checker.result;
}

uint32_t count_problems(const CheckedModules *modules, Severity severity)
{
    uint32_t count = 0;
    FOR_EACH (const CheckedModule, module, modules)
        FOR_EACH (const Problem, problem, &module->problems)
            count += problem->severity == severity;
    return count;
}

const char *severity_name(Severity severity)
{
    static const char *const NAMES[SEVERITY_COUNT] = {"error", "warning", "note"};
    return NAMES[severity];
}

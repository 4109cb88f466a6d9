#include "report/views/check_report.h"

#include "report/format/document.h"
#include "report/format/page.h"
#include "report/views/fix_report.h"
#include "report/views/html_parts.h"
#include "report/views/problem_report.h"
#include "support/names.h"

/* The module that asks most of a toolkit and a driver. */
static const CheckedModule *newest_module(const CheckedModules *modules)
{
    const CheckedModule *newest = modules->items;
    FOR_EACH (const CheckedModule, module, modules)
        if (is_older(newest->ptx_version, module->ptx_version))
            newest = module;
    return newest;
}

static const struct {
    const char *key, *words;
} OUTCOMES[] = {
    [ASSEMBLER_NOT_RUN] = {"not-run", "did not run"},
    [ASSEMBLER_UNDECIDED] = {"undecided", "gave no verdict"},
    [ASSEMBLER_ACCEPTED] = {"accepted", "gave only part of a verdict"},
    [ASSEMBLER_REFUSED] = {"refused", "gave only part of a verdict"},
};

/* One note for each reason, with the modules that it holds for unless it holds for all. */
static Strings notes_with_assembler(Arena *arena, const CheckResult *result)
{
    const CheckedModules *modules = &result->modules;
    Strings notes = {0};
    Names told = {0};
    ARRAY_APPEND(arena, &notes, &result->notes);
    FOR_EACH (const CheckedModule, module, modules)
        if (module->unknown_opcode)
            add_new_string(
                arena, &notes,
                arena_format(
                    arena,
                    "ptxdiff does not know the instruction %s, which may be misspelt or new.",
                    module->unknown_opcode));
    FOR_EACH (const CheckedModule, module, modules) {
        const char *reason = module->assembler_reason;
        if (!reason || !names_include(arena, &told, reason))
            continue;
        Strings names = {0};
        FOR_EACH (const CheckedModule, other, modules)
            if (other->assembler_reason && equals(other->assembler_reason, reason))
                ARRAY_PUSH(arena, &names, other->name);
        bool is_all = names.count == modules->count;
        ARRAY_PUSH(arena, &notes,
                   arena_format(arena, "ptxas %s%s%s. %s", OUTCOMES[module->assembler].words,
                                is_all ? "" : " on ",
                                is_all ? "" : first_and_others(arena, &names, "module"), reason));
    }
    return notes;
}

static const char *summary(Arena *arena, const Strings *paths, const CheckResult *result)
{
    const CheckedModules *modules = &result->modules;
    Text counts = {.arena = arena};
    bool is_partial = result->has_unchecked_files;
    FOR_EACH (const CheckedModule, module, modules)
        is_partial |= module->assembler == ASSEMBLER_UNDECIDED || module->unknown_opcode;
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        uint32_t count = count_problems(modules, severity);
        if (count) {
            text_separate(&counts, ", ");
            text_add(&counts, counted(arena, count, severity_name(severity)));
        }
    }
    return arena_format(arena, "%s: %s%s.", first_and_others(arena, paths, "path"),
                        counts.length ? text_string(&counts) : "no problems found",
                        is_partial && !counts.length ? ", but not all could be checked" : "");
}

static void put_problem(DocNode *problems, const CheckedModule *module, const Problem *problem,
                        bool names_module)
{
    DocNode *map = put_map(problems, NULL);
    put_string(map, "id", check_wording(problem->id)->id);
    put_string(map, "severity", severity_name(problem->severity));
    if (names_module)
        put_string(map, "module", module->name);
    if (problem->other_modules)
        put_integer(map, "other_modules", problem->other_modules);
    put_integer(map, "line", problem->line);
    put_string(map, "function", problem->function);
    put_string(map, "message", problem->message);
    put_witness(map, problem);
    put_fix(map, problem_fix(map->arena, problem, module->producer));
}

static void put_module(DocNode *modules, const CheckedModule *module)
{
    DocNode *map = put_map(modules, NULL);
    put_string(map, "name", module->name);
    put_string(map, "ptx_version", module->ptx_version);
    put_string(map, "target", module->target);
    put_string(map, "optix", optix_api_name(module->optix));
    put_string(map, "assembler", OUTCOMES[module->assembler].key);
    if (module->oldest_optix)
        put_string(map, "oldest_optix", module->oldest_optix);
}

static DocNode *check_document(Arena *arena, const Strings *paths, bool names_modules,
                               const CheckResult *result, const Strings *notes)
{
    const CheckedModules *modules = &result->modules;
    DocNode *document = document_new(arena);
    put_string(document, "path", paths->items[0]);
    if (paths->count > 1)
        put_strings(document, "paths", paths);
    put_string(document, "summary", summary(arena, paths, result));
    if (notes->count)
        put_strings(document, "notes", notes);
    DocNode *problems = put_list(document, "problems");
    FOR_EACH (const CheckedModule, module, modules)
        FOR_EACH (const Problem, problem, &module->problems)
            put_problem(problems, module, problem, names_modules);
    const Release *oldest = newest_module(modules)->oldest;
    put_string(document, "oldest_toolkit", oldest ? oldest->toolkit : NULL);
    put_string(document, "oldest_driver", oldest ? oldest->driver : NULL);
    DocNode *list = put_list(document, "modules");
    FOR_EACH (const CheckedModule, module, modules)
        put_module(list, module);
    return document;
}

static const char *who_reads(Arena *arena, const CheckedModules *modules)
{
    const CheckedModule *module = newest_module(modules);
    if (module->is_fragment)
        return "A fragment names no target: --target checks its instructions against a GPU. What "
               "it leaves undeclared or unused is not reported.";
    const Release *oldest = module->oldest;
    Text text = {.arena = arena};
    text_format(&text, "%s needs PTX %s.",
                modules->items[0].file == ARRAY_LAST(modules)->file ? "The file" : module->name,
                module->ptx_version);
    if (!oldest)
        text_add(&text, " ptxdiff does not know which toolkit and driver brought that version.");
    if (oldest && oldest->toolkit)
        text_format(&text, " The oldest toolkit that reads it is CUDA %s.", oldest->toolkit);
    if (oldest && oldest->driver)
        text_format(&text, " The oldest driver branch is %s.", oldest->driver);
    text_add(&text, " An older one may fail with nothing but a syntax error.");
    if (module->oldest_optix)
        text_format(&text, " Its intrinsics need OptiX %s or later.", module->oldest_optix);
    return text_string(&text);
}

static void page_problem(Output *out, const CheckedModule *module, const Problem *problem)
{
    Text text = {.arena = out->arena};
    if (problem->function)
        text_format(&text, "In %s: ", problem->function);
    text_add(&text, problem->message);
    if (problem->other_modules)
        text_format(&text, " Likewise in %s.",
                    counted(out->arena, problem->other_modules, "other module"));
    if (out->format == FORMAT_HTML) {
        html_problem(out, module, problem, text_string(&text));
        return;
    }
    page_heading(out,
                 arena_format(out->arena, "%s:%u: %s: %s", module->name, problem->line,
                              severity_name(problem->severity), check_wording(problem->id)->id));
    page_paragraph(out, NULL, text_string(&text));
    page_fix(out, problem_fix(out->arena, problem, module->producer));
}

void write_check(Output *out, const Strings *paths, bool is_folder, const CheckResult *result)
{
    const CheckedModules *modules = &result->modules;
    Strings notes = notes_with_assembler(out->arena, result);
    if (wants_document(out)) {
        bool names_modules = is_folder || paths->count > 1 || modules->count > 1;
        write_document(out, check_document(out->arena, paths, names_modules, result, &notes));
        return;
    }
    page_heading(out, summary(out->arena, paths, result));
    page_list(out, &notes);
    page_paragraph(out, NULL, who_reads(out->arena, modules));
    FOR_EACH (const CheckedModule, module, modules)
        FOR_EACH (const Problem, problem, &module->problems)
            page_problem(out, module, problem);
}

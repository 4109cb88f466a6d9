/* Instructions that the module's own .target or .version does not have. */
#include "analyze/check/checker.h"

#include "analyze/check/requirements.h"

typedef void Judge(Checker *checker, Finding uses, Requirement needs);

/* Judges each distinct mnemonic once, at its first use. */
static void judge_forms(Checker *checker, Judge *judge)
{
    const Module *module = checker->module;
    Arena scratch = {0};
    Finding *uses = ARENA_NEW(&scratch, Finding, module->forms.count);
    FOR_EACH (const uint32_t, function, &checker->functions)
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[*function]) {
            if (!is_instruction(statement))
                continue;
            if (!uses[statement->id].first)
                uses[statement->id].function = *function;
            add_to_finding(&uses[statement->id], statement);
        }
    for (uint32_t i = 0; i < module->forms.count; i++)
        if (uses[i].first)
            judge(checker, uses[i], requirement_of(&module->forms.items[i], module->version));
    arena_free(&scratch);
}

static void report_dropped(Checker *checker, Finding uses, Requirement needs)
{
    const char *message =
        arena_format(checker->arena, "%s does not exist on %s, the file's .target.",
                     describe_finding(checker, uses), checker->module->target);
    add_problem(checker, CHECK_NEEDS_TARGET, SEVERITY_ERROR, uses, message)->fix =
        needs.lowest.suffix
            ? arena_format(checker->arena, "Compile this code with -arch=compute_%ua only.",
                           needs.lowest.number)
            : "Use the form that ends in _sync in CUDA, and has .sync in PTX.";
}

static void report_too_old(Checker *checker, Finding uses, Target lowest)
{
    Arena *arena = checker->arena;
    const char *name = arena_format(arena, "%u%s", lowest.number, lowest.suffix ? "a" : "");
    const char *message = arena_format(arena, "%s needs sm_%s%s, but the file's .target is %s.",
                                       describe_finding(checker, uses), name,
                                       lowest.suffix ? "" : " or later", checker->module->target);
    add_problem(checker, CHECK_NEEDS_TARGET, SEVERITY_ERROR, uses, message)->fix =
        arena_format(arena, "Compile with -arch=sm_%s, the lowest that has it.", name);
}

static void judge_target(Checker *checker, Finding uses, Requirement needs)
{
    Target target = parse_target(checker->module->target);
    if (!target.number || is_met_by(needs, target))
        return;
    if (needs.highest && target.number > needs.highest)
        report_dropped(checker, uses, needs);
    else
        report_too_old(checker, uses, needs.lowest);
}

static void require_version(Checker *checker, Finding where, const char *what, const char *version)
{
    if (!version || !is_older(checker->module->version, version))
        return;
    Arena *arena = checker->arena;
    const char *message = arena_format(arena, "%s needs PTX %s, but the file's .version is %s.",
                                       what, version, checker->module->version);
    add_problem(checker, CHECK_NEEDS_PTX_VERSION, SEVERITY_ERROR, where, message)->fix =
        arena_format(arena, "Compile with CUDA %s or later, or write .version %s in your own PTX.",
                     find_release(version)->toolkit, version);
}

static void judge_version(Checker *checker, Finding uses, Requirement needs)
{
    require_version(checker, uses, describe_finding(checker, uses), needs.version);
}

void check_needed_target(Checker *checker)
{
    judge_forms(checker, judge_target);
}

void check_needed_version(Checker *checker)
{
    const char *target = checker->module->target;
    require_version(checker, find_header(checker, ".target"), target,
                    first_version_with(parse_target(target)));
    judge_forms(checker, judge_version);
}

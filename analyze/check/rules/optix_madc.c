/* madc.hi, which OptiX could not read before 3.6.3, by the routine that brought it. */
#include "analyze/causes/causes.h"
#include "analyze/check/checker.h"

#define FIRST_FIXED "3.6.3"

static const char *way_round(Arena *arena, Routine routine)
{
    if (routine == NO_ROUTINE)
        return "Write the carry out with mul.hi, add and a comparison";
    if (!is_double_routine(routine))
        return "Compile with --use_fast_math";
    /* The double routines share one helper, and it is credited to only one of them. */
    return arena_format(arena,
                        "Call %s on a float, likewise for any other sin, cos or tan, and compile "
                        "with --use_fast_math",
                        routine_name(other_precision(routine)));
}

static const char *origin(Arena *arena, Routine routine)
{
    if (routine == NO_ROUTINE)
        return "the module's own code";
    return arena_format(arena, "%s %s", is_double_routine(routine) ? "double" : "full-precision",
                        routine_name(routine));
}

static void report(Checker *checker, CheckFinding finding, Routine routine)
{
    Arena *arena = checker->arena;
    Problem *problem =
        add_problem(checker, checker->settings->optix ? SEVERITY_ERROR : SEVERITY_WARNING, finding,
                    "%s comes from %s. OptiX before " FIRST_FIXED
                    " rejects it with \"defs/uses not defined for PTX instruction\".",
                    describe_finding(checker, finding), origin(arena, routine));
    problem->fix = arena_format(arena, "%s, or move to OptiX " FIRST_FIXED " or later.",
                                way_round(arena, routine));
    if (routine != NO_ROUTINE && !is_double_routine(routine))
        problem->fix_flags =
            fix_flags_for(cause_wording(CAUSE_PRECISE_MATH), checker->result.producer);
}

static void check_madc(Checker *checker, uint32_t function)
{
    const Module *module = checker->module;
    const char *version = checker->settings->optix;
    if (checker->result.optix != OPTIX_LEGACY || (version && !is_older(version, FIRST_FIXED)))
        return;
    CheckFinding by_routine[NO_ROUTINE + 1] = {0};
    FOR_EACH_STATEMENT (statement, module, &module->functions.items[function])
        if (has_opcode(module, statement, OP_MADC) &&
            form_of(module, statement)->modifiers & MOD_HI) {
            uint32_t index = statement_index(module, statement);
            add_to_finding(&by_routine[routine_behind(checker->analysis, function, index)],
                           function, statement);
        }
    for (unsigned routine = 0; routine <= NO_ROUTINE; routine++)
        if (by_routine[routine].first)
            report(checker, by_routine[routine], (Routine)routine);
}

const Check OPTIX_MADC_CHECK = {
    .wording =
        {
            .id = "optix-madc",
            .title = "madc.hi in a module for an old OptiX",
            .why = "OptiX before 3.6.3 rejects madc.hi with \"defs/uses not defined for PTX "
                   "instruction\". Hardly anyone writes it: it comes with double sin, cos and tan, "
                   "even under fast math, and up to CUDA 10.2 with full-precision sinf and cosf.",
            .fix = "Call the float routine and compile with --use_fast_math, or move to OptiX "
                   "3.6.3 or "
                   "later.",
            .tradeoff = "Fast float trigonometry is less accurate, above all for large angles.",
        },
    .in_function = check_madc,
};

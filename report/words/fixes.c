#include "report/words/fixes.h"

#include "report/words/advice.h"
#include "report/words/math_fixes.h"
#include "report/words/python_fixes.h"
#include "support/text.h"

#define FIRST_TO_DROP_UNUSED "5.0" /* the PTX of CUDA 8 */

static Fix fit_assert_fix(Arena *arena, Fix general, const Profile *profile)
{
    (void)arena;
    if (!has_flags(general.flags) || profile->build.has_cpp_asserts)
        return general;
    return (Fix){.text =
                     "Turn assertions off in the compiler that wrote the file, or remove them."};
}

static bool has_own_unused_function(const Profile *profile)
{
    FOR_EACH (const FunctionProfile, function, &profile->functions)
        if (!function->is_reached && !starts_with(function->name, "cuda"))
            return true;
    return false;
}

/* -rdc=true is only one of the reasons why they are kept. */
static Fix fit_unused_fix(Arena *arena, Fix general, const Profile *profile)
{
    (void)arena;
    const Build *build = &profile->build;
    if (!has_flags(general.flags))
        return general;
    if (!has_own_unused_function(profile))
        return (Fix){.text = "Nothing to fix: these stubs of the device runtime come with the "
                             "toolkit and target."};
    if (build->settings[SETTING_DEBUG].answer == ANSWER_YES)
        return (Fix){.text = "Drop -G, which keeps unused functions, and -rdc=true if nothing "
                             "links to this module.",
                     .flags = cause_wording(CAUSE_DEBUG_BUILD)->nvcc};
    if (build->ptx_version && find_release(build->ptx_version) &&
        is_older(build->ptx_version, FIRST_TO_DROP_UNUSED))
        return (Fix){.text = "Make the functions static or __forceinline__: a toolkit this old "
                             "keeps every external one."};
    return general;
}

/* The fixes that depend on more than the producer. */
static const struct {
    const char *id;
    Fix (*fit)(Arena *arena, Fix general, const Profile *profile);
} FITTED[] = {
    {"asserts", fit_assert_fix},
    {"unused-functions", fit_unused_fix},
    {"precise-math", fit_routine_fix},
    {"precise-division", fit_division_fix},
};

Fix general_fix(Arena *arena, const Wording *wording, Producer producer)
{
    FixFlags flags = fix_flags_for(wording, producer);
    return (Fix){fix_for(wording, producer), flags, build_tool_lines(arena, flags, producer),
                 producer};
}

Fix fix_for_file(Arena *arena, const Wording *wording, const Profile *profile)
{
    Fix fix = general_fix(arena, wording, profile->build.producer);
    for (size_t i = 0; i < COUNT_OF(FITTED); i++) {
        if (equals(FITTED[i].id, wording->id)) {
            fix = FITTED[i].fit(arena, fix, profile);
            fix.producer = profile->build.producer;
            fix.tools = build_tool_lines(arena, fix.flags, profile->build.producer);
        }
    }
    return fix;
}

Fix problem_fix(Arena *arena, const Problem *problem, Producer producer)
{
    if (is_python(producer))
        return (Fix){.text = python_problem_fix(arena, problem, producer), .producer = producer};
    return (Fix){problem->fix, problem->fix_flags,
                 problem->fix_target.number
                     ? target_tool_lines(arena, problem->fix_target, producer)
                     : build_tool_lines(arena, problem->fix_flags, producer),
                 producer};
}

static Fix for_side(Arena *arena, const Comparison *comparison, int side, Fix fix)
{
    fix.text = arena_format(arena, "For %s: %s", side_label(comparison, side), fix.text);
    return fix;
}

static bool has_other_routines(const Comparison *comparison)
{
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        if (comparison->profiles[SIDE_A].routines[routine].sites !=
            comparison->profiles[SIDE_B].routines[routine].sites)
            return true;
    return false;
}

const Wording *closest_wording(const Comparison *comparison, CauseId cause)
{
    int side = side_with_cause(&comparison->causes[cause]);
    if (cause == CAUSE_PRECISE_MATH && !has_other_routines(comparison))
        return &PRECISE_MATH_WITHOUT_ROUTINES;
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows)
        if (row->side == side && hazard_wording(row->id) == cause_wording(cause))
            return row->wording;
    return cause_wording(cause);
}

static const Fix AS_INTENDED = {.text = "None: the edited lines ask for this."};

Fix cause_fix(Arena *arena, const Comparison *comparison, CauseId cause)
{
    if (comparison->causes[cause].is_intended)
        return AS_INTENDED;
    int side = side_with_cause(&comparison->causes[cause]);
    const Profile *profile = &comparison->profiles[side];
    Fix fix = fix_for_file(arena, closest_wording(comparison, cause), profile);
    if (cause_is(cause, BLAMES_NO_SIDE))
        return fix;
    /* The other side lacks the flag too, and asks for its approximations one by one. */
    if (cause == CAUSE_PRECISE_MATH && has_nvcc_flags(&profile->build) && has_flags(fix.flags) &&
        has_nvcc_flags(&comparison->profiles[side ^ 1].build) &&
        comparison->profiles[side ^ 1].build.settings[SETTING_FAST_MATH].answer == ANSWER_NO)
        fix.text =
            arena_format(arena,
                         "Call the intrinsics (%s) as %s does, or replace "
                         "them all with --use_fast_math.",
                         has_other_routines(comparison) ? "__sinf for sinf" : "__fdividef, rsqrtf",
                         side_label(comparison, side ^ 1));
    return for_side(arena, comparison, side, fix);
}

static const Profile *profile_with(const Comparison *comparison, CauseId cause)
{
    return &comparison->profiles[side_with_cause(&comparison->causes[cause])];
}

const char *cause_why(const Comparison *comparison, CauseId cause)
{
    return why_for(closest_wording(comparison, cause),
                   profile_with(comparison, cause)->build.producer);
}

const char *brief_tradeoff(const Comparison *comparison, CauseId cause)
{
    return tradeoff_of(closest_wording(comparison, cause),
                       profile_with(comparison, cause)->build.producer);
}

const char *cause_tradeoff(Arena *arena, const Comparison *comparison, CauseId cause)
{
    if (closest_wording(comparison, cause) != cause_wording(cause))
        return brief_tradeoff(comparison, cause);
    return tradeoff_for(arena, cause, profile_with(comparison, cause));
}

Fix hazard_fix(Arena *arena, const Comparison *comparison, const HazardRow *row)
{
    if (row->evidence->items->is_intended)
        return AS_INTENDED;
    return for_side(arena, comparison, row->side,
                    fix_for_file(arena, row->wording, &comparison->profiles[row->side]));
}

#include "report/words/math_fixes.h"

#include "analyze/compare/forecast.h"
#include "support/text.h"

bool needs_intrinsic(const Build *build, Routine routine)
{
    return is_always_replaced(routine) && !fast_math_replaces(build, routine);
}

static bool has_replaceable_routine(const Profile *profile)
{
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        if (profile->routines[routine].sites && fast_math_replaces(&profile->build, routine))
            return true;
    return false;
}

/* __fdiv_rn stays exact under any flag, so a few exact divisions among approximate ones say that
 * the flag is there. clang's sqrt is approximate either way, and says nothing. */
static bool divides_exactly(const Profile *profile)
{
    const uint32_t *count = profile->tally.count;
    return count[TRAIT_ROUNDED_DIVISION] + count[TRAIT_FULL_DIVISION] + count[TRAIT_ROUNDED_SQRT] >
           count[TRAIT_APPROXIMATE_DIVISION];
}

bool would_gain_from_fast_math(const Profile *profile)
{
    if (profile->build.settings[SETTING_FAST_MATH].answer == ANSWER_YES)
        return false;
    return profile->build.producer != PRODUCER_LLVM || has_replaceable_routine(profile) ||
           divides_exactly(profile);
}

/* "__expf for expf, __powf for powf" */
static const char *list_intrinsics(Arena *arena, const Profile *profile)
{
    Text list = {.arena = arena};
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        if (profile->routines[routine].sites && needs_intrinsic(&profile->build, routine)) {
            text_separate(&list, ", ");
            text_format(&list, "__%s for %s", routine_name(routine), routine_name(routine));
        }
    }
    return text_string(&list);
}

Fix fit_routine_fix(Arena *arena, Fix general, const Profile *profile)
{
    if (is_tile_language(profile->build.producer) || is_generator(profile->build.producer))
        return general;
    const char *intrinsics = list_intrinsics(arena, profile);
    bool flag_helps = would_gain_from_fast_math(profile);
    if (*intrinsics && flag_helps)
        return (Fix){.text = arena_format(arena,
                                          "In clang, compile with -ffast-math. For what it "
                                          "leaves, write %s.",
                                          intrinsics),
                     .flags = general.flags};
    if (*intrinsics)
        return (Fix){
            .text = arena_format(arena, "Write %s: no flag of clang replaces them.", intrinsics)};
    if (flag_helps)
        return general;
    return (Fix){.text = "No flag replaces what is left. Call the approximate intrinsics in its "
                         "place, or use a compiler and target that have them."};
}

Fix fit_division_fix(Arena *arena, Fix general, const Profile *profile)
{
    if (profile->build.producer == PRODUCER_NUMBA && !would_gain_from_fast_math(profile))
        return (Fix){.text = "fastmath seems to be on. Multiply by a reciprocal computed once."};
    if (!has_flags(general.flags))
        return general;
    if (!would_gain_from_fast_math(profile))
        return (Fix){.text = "Call __fdividef and rsqrtf. Fast math seems to be on, and leaves "
                             "__fdiv_rn, __frcp_rn and __fsqrt_rn exact."};
    /* Fast math with only such intrinsics gives the same PTX as --ftz=true without them. */
    if (profile->build.settings[SETTING_FTZ].answer == ANSWER_YES &&
        !has_replaceable_routine(profile))
        general.text = arena_format(arena,
                                    "%s If fast math is on already, look for __fdiv_rn, "
                                    "__frcp_rn and __fsqrt_rn, which it leaves exact.",
                                    general.text);
    return general;
}

#include "report/words/advice.h"

#include "analyze/compare/forecast.h"
#include "analyze/facts/symbols.h"
#include "report/words/math_fixes.h"
#include "report/words/measured.h"
#include "support/text.h"

static bool is_replaced(const Profile *profile, Routine routine)
{
    return fast_math_replaces(&profile->build, routine);
}

static bool is_double(const Profile *profile, Routine routine)
{
    (void)profile;
    return is_double_routine(routine);
}

static bool has_only_intrinsic(const Profile *profile, Routine routine)
{
    return needs_intrinsic(&profile->build, routine);
}

static bool is_left_in_float(const Profile *profile, Routine routine)
{
    return !is_double_routine(routine) && !is_replaced(profile, routine) &&
           !has_only_intrinsic(profile, routine);
}

typedef bool RoutineTest(const Profile *, Routine);

static const char *list_routines(Arena *arena, const Profile *profile, RoutineTest *wanted)
{
    Text list = {.arena = arena};
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        if (profile->routines[routine].sites && wanted(profile, routine)) {
            text_separate(&list, ", ");
            text_format(&list, "%s %s", with_commas(arena, profile->routines[routine].sites),
                        routine_name(routine));
        }
    }
    return text_string(&list);
}

static const char *largest_routine(const Profile *profile, RoutineTest *wanted)
{
    const char *name = NULL;
    int64_t most = 0;
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        if (profile->routines[routine].size.bytes > most && wanted(profile, routine)) {
            most = profile->routines[routine].size.bytes;
            name = routine_name(routine);
        }
    }
    return name;
}

const char *with_measurements(Arena *arena, const char *tradeoff, const char *operation)
{
    const char *speed = operation ? measured_speed(arena, operation) : NULL;
    const char *error = operation ? measured_error(arena, operation) : NULL;
    return speed && error ? arena_format(arena, "%s %s %s", tradeoff, speed, error) : tradeoff;
}

const char *tradeoff_for(Arena *arena, CauseId cause, const Profile *profile)
{
    const char *tradeoff = tradeoff_of(cause_wording(cause), profile->build.producer);
    if (cause != CAUSE_PRECISE_MATH && cause != CAUSE_DOUBLE_PRECISION)
        return tradeoff;
    const char *operation =
        largest_routine(profile, cause == CAUSE_PRECISE_MATH ? is_replaced : is_double);
    bool divides = cause == CAUSE_PRECISE_MATH && profile->tally.count[TRAIT_ROUNDED_DIVISION];
    return with_measurements(arena, tradeoff, !operation && divides ? "div" : operation);
}

static int64_t saving_of(const Profile *profile, CauseId cause)
{
    if (cause != CAUSE_PRECISE_MATH || would_gain_from_fast_math(profile))
        return profile->removable[cause];
    int64_t saving = 0;
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        const RoutineProfile *uses = &profile->routines[routine];
        if (has_only_intrinsic(profile, routine))
            saving += uses->size.bytes - uses->sites * fast_form_bytes(routine);
    }
    return saving;
}

/* Where clang's flag has done all that it can. */
static const char *find_intrinsics(Arena *arena, const Profile *profile)
{
    const char *routines = list_routines(arena, profile, has_only_intrinsic);
    return *routines ? arena_format(arena, "Intrinsics would replace %s, and leave about %s bytes.",
                                    routines,
                                    with_commas(arena, profile->size.bytes -
                                                           saving_of(profile, CAUSE_PRECISE_MATH)))
                     : NULL;
}

/* Triton has no flag for it, and its `/` is approximate already. */
static const char *find_slow_routines(Arena *arena, const Profile *profile)
{
    const char *routines = list_routines(arena, profile, is_replaced);
    return *routines ? arena_format(arena, "There are approximate forms of %s.", routines) : NULL;
}

static const char *find_precise_math(Arena *arena, const Profile *profile)
{
    if (is_generator(profile->build.producer))
        return NULL;
    if (profile->build.producer == PRODUCER_TRITON)
        return find_slow_routines(arena, profile);
    if (!would_gain_from_fast_math(profile))
        return find_intrinsics(arena, profile);
    const uint32_t *count = profile->tally.count;
    int64_t divisions =
        count[TRAIT_ROUNDED_DIVISION] + count[TRAIT_FULL_DIVISION] + count[TRAIT_ROUNDED_SQRT];
    Text found = {.arena = arena};
    text_add(&found, list_routines(arena, profile, is_replaced));
    if (divisions) {
        text_separate(&found, " and ");
        text_format(&found, "%s div, rcp or sqrt", with_commas(arena, divisions));
    }
    if (!found.length)
        return NULL;
    int64_t saving = profile->removable[CAUSE_PRECISE_MATH];
    return arena_format(arena, "Fast math would replace %s, and leave about %s bytes%s.",
                        text_string(&found), with_commas(arena, profile->size.bytes - saving),
                        saving > 0 ? ""
                                   : ": no fewer, since the fast instructions have longer names");
}

static Strings left_by_fast_math(Arena *arena, const Profile *profile)
{
    Strings leaves = {0};
    const char *floats = list_routines(arena, profile, is_left_in_float);
    const char *spared = list_routines(arena, profile, has_only_intrinsic);
    const char *doubles = list_routines(arena, profile, is_double);
    if (*spared && would_gain_from_fast_math(profile))
        ARRAY_PUSH(arena, &leaves,
                   arena_format(arena, "%s (only an intrinsic is fast in clang)", spared));
    if (*floats)
        ARRAY_PUSH(arena, &leaves, arena_format(arena, "%s (no fast form)", floats));
    if (*doubles)
        ARRAY_PUSH(arena, &leaves, arena_format(arena, "%s (double)", doubles));
    if (profile->tally.count[TRAIT_DOUBLE])
        ARRAY_PUSH(
            arena, &leaves,
            counted(arena, profile->tally.count[TRAIT_DOUBLE], "double-precision instruction"));
    return leaves;
}

/* Some libraries put a tiny kernel in every module, which is not worth a word. */
static const char *find_repeats(Arena *arena, const Profile *profile)
{
    int64_t bytes = profile->removable[CAUSE_DUPLICATE_FUNCTIONS];
    if (!profile->most_repeated || 100 * bytes < profile->size.bytes)
        return NULL;
    return arena_format(
        arena,
        "There are %s of functions that another module for the same target holds too, such as %s.",
        counted(arena, bytes, "byte"), short_name(arena, profile->most_repeated));
}

static const char *finding(Arena *arena, const Profile *profile, CauseId cause)
{
    static const char *const FINDINGS[CAUSE_COUNT] = {
        [CAUSE_DEBUG_BUILD] =
            "of debug data and line info. An optimised build would save more than that",
        [CAUSE_LINE_INFO] = "of line info",
        [CAUSE_ASSERTS] = "of asserts and their strings",
        [CAUSE_PRINTF] = "of printf calls and their strings",
        [CAUSE_UNUSED_FUNCTIONS] = "of functions that no kernel reaches",
    };
    if (cause == CAUSE_PRECISE_MATH)
        return find_precise_math(arena, profile);
    if (cause == CAUSE_DUPLICATE_FUNCTIONS)
        return find_repeats(arena, profile);
    /* Open64 always wrote line info, and has no flag against it. */
    bool can_go = cause != CAUSE_LINE_INFO || profile->build.producer != PRODUCER_OPEN64;
    if (!FINDINGS[cause] || profile->removable[cause] <= 0 || !can_go)
        return NULL;
    return arena_format(arena, "There are %s %s.",
                        counted(arena, profile->removable[cause], "byte"), FINDINGS[cause]);
}

static int compare_savings(const void *left, const void *right)
{
    const Advice *a = left, *b = right;
    return a->saves_bytes != b->saves_bytes ? COMPARE(b->saves_bytes, a->saves_bytes)
                                            : COMPARE(a->cause, b->cause);
}

AdviceList advise(Arena *arena, const Profile *profile)
{
    AdviceList list = {0};
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        const char *found = finding(arena, profile, cause);
        if (found)
            ARRAY_PUSH(arena, &list,
                       (Advice){cause, saving_of(profile, cause), found,
                                fix_for_file(arena, cause_wording(cause), profile),
                                tradeoff_for(arena, cause, profile),
                                cause == CAUSE_PRECISE_MATH ? left_by_fast_math(arena, profile)
                                                            : (Strings){0}});
    }
    ARRAY_SORT(&list, compare_savings);
    return list;
}

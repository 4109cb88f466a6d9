#include "analyze/compare/summary.h"

#include "analyze/place.h"
#include "analyze/symbols.h"
#include "support/text.h"

/* A part of the difference below this stays out of the summary. */
enum { NOTABLE_PERCENT = 10, MOST_CAUSES_NAMED = 3 };

typedef struct {
    Arena *arena;
    const Comparison *comparison;
    Text text;
    int64_t delta;
} Summary;

const char *side_label(const Comparison *comparison, int side)
{
    const char *path = comparison->profiles[side].path,
               *other = comparison->profiles[side ^ 1].path;
    if (equals(path, other) || starts_with(path, "/dev/fd/") || equals(path, "-"))
        return side_name(side);
    const char *label = without_folders(path);
    while (label > path && (ends_with(other, label) || !label[0]) &&
           (strlen(other) == strlen(label) || other[strlen(other) - strlen(label) - 1] == '/'))
        for (label--; label > path && label[-1] != '/';)
            label--;
    return label;
}

static void say(Summary *s, const char *format, ...) PRINTF_LIKE(2);

static void say(Summary *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_separate(&s->text, " ");
    text_add(&s->text, arena_vformat(s->arena, format, arguments));
    va_end(arguments);
}

static const char *label(const Summary *s, int side)
{
    return side_label(s->comparison, side);
}

static void say_sizes(Summary *s)
{
    int larger = s->delta < 0 ? SIDE_A : SIDE_B;
    int64_t more = s->comparison->profiles[larger].size.bytes,
            less = s->comparison->profiles[larger ^ 1].size.bytes;
    const char *sizes = arena_format(s->arena, "%s against %s", counted(s->arena, more, "byte"),
                                     with_commas(s->arena, less));
    if (more == less)
        say(s, "%s and %s are the same size (%s), but differ.", label(s, SIDE_A), label(s, SIDE_B),
            counted(s->arena, more, "byte"));
    else if (less && 2 * more >= 3 * less)
        say(s, "%s is %.1f times the size of %s (%s).", label(s, larger),
            (double)more / (double)less, label(s, larger ^ 1), sizes);
    else if (less && 100 * more >= 101 * less)
        say(s, "%s is %.0f%% larger than %s (%s).", label(s, larger),
            100.0 * (double)(more - less) / (double)less, label(s, larger ^ 1), sizes);
    else
        say(s, "%s is %s larger than %s (%s).", label(s, larger),
            counted(s->arena, more - less, "byte"), label(s, larger ^ 1), sizes);
}

/* A percentage would mislead for a part that runs against the whole, or well beyond it. */
static const char *share_of_delta(const Summary *s, int64_t bytes)
{
    if (side_with(bytes) != side_with(s->delta) || 100 * llabs(bytes) > 105 * llabs(s->delta))
        return arena_format(s->arena, "adds %s to %s", counted(s->arena, llabs(bytes), "byte"),
                            label(s, side_with(bytes)));
    if (llabs(bytes) >= llabs(s->delta))
        return "is all of the difference";
    return arena_format(s->arena, "is %" PRId64 "%% of the difference", 100 * bytes / s->delta);
}

static bool differs_in_fast_math(const Comparison *comparison, int precise)
{
    return comparison->profiles[precise].build.settings[SETTING_FAST_MATH].answer == ANSWER_NO &&
           comparison->profiles[precise ^ 1].build.settings[SETTING_FAST_MATH].answer == ANSWER_YES;
}

/* What follows the share in a sentence. */
static const char *reason(const Summary *s, CauseId cause)
{
    static const char *const REASONS[CAUSE_COUNT] = {
        [CAUSE_DOUBLE_PRECISION] =
            "computes in double where the other uses float, and fast math will not help",
        [CAUSE_PRECISE_MATH] = "calls full-precision routines where the other approximates",
        [CAUSE_DEBUG_BUILD] = "was built for debugging, without optimisation",
        [CAUSE_UNROLLING] = "has the unrolled loops, and longer need not be slower",
        [CAUSE_INLINING] = "has the inlined copies, and longer need not be slower",
    };
    int side = side_with_cause(&s->comparison->causes[cause]);
    if (cause == CAUSE_PRECISE_MATH && differs_in_fast_math(s->comparison, side))
        return arena_format(s->arena, "; %s was built with %s and %s was not", label(s, side ^ 1),
                            has_nvcc_flags(&s->comparison->profiles[side ^ 1].build)
                                ? "--use_fast_math"
                                : "fast math",
                            label(s, side));
    return REASONS[cause] ? arena_format(s->arena, "; %s %s", label(s, side), REASONS[cause]) : "";
}

static bool is_notable(const Summary *s, int64_t bytes)
{
    CauseId first = rank_causes(s->comparison).ids[0];
    int64_t largest =
        MAX(llabs(s->comparison->unexplained.bytes),
            first == UNEXPLAINED ? 0 : llabs(s->comparison->causes[first].size.bytes));
    return bytes && 100 * llabs(bytes) >= NOTABLE_PERCENT * largest;
}

static void say_cause(Summary *s, CauseId cause)
{
    int64_t bytes = s->comparison->causes[cause].size.bytes;
    int side = side_with_cause(&s->comparison->causes[cause]);
    if (cause == CAUSE_PRECISE_MATH && side != side_with(bytes))
        say(s, "Fast math %s, through its longer spellings%s.", share_of_delta(s, bytes),
            reason(s, cause));
    else if (cause == CAUSE_TOOLCHAIN)
        say(s,
            "Code that fits no other cause %s; with low confidence, that is the compiler's or the "
            "target's doing.",
            share_of_delta(s, bytes));
    else
        say(s, "%s %s%s.", cause_wording(cause)->title, share_of_delta(s, bytes), reason(s, cause));
}

static void say_unexplained(Summary *s)
{
    const FunctionChange *most = NULL;
    FOR_EACH (const FunctionChange, function, &s->comparison->functions)
        if (function->cause == UNEXPLAINED &&
            (!most || llabs(function->unexplained) > llabs(most->unexplained)))
            most = function;
    const char *place = most && most->name[0] != '('
                            ? arena_format(s->arena, "; the largest change is in %s",
                                           short_name(s->arena, most->name))
                            : "";
    if (s->comparison->unexplained.bytes)
        say(s, "Unexplained code, as from an ordinary edit, %s%s.",
            share_of_delta(s, s->comparison->unexplained.bytes), place);
    else
        say(s, "No cause that adds bytes fits%s.", place);
}

static void say_causes(Summary *s)
{
    Ranking ranking = rank_causes(s->comparison);
    bool is_mostly_unexplained = main_cause_of(s->comparison) == UNEXPLAINED;
    if (is_mostly_unexplained)
        say_unexplained(s);
    for (uint32_t i = 0; i < MIN(ranking.count, MOST_CAUSES_NAMED); i++)
        if (is_notable(s, s->comparison->causes[ranking.ids[i]].size.bytes))
            say_cause(s, ranking.ids[i]);
    if (!is_mostly_unexplained && is_notable(s, s->comparison->unexplained.bytes))
        say_unexplained(s);
}

static void say_toolchains(Summary *s)
{
    Text changes = {.arena = s->arena};
    FOR_EACH (const SettingChange, setting, &s->comparison->settings) {
        if (!setting->is_flag && !strstr(text_string(&changes), setting->name)) {
            text_separate(&changes, ", ");
            text_format(&changes, "%s %s against %s", setting->name, setting->values[SIDE_A],
                        setting->values[SIDE_B]);
        }
    }
    if (changes.length)
        say(s, "The toolchain differs from %s to %s: %s.", label(s, SIDE_A), label(s, SIDE_B),
            text_string(&changes));
}

static bool say_hazards(Summary *s, int side)
{
    Text ids = {.arena = s->arena};
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        const HazardResult *result = &s->comparison->hazards[hazard];
        if (is_hazard_reported(result) && result->count[side] > result->count[side ^ 1]) {
            text_separate(&ids, ", ");
            text_add(&ids, hazard_wording(hazard)->id);
        }
    }
    if (ids.length)
        say(s, "%s has more of what costs time whatever its size: %s.", label(s, side),
            text_string(&ids));
    return ids.length;
}

static void point_below_ptx(Summary *s)
{
    const Profile *b = &s->comparison->profiles[SIDE_B];
    bool has_run = b->assembly.kernels.count || b->assembly.problems.count;
    say(s,
        "If their speed differs, the PTX does not say why: %s registers, spills and machine "
        "code%s.",
        has_run ? "see the figures of ptxas for" : "--ptxas compares",
        has_nvcc_flags(&b->build)
            ? ", and -Xptxas options, -O0 and -g leave no trace in PTX (-maxrregcount seldom does)"
            : "");
}

const char *summarize(Arena *arena, const Comparison *comparison)
{
    Summary s = {arena, comparison, {.arena = arena}, comparison_delta(comparison).bytes};
    bool explains_something = false;
    if (comparison->verdict == VERDICT_IDENTICAL) {
        say(&s, "%s and %s hold identical PTX.", label(&s, SIDE_A), label(&s, SIDE_B));
    } else if (comparison->verdict == VERDICT_EQUIVALENT) {
        say(&s,
            "%s and %s hold the same code: only noise differs, such as numbering, comments or line "
            "info.",
            label(&s, SIDE_A), label(&s, SIDE_B));
        if (rank_causes(comparison).count)
            say_causes(&s);
    } else {
        CauseId main = main_cause_of(comparison);
        say_sizes(&s);
        say_causes(&s);
        explains_something = main > CAUSE_SYMBOL_NAMES && main < CAUSE_TOOLCHAIN;
    }
    say_toolchains(&s);
    for (int side = 0; side < SIDES; side++)
        explains_something |= say_hazards(&s, side);
    if (!explains_something)
        point_below_ptx(&s);
    return text_string(&s.text);
}

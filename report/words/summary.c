#include "report/words/summary.h"

#include "analyze/facts/symbols.h"
#include "report/words/assembly_words.h"
#include "report/words/change_words.h"
#include "report/words/hazard_words.h"
#include "support/text.h"

#include <inttypes.h>

enum { MOST_CAUSES_NAMED = 3, MOST_CHANGES_TOLD = 3, NOTABLE_GROWTH_PERCENT = 10 };

typedef struct {
    Arena *arena;
    const Comparison *comparison;
    Text text;
    int64_t delta;
    bool has_named_fast_math;
} Summary;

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

static int side_with_flag(const Summary *s, SettingId id)
{
    const Profile *profiles = s->comparison->profiles;
    return side_with_answer(profiles[SIDE_A].build.settings[id].answer,
                            profiles[SIDE_B].build.settings[id].answer);
}

static const char *fast_math_clause(Summary *s)
{
    int fast = side_with_flag(s, SETTING_FAST_MATH);
    s->has_named_fast_math = true;
    return arena_format(s->arena, "%s was built with %s and %s was not", label(s, fast),
                        has_nvcc_flags(&s->comparison->profiles[fast].build) ? "--use_fast_math"
                                                                             : "fast math",
                        label(s, fast ^ 1));
}

/* What follows the share in a sentence. */
static const char *reason(Summary *s, CauseId cause)
{
    const CauseResult *result = &s->comparison->causes[cause];
    int side = side_with_cause(result);
    if (cause == CAUSE_PRECISE_MATH && side_with_flag(s, SETTING_FAST_MATH) == (side ^ 1))
        return arena_format(s->arena, "; %s", fast_math_clause(s));
    if (!cause_is(cause, IS_ONLY_TEXT) && result->blame[SIDE_A] && result->blame[SIDE_B])
        return ", on balance: each side has some, as the evidence shows";
    return cause_at(cause)->reason
               ? arena_format(s->arena, "; %s %s", label(s, side), cause_at(cause)->reason)
               : "";
}

static void say_cause(Summary *s, CauseId cause)
{
    int64_t bytes = s->comparison->causes[cause].size.bytes;
    int side = side_with_cause(&s->comparison->causes[cause]);
    if (cause_at(cause)->saving && side != side_with(bytes))
        say(s, "%s %s, and is %s shorter for it.", label(s, side), cause_at(cause)->saving,
            counted(s->arena, llabs(bytes), "byte"));
    else if (cause_is(cause, IS_CATCH_ALL))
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
    int64_t bytes = s->comparison->unexplained.bytes;
    FOR_EACH (const FunctionChange, function, &s->comparison->functions)
        if (function->cause == UNEXPLAINED &&
            (!most || llabs(function->unexplained) > llabs(most->unexplained)))
            most = function;
    const char *place = most && most->name[0] != '('
                            ? arena_format(s->arena, "; the largest change is in %s",
                                           short_name(s->arena, most->name))
                            : "";
    if (bytes)
        say(s, "Unexplained code %s%s.", share_of_delta(s, bytes), place);
    else
        say(s, "No cause changes the size%s.", place);
}

static void say_causes(Summary *s)
{
    Ranking ranking = rank_causes(s->comparison);
    bool is_mostly_unexplained = main_cause_of(s->comparison) == UNEXPLAINED;
    if (is_mostly_unexplained)
        say_unexplained(s);
    for (uint32_t i = 0; i < MIN(ranking.count, MOST_CAUSES_NAMED); i++)
        if (is_notable(s->comparison, s->comparison->causes[ranking.ids[i]].size.bytes))
            say_cause(s, ranking.ids[i]);
    if (!is_mostly_unexplained && !s->comparison->changes.rows.count &&
        is_notable(s->comparison, s->comparison->unexplained.bytes))
        say_unexplained(s);
}

/* Beside an edit, a cause is a cost or a saving that came with it. */
static void say_cost(Summary *s, CauseId cause)
{
    const CauseResult *result = &s->comparison->causes[cause];
    const char *amount = counted(s->arena, llabs(result->size.bytes), "byte");
    int side = side_with_cause(result);
    bool is_saving = side == SIDE_A && result->size.bytes < 0 && !cause_is(cause, IS_ONLY_TEXT);
    if (is_saving)
        say(s, "That saves %s (%s).", amount, cause_id(cause));
    else if (!cause_is(cause, MAY_BE_MEANT) ||
             (side != side_with(result->size.bytes) && cause_at(cause)->saving))
        say_cause(s, cause);
    else if (side == SIDE_B && result->size.bytes > 0)
        say(s, "That costs %s (%s)%s. If this was not intended, see the fix.", amount,
            cause_id(cause), reason(s, cause));
}

static void say_edit(Summary *s)
{
    const Comparison *comparison = s->comparison;
    Ranking ranking = rank_causes(comparison);
    int64_t before = comparison->profiles[SIDE_A].size.bytes;
    say(s, "%s", change_sentences(s->arena, &comparison->changes, MOST_CHANGES_TOLD));
    /* "That saves" speaks of the changes, so nothing may come between. */
    for (int is_meant = true; is_meant >= false; is_meant--)
        for (uint32_t i = 0; i < MIN(ranking.count, MOST_CAUSES_NAMED); i++)
            if (is_worth_words(comparison, ranking.ids[i]) &&
                cause_is(ranking.ids[i], MAY_BE_MEANT) == is_meant)
                say_cost(s, ranking.ids[i]);
    if (100 * llabs(s->delta) >= NOTABLE_GROWTH_PERCENT * before && before)
        say(s, "%s is %.0f%% %s (%s against %s).", label(s, SIDE_B),
            100.0 * (double)llabs(s->delta) / (double)before, s->delta > 0 ? "larger" : "smaller",
            counted(s->arena, before + s->delta, "byte"), with_commas(s->arena, before));
}

/* These change speed and results even where they cost no bytes. Fast math implies the others. */
static bool say_math_flags(Summary *s)
{
    static const struct {
        SettingId id;
        const char *has_it;
    } FLAGS[] = {
        {SETTING_FTZ, "flushes subnormal floats to zero"},
        {SETTING_PRECISE_DIVISION, "divides at full precision"},
        {SETTING_PRECISE_SQRT, "takes square roots at full precision"},
    };
    size_t length = s->text.length;
    if (side_with_flag(s, SETTING_FAST_MATH) != NO_SIDE && !s->has_named_fast_math)
        say(s, "%s.", fast_math_clause(s));
    for (size_t i = 0; i < COUNT_OF(FLAGS) && !s->has_named_fast_math; i++)
        if (side_with_flag(s, FLAGS[i].id) != NO_SIDE)
            say(s, "Only %s %s (%s).", label(s, side_with_flag(s, FLAGS[i].id)), FLAGS[i].has_it,
                setting_name(FLAGS[i].id));
    return s->text.length > length;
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
        say(s, "The toolchain differs (A against B): %s.", text_string(&changes));
}

static bool say_if_any(Summary *s, const char *sentence)
{
    if (sentence)
        say(s, "%s", sentence);
    return sentence;
}

static void point_below_ptx(Summary *s)
{
    const Profile *b = &s->comparison->profiles[SIDE_B];
    if (!s->comparison->was_assembled)
        say(s, "If the speed differs, --ptxas compares registers, spills and machine code.");
    if (has_nvcc_flags(&b->build))
        say(s, "-Xptxas options, -O0 and -g leave no trace in PTX, and -maxrregcount seldom does.");
}

static void say_verdict(Summary *s)
{
    const char *a = label(s, SIDE_A), *b = label(s, SIDE_B);
    if (s->comparison->verdict == VERDICT_IDENTICAL)
        say(s, "%s and %s hold identical PTX.", a, b);
    else if (s->comparison->verdict == VERDICT_EQUIVALENT)
        say(s,
            "%s and %s hold the same code: only noise differs, such as numbering, comments or line "
            "info.",
            a, b);
    else
        say_sizes(s);
}

static void say_not_compared(Summary *s)
{
    enum { MOST_FILES_NAMED = 6 };
    const Strings *files = &s->comparison->not_compared;
    Text names = {.arena = s->arena};
    for (uint32_t i = 0; i < MIN(files->count, MOST_FILES_NAMED); i++) {
        text_separate(&names, ", ");
        text_add(&names, files->items[i]);
    }
    if (files->count > MOST_FILES_NAMED)
        text_format(&names, " and %u more", files->count - MOST_FILES_NAMED);
    if (files->count)
        say(s, "Not compared, for holding machine code or IR and no PTX: %s.", text_string(&names));
}

const char *summarize(Arena *arena, const Comparison *comparison)
{
    Summary s = {arena, comparison, {.arena = arena}, comparison_delta(comparison).bytes, false};
    CauseId main = main_cause_of(comparison);
    bool explains_code = comparison->verdict == VERDICT_DIFFERENT && main != UNEXPLAINED &&
                         !cause_is(main, IS_ONLY_TEXT | IS_CATCH_ALL);
    if (comparison->profiles[SIDE_B].filter)
        say(&s,
            "Only the functions that match --function %s, and those that they call, are counted.",
            comparison->profiles[SIDE_B].filter);
    explains_code |= say_if_any(&s, heavy_hazard_sentence(arena, comparison));
    if (is_edit(comparison)) {
        say_edit(&s);
        say_if_any(&s, unchanged_sentence(arena, &comparison->changes));
    } else {
        say_verdict(&s);
        if (comparison->verdict == VERDICT_DIFFERENT || main != UNEXPLAINED)
            say_causes(&s);
        say_if_any(&s, change_sentences(arena, &comparison->changes, 1));
    }
    say_not_compared(&s);
    explains_code |= comparison->changes.rows.count > 0;
    explains_code |= say_math_flags(&s);
    say_toolchains(&s);
    explains_code |= say_if_any(&s, other_hazards_sentence(arena, comparison));
    explains_code |= say_if_any(&s, assembly_sentence(arena, &comparison->assembly));
    if (!explains_code)
        point_below_ptx(&s);
    return text_string(&s.text);
}

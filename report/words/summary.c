#include "report/words/summary.h"

#include "analyze/facts/symbols.h"
#include "report/words/assembly_words.h"
#include "report/words/change_words.h"
#include "report/words/config_words.h"
#include "report/words/hazard_words.h"
#include "report/words/problem_words.h"
#include "report/words/result_words.h"
#include "report/words/sass_words.h"
#include "report/words/side_effects.h"
#include "support/text.h"

#include <inttypes.h>

enum { MOST_CAUSES_NAMED = 3 };

typedef struct {
    Arena *arena;
    const Comparison *comparison;
    SummaryDraft *draft;
    Newsworthiness worth; /* of what is said next */
    int64_t delta;
    bool has_named_fast_math;
} Teller;

static void say(Teller *s, const char *format, ...) PRINTF_LIKE(2);

static void say(Teller *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draft_add(s->draft, s->worth, arena_vformat(s->arena, format, arguments));
    va_end(arguments);
}

static const char *label(const Teller *s, int side)
{
    return side_label(s->comparison, side);
}

static void say_sizes(Teller *s)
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
static const char *share_of_delta(const Teller *s, int64_t bytes)
{
    if (side_with(bytes) != side_with(s->delta) || 100 * llabs(bytes) > 105 * llabs(s->delta))
        return arena_format(s->arena, "adds %s to %s", counted(s->arena, llabs(bytes), "byte"),
                            label(s, side_with(bytes)));
    if (llabs(bytes) >= llabs(s->delta))
        return "is all of the difference";
    return arena_format(s->arena, "is %" PRId64 "%% of the difference", 100 * bytes / s->delta);
}

static int side_with_flag(const Teller *s, SettingId id)
{
    const Profile *profiles = s->comparison->profiles;
    return side_with_answer(profiles[SIDE_A].build.settings[id].answer,
                            profiles[SIDE_B].build.settings[id].answer);
}

static const char *fast_math_clause(Teller *s)
{
    int fast = side_with_flag(s, SETTING_FAST_MATH);
    Producer producer = s->comparison->profiles[fast].build.producer;
    s->has_named_fast_math = true;
    if (is_tile_language(producer) || is_generator(producer)) /* they have no such option */
        return arena_format(s->arena, "%s approximates where %s computes at full precision",
                            label(s, fast), label(s, fast ^ 1));
    return arena_format(s->arena, "%s was built with %s and %s was not", label(s, fast),
                        has_nvcc_flags(&s->comparison->profiles[fast].build) ? "--use_fast_math"
                        : producer == PRODUCER_NUMBA                         ? "fastmath=True"
                                                                             : "fast math",
                        label(s, fast ^ 1));
}

/* What follows the share in a sentence. */
static const char *reason(Teller *s, CauseId cause)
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

static void say_cause(Teller *s, CauseId cause)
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

static void say_unexplained(Teller *s)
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

static void say_causes(Teller *s)
{
    Ranking ranking = rank_causes(s->comparison);
    bool is_mostly_unexplained = main_cause_of(s->comparison) == UNEXPLAINED;
    if (is_mostly_unexplained)
        say_unexplained(s);
    for (uint32_t i = 0; i < MIN(ranking.count, MOST_CAUSES_NAMED); i++) {
        s->worth = i || is_mostly_unexplained ? NEWS_REPEAT : NEWS_ANSWER;
        if (is_notable(s->comparison, s->comparison->causes[ranking.ids[i]].size.bytes))
            say_cause(s, ranking.ids[i]);
    }
    s->worth = NEWS_REPEAT;
    if (!is_mostly_unexplained && !s->comparison->changes.rows.count &&
        is_notable(s->comparison, s->comparison->unexplained.bytes))
        say_unexplained(s);
}

/* A lost barrier is, a number that is the whole edit, and data under the same machine code. */
static bool is_worth_repeating(const Comparison *comparison, const ChangeRow *row)
{
    if (row->change.kind == CHANGE_OF_BARRIER)
        return row->change.clauses.items->side == SIDE_A && !row->is_one_of_many;
    if (row->change.kind == CHANGE_OF_CONSTANT && comparison->changes.rows.count == 1)
        return true;
    return !comparison->assembly.changed.count && !row->keeps_machine_code;
}

/* The table and the rows follow, so beside the assembler's figures few rows are told twice. */
static void say_edit(Teller *s)
{
    const Comparison *comparison = s->comparison;
    const Changes *changes = &comparison->changes;
    if (!has_same_machine_code(comparison))
        draft_results(s->draft, comparison);
    bool has_figures =
        draft_add(s->draft, NEWS_ANSWER, assembly_sentence(s->arena, &comparison->assembly));
    if (!gains_hazard(&comparison->hazards, HAZARD_SPILLS, SIDE_A) &&
        !gains_hazard(&comparison->hazards, HAZARD_SPILLS, SIDE_B))
        draft_add(s->draft, NEWS_REPEAT,
                  assemblers_doing_sentence(s->arena, &comparison->assembly));
    const ChangeRow *first = gravest_row(changes);
    if (!has_figures || (first && is_worth_repeating(comparison, first)))
        draft_add(s->draft, NEWS_ANSWER, change_sentence(s->arena, changes, first));

    if (has_figures)
        return;
    if (!changes->rows.count && comparison->ptx_verdict == VERDICT_DIFFERENT)
        DRAFT_FORMAT(s->draft, NEWS_ANSWER, "The PTX differs in no function's own work.");
    CauseId main = main_cause_of(comparison);
    if (main != UNEXPLAINED && needs_fix(comparison, main) && cause_at(main)->reason)
        DRAFT_FORMAT(s->draft, NEWS_REPEAT, "%s %s.", label(s, SIDE_B), cause_at(main)->reason);
    draft_add(s->draft, NEWS_REPEAT, other_functions_sentence(s->arena, changes));
    draft_add(s->draft, NEWS_REPEAT, other_hazards_sentence(s->arena, comparison));
    draft_add(s->draft, NEWS_REPEAT, unchanged_sentence(s->arena, changes));
}

/* These change speed and results even where they cost no bytes. Fast math implies the others. */
static bool say_math_flags(Teller *s)
{
    static const struct {
        SettingId id;
        const char *has_it;
    } FLAGS[] = {
        {SETTING_FTZ, "flushes subnormal floats to zero"},
        {SETTING_PRECISE_DIVISION, "divides at full precision"},
        {SETTING_PRECISE_SQRT, "takes square roots at full precision"},
    };
    uint32_t before = s->draft->lines.count;
    if (side_with_flag(s, SETTING_FAST_MATH) != NO_SIDE && !s->has_named_fast_math)
        say(s, "%s.", fast_math_clause(s));
    for (size_t i = 0; i < COUNT_OF(FLAGS) && !s->has_named_fast_math; i++)
        if (side_with_flag(s, FLAGS[i].id) != NO_SIDE)
            say(s, "Only %s %s (%s).", label(s, side_with_flag(s, FLAGS[i].id)), FLAGS[i].has_it,
                setting_name(FLAGS[i].id));
    return s->draft->lines.count > before;
}

static void say_toolchains(Teller *s)
{
    Text changes = {.arena = s->arena};
    FOR_EACH (const SettingChange, setting, &s->comparison->settings)
        if (equals(setting->name, "ptxas_options"))
            say(s, "The options of ptxas differ: %s in A, %s in B.", setting->values[SIDE_A],
                setting->values[SIDE_B]);
    FOR_EACH (const SettingChange, setting, &s->comparison->settings) {
        if (!setting->is_flag && !equals(setting->name, "ptxas_options") &&
            !strstr(text_string(&changes), setting->name)) {
            text_separate(&changes, ", ");
            text_format(&changes, "%s %s against %s", setting->name, setting->values[SIDE_A],
                        setting->values[SIDE_B]);
        }
    }
    if (changes.length)
        say(s, "The toolchain differs (A against B): %s.", text_string(&changes));
}

static void point_below_ptx(Teller *s)
{
    const Profile *b = &s->comparison->profiles[SIDE_B];
    if (!s->comparison->was_assembled)
        say(s, "If the speed differs, --ptxas compares registers, spills and machine code.");
    if (has_nvcc_flags(&b->build) && !s->comparison->knows_assembler_options)
        say(s, "-Xptxas options, -O0 and -g leave no trace in PTX, and -maxrregcount seldom does.");
}

static void say_verdict(Teller *s)
{
    const char *a = label(s, SIDE_A), *b = label(s, SIDE_B);
    if (s->comparison->ptx_verdict == VERDICT_IDENTICAL)
        say(s, "%s and %s hold identical PTX.", a, b);
    else if (s->comparison->ptx_verdict == VERDICT_EQUIVALENT)
        say(s,
            "%s and %s hold the same code: only noise differs, such as numbering, comments or line "
            "info.",
            a, b);
    else if (!has_same_machine_code(s->comparison))
        say_sizes(s);
}

static void say_not_compared(Teller *s)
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

static void say_builds(Teller *s)
{
    const Comparison *comparison = s->comparison;
    bool is_different = comparison->ptx_verdict == VERDICT_DIFFERENT;
    bool leads = has_same_machine_code(comparison) && is_different;
    const char *figures = assembly_sentence(s->arena, &comparison->assembly);
    draft_add(s->draft, NEWS_ANSWER, leads ? figures : NULL);
    say_verdict(s);
    if (is_different || main_cause_of(comparison) != UNEXPLAINED)
        say_causes(s);
    draft_results(s->draft, comparison);
    draft_add(
        s->draft, NEWS_REPEAT,
        leads ? NULL
              : change_sentence(s->arena, &comparison->changes, gravest_row(&comparison->changes)));
    draft_add(s->draft, is_different ? NEWS_REPEAT : NEWS_ANSWER, leads ? NULL : figures);
    draft_add(s->draft, NEWS_REPEAT, other_hazards_sentence(s->arena, comparison));
}

static void say_below_ptx(Teller *s)
{
    if (!s->comparison->sass.was_made)
        draft_add(s->draft, NEWS_ANSWER, assembly_sentence(s->arena, &s->comparison->assembly));
    say_verdict(s);
    if (!s->comparison->sass.was_made)
        DRAFT_FORMAT(s->draft, NEWS_HINT, "--sass shows the instructions.");
}

static bool has_explanation(const Comparison *comparison)
{
    CauseId main = main_cause_of(comparison);
    return (comparison->verdict == VERDICT_DIFFERENT && main != UNEXPLAINED &&
            !cause_is(main, IS_ONLY_TEXT | IS_CATCH_ALL)) ||
           comparison->changes.rows.count || rank_hazards(&comparison->hazards).count ||
           comparison->assembly.changed.count || comparison->assembly.same.count;
}

void draft_comparison(SummaryDraft *draft, const Comparison *comparison)
{
    Arena *arena = draft->arena;
    Teller s = {arena, comparison, draft, NEWS_ANSWER, comparison_delta(comparison).bytes, false};
    const char *filter = comparison->profiles[SIDE_B].filter;
    draft_add(draft, NEWS_ALARM, new_problem_sentence(arena, comparison));
    draft_add(draft, NEWS_ALARM, fixed_problem_sentence(arena, comparison));
    if (filter)
        DRAFT_FORMAT(
            draft, NEWS_DETAIL,
            "Only the functions that match --function %s, and those that they call, are counted.",
            filter);
    draft_add(draft, NEWS_ALARM, config_sentence(arena, &comparison->configs));
    draft_add(draft, NEWS_ALARM, heavy_hazard_sentence(arena, comparison));
    draft_sass(draft, comparison);
    if (comparison->machine_changes.count && comparison->ptx_verdict != VERDICT_DIFFERENT &&
        !comparison->lacks_ptx)
        say(&s, "The PTX beside it is the same.");
    else if (comparison->differs_below_ptx && comparison->ptx_verdict != VERDICT_DIFFERENT)
        say_below_ptx(&s);
    else if (!comparison->lacks_ptx)
        (is_edit(comparison) ? say_edit : say_builds)(&s);
    s.worth = NEWS_ALARM;
    say_not_compared(&s);
    if (comparison->lacks_ptx)
        return;
    s.worth = NEWS_DETAIL;
    bool has_math_flags = say_math_flags(&s);
    say_toolchains(&s);
    s.worth = NEWS_HINT;
    if (!comparison->has_other_flags && !comparison->differs_below_ptx)
        draft_add(draft, NEWS_HINT, same_ptx_sentence(arena, &comparison->assembly));
    if (!has_math_flags && !has_explanation(comparison) && !comparison->sass.was_made)
        point_below_ptx(&s);
}

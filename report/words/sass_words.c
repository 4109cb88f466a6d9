#include "report/words/sass_words.h"

#include "analyze/facts/symbols.h"

#include <inttypes.h>

typedef struct {
    SassMark mark;
    const char *id, *noun;
} SassMarkWords;

static const SassMarkWords MARKS[] = {
    {MARK_TENSOR, "lost-tensor-cores", "tensor instruction"},
    {MARK_LOCAL, "local-memory", "local memory instruction"},
    {MARK_DOUBLE, "double-precision", "double-precision instruction"},
    {MARK_NARROW_LOADS, "narrower-loads", NULL},
    {MARK_CALLS, "calls", "call"},
};

static const char *describe_loads(Arena *arena, const SassKernel *kernel)
{
    static const char *const WIDTHS[] = {"up to 32", "64", "128 or more"};
    Text text = {.arena = arena};
    for (SassMark mark = MARK_NARROW_LOADS; mark <= MARK_WIDE_LOADS; mark++) {
        if (kernel->marks[mark]) {
            text_separate(&text, " and ");
            text_format(&text, "%" PRId64 " of %s", kernel->marks[mark], WIDTHS[mark]);
        }
    }
    return arena_format(arena, "%s bits", text_string(&text));
}

/* ptxas gives the rare cases of a division or a root to a routine with such a name. */
static Strings new_slow_paths(Arena *arena, const SassKernel *own, const SassKernel *other)
{
    Strings names = {0};
    FOR_EACH (const char *, callee, &own->callees) {
        bool is_new = strstr(*callee, "__cuda_sm") || strstr(*callee, "slowpath");
        FOR_EACH (const char *, old, &other->callees)
            is_new &= !equals(*old, *callee);
        if (is_new)
            ARRAY_PUSH(arena, &names, *callee);
    }
    return names;
}

static SassFinding describe_mark(Arena *arena, const SassChange *change, const SassMarkWords *words,
                                 int side)
{
    const SassKernel *own = &change->sides[side], *other = &change->sides[side ^ 1];
    const char *name = side_name(side), *others = side_name(side ^ 1);
    if (!words->noun)
        return (SassFinding){words->id, side,
                             arena_format(arena, "%s has narrower loads (%s, against %s in %s)",
                                          name, describe_loads(arena, own),
                                          describe_loads(arena, other), others)};
    if (words->mark == MARK_TENSOR)
        return (SassFinding){words->id, side,
                             arena_format(arena, "%s has none of %s's %s", name, others,
                                          counted(arena, other->marks[MARK_TENSOR], words->noun))};
    Strings slow = words->mark == MARK_CALLS ? new_slow_paths(arena, own, other) : (Strings){0};
    if (slow.count)
        return (SassFinding){"slow-path", side,
                             arena_format(arena, "only %s can call the slow path %s", name,
                                          first_and_others(arena, &slow, "routine"))};
    return (SassFinding){words->id, side,
                         arena_format(arena, "%s has %s, and %s %s", name,
                                      counted(arena, own->marks[words->mark], words->noun), others,
                                      other->marks[words->mark]
                                          ? with_commas(arena, other->marks[words->mark])
                                          : "none")};
}

SassFindings sass_findings(Arena *arena, const SassChange *change)
{
    SassFindings findings = {0};
    for (int side = SIDES; side-- > 0;)
        for (size_t i = 0; i < COUNT_OF(MARKS); i++)
            if (is_marked(change, MARKS[i].mark, side))
                ARRAY_PUSH(arena, &findings, describe_mark(arena, change, &MARKS[i], side));
    return findings;
}

const char *sass_status(const SassChange *change)
{
    static const char *const NAMES[] = {"same-instructions", "reallocated", "rescheduled",
                                        "changed"};
    if (!has_both_sides(change))
        return change_name(change->sides[SIDE_B].name ? ADDED : REMOVED);
    return change->likeness || !change->is_renamed ? NAMES[change->likeness] : change_name(RENAMED);
}

Counts counts_between(Arena *arena, const Counts *a, const Counts *b)
{
    Counts difference = {0};
    counts_add_all(arena, &difference, b);
    FOR_EACH (const Count, row, &a->rows)
        counts_add(arena, &difference, row->name, -row->count);
    counts_sort(&difference);
    return difference;
}

static const char *count_changes(Arena *arena, const SassDiff *sass)
{
    static const char *const KINDS[][2] = {
        {"changed", "with other instructions"},
        {"rescheduled", "with the same instructions in another order"},
        {"reallocated", "with the same instructions on other registers"},
        {"same-instructions", "with the same instructions but other data, resources or target"},
        {"renamed", "renamed"},
        {"added", "added"},
        {"removed", "removed"},
    };
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        int64_t count = 0;
        FOR_EACH (const SassChange, change, &sass->changes)
            count += equals(sass_status(change), KINDS[i][0]);
        if (count)
            text_format(&text, "%s%s %s", text.length ? ", " : "",
                        text.length ? with_commas(arena, count) : counted(arena, count, "function"),
                        KINDS[i][1]);
    }
    if (sass->equivalent)
        text_format(&text, "; %s the same", with_commas(arena, sass->equivalent));
    if (sass->identical_cubins)
        text_format(&text, "; %s identical", counted(arena, sass->identical_cubins, "cubin"));
    return text_string(&text);
}

static void draft_first_finding(SummaryDraft *draft, const SassChange *change, Newsworthiness worth)
{
    SassFindings findings = sass_findings(draft->arena, change);
    if (findings.count)
        DRAFT_FORMAT(draft, worth, "In the machine code of %s, %s.",
                     short_name(draft->arena, newest_sass(change)->name), findings.items->text);
}

void draft_sass(SummaryDraft *draft, const Comparison *comparison)
{
    const SassDiff *sass = &comparison->sass;
    const char *a = side_label(comparison, SIDE_A), *b = side_label(comparison, SIDE_B);
    bool is_news =
        comparison->lacks_ptx || comparison->machine_changes.count || comparison->differs_below_ptx;
    if (sass->changes.count) {
        DRAFT_FORMAT(draft, is_news ? NEWS_ANSWER : NEWS_REPEAT, "The machine code differs: %s.",
                     count_changes(draft->arena, sass));
        draft_first_finding(draft, sass->changes.items, is_news ? NEWS_ANSWER : NEWS_REPEAT);
    } else if (comparison->lacks_ptx && comparison->verdict == VERDICT_IDENTICAL) {
        DRAFT_FORMAT(draft, NEWS_ANSWER, "%s and %s hold identical machine code.", a, b);
    } else if (comparison->lacks_ptx) {
        DRAFT_FORMAT(draft, NEWS_ANSWER,
                     "%s and %s hold the same instructions, but for noise such as addresses, "
                     "padding or the names of registers.",
                     a, b);
    } else if (sass->was_made) {
        DRAFT_FORMAT(draft, NEWS_DETAIL,
                     "The machine code that was compared has the same instructions on both sides.");
    }
    if (sass->has_other_module_data)
        DRAFT_FORMAT(draft, is_news ? NEWS_ANSWER : NEWS_DETAIL,
                     "The constants or initial values beside the machine code differ.");
    if (sass->lacks_data && !sass->changes.count && comparison->verdict == VERDICT_EQUIVALENT)
        DRAFT_FORMAT(
            draft, NEWS_DETAIL,
            "A listing without data does not show constants and tables; the cubins would.");
}

#include "report/words/sass_words.h"

#include "analyze/facts/symbols.h"

typedef struct {
    SassMark mark;
    const char *id, *noun;
} SassMarkWords;

static const SassMarkWords MARKS[] = {
    {MARK_TENSOR, "lost-tensor-cores", "tensor instruction"},
    {MARK_LOCAL, "local-memory", "local memory instruction"},
    {MARK_DOUBLE, "double-precision", "double-precision instruction"},
    {MARK_LOADS, "narrower-loads", "loads"},
    {MARK_SHARED_LOADS, "narrower-loads", "loads from shared memory"},
    {MARK_STORES, "narrower-stores", "stores"},
    {MARK_SLOW_PATH, "slow-path", NULL},
    {MARK_CALLS, "calls", "call"},
};

static const char *describe_widths(Arena *arena, const uint32_t counts[SASS_WIDTHS])
{
    Text text = {.arena = arena};
    for (int width = 0; width < SASS_WIDTHS; width++) {
        if (counts[width]) {
            text_separate(&text, " and ");
            text_format(&text, "%u of %d bits", counts[width], 8 << width);
        }
    }
    return text_string(&text);
}

static const char *describe_mark(Arena *arena, const SassChange *change, const SassMarkWords *words,
                                 int side)
{
    const SassKernel *own = &change->sides[side], *other = &change->sides[side ^ 1];
    const char *name = side_name(side), *others = side_name(side ^ 1);
    SassMark mark = words->mark;
    if (mark < SASS_ACCESS_KINDS)
        return arena_format(arena, "%s has narrower %s (%s, against %s in %s)", name, words->noun,
                            describe_widths(arena, own->widths[mark]),
                            describe_widths(arena, other->widths[mark]), others);
    if (mark == MARK_TENSOR)
        return arena_format(arena, "%s has none of %s's %s", name, others,
                            counted(arena, other->marks[mark], words->noun));
    if (mark == MARK_SLOW_PATH)
        return arena_format(arena, "only %s can call %s, a slow path for hard cases", name,
                            new_slow_path(own, other));
    return arena_format(arena, "%s has %s, and %s %s", name,
                        counted(arena, own->marks[mark], words->noun), others,
                        other->marks[mark] ? with_commas(arena, other->marks[mark]) : "none");
}

SassFindings sass_findings(Arena *arena, const SassChange *change)
{
    SassFindings findings = {0};
    for (int side = SIDES; side-- > 0;)
        for (size_t i = 0; i < COUNT_OF(MARKS); i++)
            if (is_marked(change, MARKS[i].mark, side) &&
                !(MARKS[i].mark == MARK_CALLS && is_marked(change, MARK_SLOW_PATH, side)))
                ARRAY_PUSH(arena, &findings,
                           (SassFinding){MARKS[i].id, side,
                                         describe_mark(arena, change, &MARKS[i], side)});
    return findings;
}

Strings sass_other_facts(Arena *arena, const SassChange *change)
{
    Strings facts = {0};
    if (change->has_other_parameters)
        ARRAY_PUSH(arena, &facts, "parameters");
    if (change->has_other_launch)
        ARRAY_PUSH(arena, &facts, "launch bounds or cluster");
    if (change->has_other_data)
        ARRAY_PUSH(arena, &facts, "constants or table of jumps");
    return facts;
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
        {"same-instructions", "with the same instructions but another difference"},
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

static const char *same_sass_sentence(Arena *arena, const Comparison *comparison)
{
    const char *a = side_label(comparison, SIDE_A), *b = side_label(comparison, SIDE_B);
    if (!comparison->lacks_ptx || comparison->verdict == VERDICT_DIFFERENT)
        return "The machine code that was compared has the same instructions on both sides.";
    if (comparison->verdict == VERDICT_IDENTICAL)
        return arena_format(arena, "%s and %s hold identical machine code.", a, b);
    return arena_format(arena,
                        "%s and %s hold the same instructions, but for noise such as addresses, "
                        "padding or the names of registers.",
                        a, b);
}

void draft_sass(SummaryDraft *draft, const Comparison *comparison)
{
    Arena *arena = draft->arena;
    const SassDiff *sass = &comparison->sass;
    bool is_news =
        comparison->lacks_ptx || comparison->machine_changes.count || comparison->differs_below_ptx;
    Newsworthiness worth = is_news ? NEWS_ANSWER : NEWS_DETAIL;
    if (sass->changes.count && is_news) {
        DRAFT_FORMAT(draft, worth, "The machine code differs: %s.", count_changes(arena, sass));
        draft_first_finding(draft, sass->changes.items, worth);
    } else if (sass->was_made && !sass->changes.count) {
        draft_add(draft, worth, same_sass_sentence(arena, comparison));
    }
    if (sass->other_variables.count)
        DRAFT_FORMAT(draft, worth, "The data beside the machine code differs, in %s.",
                     first_and_others(arena, &sass->other_variables, "variable"));
    if (comparison->lacks_ptx && comparison->unread_changes.count)
        DRAFT_FORMAT(draft, NEWS_ALARM, "Code that was not read differs, in %s.",
                     first_and_others(arena, &comparison->unread_changes, "file"));
    if (sass->retimed)
        DRAFT_FORMAT(draft, worth,
                     "Where the instructions are the same, %s of them %s other stalls or waits, "
                     "which only the encodings show.",
                     with_commas(arena, sass->retimed), sass->retimed > 1 ? "have" : "has");
    if (sass->lacks_data && !sass->changes.count)
        DRAFT_FORMAT(draft, NEWS_DETAIL,
                     "This kind of listing does not show constants, tables, launch bounds or the "
                     "symbols that a linker fills in; the cubins would.");
}

#include "report/words/review_words.h"

#include "report/words/summary.h"
#include "support/text.h"

enum { MOST_FLAG_CHANGES = 3, MOST_FLAGS = 4 };

static const char *some_flags(Arena *arena, const Strings *flags)
{
    Strings first = {flags->items, MIN(flags->count, MOST_FLAGS), 0};
    const char *list = join_with(arena, &first, " ");
    return first.count < flags->count
               ? arena_format(arena, "%s and %u more", list, flags->count - first.count)
               : list;
}

static const char *flag_sentence(Arena *arena, const FlagChange *change)
{
    Text *text = &(Text){.arena = arena};
    if (change->build_files.count)
        text_format(text, "With the change to %s, the",
                    first_and_others(arena, &change->build_files, "build file"));
    else
        text_add(text, "The");
    text_add(text, " build");
    if (change->dropped.count)
        text_format(text, " drops %s%s", some_flags(arena, &change->dropped),
                    change->added.count ? " and" : "");
    if (change->added.count)
        text_format(text, " adds %s", some_flags(arena, &change->added));
    text_format(text, " for %s.", first_and_others(arena, &change->files, "file"));
    return text_string(text);
}

static void say_flag_changes(SummaryDraft *draft, const BranchScope *branch)
{
    uint32_t count = branch->flag_changes.count;
    for (uint32_t i = 0; i < MIN(count, MOST_FLAG_CHANGES); i++)
        draft_add(draft, i ? NEWS_DETAIL : NEWS_ALARM,
                  flag_sentence(draft->arena, &branch->flag_changes.items[i]));
    if (count > MOST_FLAG_CHANGES)
        DRAFT_FORMAT(draft, NEWS_HINT, "The key review.flags has %u more such changes.",
                     count - MOST_FLAG_CHANGES);
}

static void say_unreviewed(SummaryDraft *draft, const BranchScope *branch)
{
    Strings paths = {0};
    FOR_EACH (const Unreviewed, file, &branch->unreviewed)
        ARRAY_PUSH(draft->arena, &paths, file->path);
    if (paths.count)
        DRAFT_FORMAT(draft, NEWS_ALARM, "Not reviewed: %s.",
                     first_and_others(draft->arena, &paths, "file"));
}

static const char *same_code_sentence(Arena *arena, const BranchScope *branch,
                                      const Comparison *comparison)
{
    const char *a = side_label(comparison, SIDE_A), *b = side_label(comparison, SIDE_B);
    const char *compiled = branch->compiled ? counted(arena, branch->compiled, "file") : "no file";
    const char *ignored =
        branch->ignored.count ? arena_format(arena, ", %u ignored", branch->ignored.count) : "";
    if (!branch->unreviewed.count)
        return arena_format(arena, "No change to device code between %s and %s (%s compiled%s).", a,
                            b, compiled, ignored);
    if (branch->compiled)
        return arena_format(arena, "What was compiled (%s) is the same in %s and %s.", compiled, a,
                            b);
    return "No file was compiled on both sides.";
}

void draft_review(SummaryDraft *draft, const BranchScope *branch, const Comparison *comparison)
{
    say_unreviewed(draft, branch);
    if (comparison->verdict != VERDICT_DIFFERENT)
        draft_add(draft, NEWS_ANSWER, same_code_sentence(draft->arena, branch, comparison));
    say_flag_changes(draft, branch);
    if (comparison->verdict == VERDICT_DIFFERENT)
        draft_comparison(draft, comparison);
}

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

static void say_flag_change(Text *text, const FlagChange *change)
{
    Arena *arena = text->arena;
    text_separate(text, " ");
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
}

static void say_flag_changes(Text *text, const BranchScope *branch)
{
    uint32_t count = branch->flag_changes.count;
    for (uint32_t i = 0; i < MIN(count, MOST_FLAG_CHANGES); i++)
        say_flag_change(text, &branch->flag_changes.items[i]);
    if (count > MOST_FLAG_CHANGES)
        text_format(text, " The key review.flags has %u more such changes.",
                    count - MOST_FLAG_CHANGES);
}

static void say_unreviewed(Text *text, const BranchScope *branch)
{
    Strings paths = {0};
    FOR_EACH (const Unreviewed, file, &branch->unreviewed)
        ARRAY_PUSH(text->arena, &paths, file->path);
    if (paths.count)
        text_format(text, "Not reviewed: %s.", first_and_others(text->arena, &paths, "file"));
}

static void say_same_code(Text *text, const BranchScope *branch, const Comparison *comparison)
{
    Arena *arena = text->arena;
    const char *a = side_label(comparison, SIDE_A), *b = side_label(comparison, SIDE_B);
    const char *compiled = branch->compiled ? counted(arena, branch->compiled, "file") : "no file";
    const char *ignored =
        branch->ignored.count ? arena_format(arena, ", %u ignored", branch->ignored.count) : "";
    if (!branch->unreviewed.count)
        text_format(text, "No change to device code between %s and %s (%s compiled%s).", a, b,
                    compiled, ignored);
    else if (branch->compiled)
        text_format(text, " What was compiled (%s) is the same in %s and %s.", compiled, a, b);
    else
        text_format(text, " No file was compiled on both sides.");
}

const char *summarize_review(Arena *arena, const BranchScope *branch, const Comparison *comparison)
{
    Text text = {.arena = arena};
    say_unreviewed(&text, branch);
    if (comparison->verdict != VERDICT_DIFFERENT)
        say_same_code(&text, branch, comparison);
    say_flag_changes(&text, branch);
    if (comparison->verdict == VERDICT_DIFFERENT) {
        text_separate(&text, " ");
        text_add(&text, summarize(arena, comparison));
    }
    return text_string(&text);
}

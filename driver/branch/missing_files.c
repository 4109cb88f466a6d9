#include "driver/branch/missing_files.h"

#include "analyze/facts/place.h"

enum { LONGEST_COMPLAINT = 200 };

bool lacks_a_file(const char *failure)
{
    return strstr(failure, "No such file") || strstr(failure, "file not found") ||
           strstr(failure, "cannot open source file");
}

const char *first_complaint(Arena *arena, const char *failure)
{
    Strings lines = split_at(arena, failure, '\n');
    const char *line = lines.count ? lines.items[0] : "";
    for (uint32_t i = 1; i < lines.count && !starts_with(lines.items[i], "The command was"); i++) {
        if (!holds_ignoring_case(lines.items[i], "error") && !strstr(lines.items[i], "fatal"))
            continue;
        const char *next = i + 1 < lines.count ? lines.items[i + 1] : "";
        line = ends_with(lines.items[i], ":")
                   ? arena_format(arena, "%s %s", lines.items[i], next + strspn(next, " "))
                   : lines.items[i];
        break;
    }
    if (strlen(line) > LONGEST_COMPLAINT)
        return cut_to(arena, line, LONGEST_COMPLAINT);
    return ends_with(line, ".") ? line : arena_format(arena, "%s.", line);
}

static bool names_file(const char *complaint, const char *name)
{
    for (const char *found = complaint; (found = strstr(found, name)); found++)
        if (found > complaint && strchr(" /'\"", found[-1]) && strchr(":'\"", found[strlen(name)]))
            return true;
    return false;
}

/* The base includes it, so it was there before the change: a build wrote it, or the user did. */
static bool borrow_untracked(Review *review, const Compilation *compilation)
{
    const Snapshot *snapshot = compilation->snapshot;
    const char *complaint = first_complaint(review->arena, compilation->failure);
    bool has_borrowed = false;
    FOR_EACH (const Entry, entry, &snapshot->tree->working->entries) {
        if (entry->is_tracked || !names_file(complaint, without_folders(entry->path)) ||
            !snapshot_borrow(snapshot, entry->path))
            continue;
        has_borrowed = true;
        add_new_string(review->arena, &review->notes,
                       arena_format(review->arena,
                                    "Both sides use %s as it is now, since git does not know it.",
                                    entry->path));
    }
    return has_borrowed;
}

/* What one side has to generate, the other has too. */
static bool generate_for(Review *review, const Compilation *compilation)
{
    bool has_generated = false;
    for (int side = 0; side < SIDES; side++)
        has_generated |= generate_files_for(&review->configuration, side, &compilation->recipe);
    return has_generated;
}

static bool supply(Review *review, const Compilation *compilation)
{
    const Snapshot *snapshot = compilation->snapshot;
    return (review->scope.is_configured && generate_for(review, compilation)) ||
           (snapshot->temporary.path && borrow_untracked(review, compilation));
}

/* Each thing is supplied only once, so this ends. */
bool compile_supplying_files(Review *review, const Compilations *compilations, const char *purpose,
                             Error *error)
{
    for (Compilations pending = *compilations; pending.count; purpose = NULL) {
        if (!compile_all(review->arena, &pending, purpose, review->options, review->request, error))
            return false;
        Compilations lacking = {0};
        bool has_supplied = false;
        FOR_EACH (Compilation *, compilation, &pending) {
            if ((*compilation)->failure && lacks_a_file((*compilation)->failure)) {
                has_supplied |= supply(review, *compilation);
                ARRAY_PUSH(review->arena, &lacking, *compilation);
            }
        }
        pending = has_supplied ? lacking : (Compilations){0};
    }
    return true;
}

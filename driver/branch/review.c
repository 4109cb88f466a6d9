#include "driver/branch/review.h"

#include "support/paths.h"

const char *unit_name(const Unit *unit)
{
    return unit->paths[unit->paths[SIDE_B] ? SIDE_B : SIDE_A];
}

bool is_in_paths(const Review *review, const char *path)
{
    FOR_EACH (const char *, folder, &review->paths)
        if (path && (!**folder || path_below(*folder, path)))
            return true;
    return path && !review->paths.count;
}

bool is_named(const Review *review, const char *path)
{
    return has_string(&review->paths, path);
}

bool is_ignored(const Review *review, const char *path)
{
    return path_fits_any(path, &review->ignored);
}

bool is_left_unreviewed(const Review *review, const char *path)
{
    FOR_EACH (const Unreviewed, file, &review->scope.unreviewed)
        if (equals(file->path, path))
            return true;
    return has_string(&review->scope.ignored, path);
}

void leave_unreviewed(Review *review, const char *path, const char *format, ...)
{
    if (is_left_unreviewed(review, path))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *why = arena_vformat(review->arena, format, arguments);
    va_end(arguments);
    if (is_ignored(review, path))
        ARRAY_PUSH(review->arena, &review->scope.ignored, path);
    else
        ARRAY_PUSH(review->arena, &review->scope.unreviewed, (Unreviewed){path, why});
}

/* A full path can lead into the project only through its root or its build folder. */
static bool is_of_project(const Review *review, const char *path)
{
    const char *build = review->databases[SIDE_B].folder;
    return !is_absolute(path) || path_below(review->snapshots[SIDE_B].tree->root, path) ||
           (build && path_below(build, path));
}

Strings files_read_by(Arena *arena, const Review *review, const Compilation *compilation)
{
    Strings files = {0};
    Names seen = {0};
    FOR_EACH (const Reading, reading, &compilation->readings) {
        FOR_EACH (const Dependency, dependency, &reading->dependencies) {
            const char *path = dependency->path;
            if (!*dependency->version || !is_of_project(review, path) ||
                !names_include(arena, &seen, path))
                continue;
            const char *real = snapshot_name_of(arena, compilation->snapshot, path);
            const char *spelled = path_from(arena, "", path);
            ARRAY_PUSH(arena, &files, real ? real : spelled);
            if (real && !equals(real, spelled) && tree_find(compilation->snapshot->tree, spelled))
                ARRAY_PUSH(arena, &files, spelled);
        }
    }
    return files;
}

void record_reading(Review *review, const Compilation *compilation)
{
    Arena scratch = {0};
    Strings files = files_read_by(&scratch, review, compilation);
    FOR_EACH (const char *, file, &files) {
        names_include(review->arena, &review->read, *file);
        if (!equals(*file, compilation->recipe.source))
            names_include(review->arena, &review->included, *file);
    }
    arena_free(&scratch);
}

const char *both_texts(Arena *arena, const Review *review, const char *path)
{
    Text a = snapshot_read(arena, &review->snapshots[SIDE_A], path);
    Text b = snapshot_read(arena, &review->snapshots[SIDE_B], path);
    return arena_format(arena, "%s\n%s", text_string(&a), text_string(&b));
}

#include "driver/branch/changed_files.h"

#include "driver/branch/file_kinds.h"
#include "support/os/disk.h"
#include "support/paths.h"

/* An opened submodule is told by its files. */
static bool differs(const Entry *a, const Entry *b)
{
    if ((a && a->kind == ENTRY_OPENED_SUBMODULE) || (b && b->kind == ENTRY_OPENED_SUBMODULE))
        return false;
    return !a || !b || a->kind != b->kind || !equals(a->version, b->version);
}

/* An object that git does not know is what a build left. */
static bool may_matter(const Entry *entry)
{
    return is_object_format(entry->path) ? entry->is_tracked : !is_document(entry->path);
}

static Strings differing_paths(const Review *review)
{
    const Tree *a = review->snapshots[SIDE_A].tree, *b = review->snapshots[SIDE_B].tree;
    Strings paths = {0};
    FOR_EACH (const Entry, entry, &b->entries)
        if (differs(tree_find(a, entry->path), entry) && may_matter(entry))
            ARRAY_PUSH(review->arena, &paths, entry->path);
    FOR_EACH (const Entry, entry, &a->entries)
        if (!tree_find(b, entry->path) && differs(entry, NULL) && may_matter(entry))
            ARRAY_PUSH(review->arena, &paths, entry->path);
    return paths;
}

bool may_change_code(const Review *review)
{
    return differing_paths(review).count;
}

/* A file that was edited has no id in git, and may have been edited back. */
static bool has_same_content(const Review *review, const char *path)
{
    Arena scratch = {0};
    Text texts[SIDES];
    bool are_files = true;
    for (int side = 0; side < SIDES; side++) {
        const Snapshot *snapshot = &review->snapshots[side];
        const Entry *entry = tree_find(snapshot->tree, path);
        are_files &= entry && entry->kind == ENTRY_FILE &&
                     file_facts(path_in(&scratch, snapshot->folder, path)).is_file;
    }
    for (int side = 0; side < SIDES && are_files; side++)
        texts[side] = snapshot_read(&scratch, &review->snapshots[side], path);
    bool is_same =
        are_files && texts[SIDE_A].length == texts[SIDE_B].length &&
        !memcmp(text_string(&texts[SIDE_A]), text_string(&texts[SIDE_B]), texts[SIDE_A].length);
    arena_free(&scratch);
    return is_same;
}

static int compare_paths_by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void list_changed_files(Review *review)
{
    Strings paths = differing_paths(review);
    ARRAY_SORT(&paths, compare_paths_by_name);
    review->changed = (Strings){0};
    review->changed_names = (Names){0};
    FOR_EACH (const char *, path, &paths) {
        if (!has_same_content(review, *path)) {
            ARRAY_PUSH(review->arena, &review->changed, *path);
            names_include(review->arena, &review->changed_names, *path);
        }
    }
}

#include "driver/branch/units.h"

#include "driver/branch/file_kinds.h"
#include "driver/branch/renames.h"
#include "driver/branch/source_code.h"
#include "support/os/disk.h"
#include "support/paths.h"

typedef struct {
    Review *review;
    Names names; /* numbered like the units */
} UnitLister;

static Unit *unit_at(UnitLister *lister, const char *path)
{
    Review *review = lister->review;
    Name name = names_intern(review->arena, &lister->names, path, strlen(path));
    if (name == review->units.count)
        ARRAY_PUSH(review->arena, &review->units, (Unit){0});
    return &review->units.items[name];
}

static bool is_on_side(const Review *review, const char *path, int side)
{
    const Snapshot *snapshot = &review->snapshots[side];
    return tree_find(snapshot->tree, path) ||
           file_facts(path_from(review->arena, snapshot->folder, path)).is_file;
}

/* A shared database may list a file that one side lacks, or that has yet to be generated. */
static bool is_built_on(const Review *review, const char *path, int side)
{
    const char *build = review->databases[side].folder, *root = review->snapshots[side].tree->root;
    bool is_generated =
        !path_below(build, root) && path_below(build, path_from(review->arena, root, path));
    return review->scope.is_configured || is_generated || is_on_side(review, path, side);
}

static void add_listed(UnitLister *lister, int side)
{
    Review *review = lister->review;
    const Snapshot *snapshot = &review->snapshots[side];
    FOR_EACH (const Recipe, recipe, &review->databases[side].recipes) {
        const char *path = path_within(review->arena, snapshot_root(snapshot), recipe->listed_as);
        path = path ? path : snapshot_relative(review->arena, snapshot, recipe->source);
        if (!is_built_on(review, path, side))
            continue;
        Unit *unit = unit_at(lister, path);
        unit->paths[side] = path;
        ARRAY_PUSH(review->arena, &unit->listed[side], *recipe);
    }
}

static void add_unlisted(UnitLister *lister, const char *path, bool is_optional)
{
    if (names_contain(&lister->names, path))
        return;
    Unit *unit = unit_at(lister, path);
    unit->is_optional = is_optional;
    for (int side = 0; side < SIDES; side++)
        unit->paths[side] = is_on_side(lister->review, path, side) ? path : NULL;
}

/* A .cpp file that comes or goes, among those that the build compiles as CUDA, is taken for one. */
static bool seems_cuda(const Review *review, const char *path)
{
    Arena *arena = review->arena;
    const Recipe *nearest =
        nearest_recipe(&review->databases[SIDE_B],
                       path_in(arena, snapshot_root(&review->snapshots[SIDE_B]), path));
    bool is_lone = is_on_side(review, path, SIDE_A) != is_on_side(review, path, SIDE_B);
    if (ends_with(path, ".cu") || !is_c_source(path))
        return ends_with(path, ".cu");
    const char *code = without_comments(arena, both_texts(arena, review, path));
    return (is_lone && nearest && ends_with(nearest->source, strrchr(path, '.'))) ||
           (strstr(code, "__global__") && has_device_keyword(arena, code));
}

/* A build that was configured for its side is up to date, so what it leaves out is not tried. */
static void add_changed(UnitLister *lister, const char *path)
{
    const Review *review = lister->review;
    bool is_new = !is_on_side(review, path, SIDE_A) && ends_with(path, ".cu");
    if (!review->scope.is_configured && is_in_paths(review, path) && !is_ignored(review, path) &&
        seems_cuda(review, path))
        add_unlisted(lister, path, !is_new);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(unit_name(a), unit_name(b));
}

void list_units(Review *review)
{
    UnitLister lister = {.review = review};
    for (int side = 0; side < SIDES; side++)
        add_listed(&lister, side);
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const Entry, entry, &review->snapshots[side].tree->entries)
            if (ends_with(entry->path, ".cu") &&
                (!has_database(review) || is_named(review, entry->path)))
                add_unlisted(&lister, entry->path, false);
    FOR_EACH (const char *, path, &review->changed)
        add_changed(&lister, *path);
    join_renamed_units(review);
    ARRAY_SORT(&review->units, compare_names);
}

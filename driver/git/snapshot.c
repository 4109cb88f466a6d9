#include "driver/git/snapshot.h"

#include "driver/git/export.h"
#include "support/os/disk.h"
#include "support/paths.h"

static const char *in_snapshot(const Snapshot *snapshot, const char *path)
{
    return path_in(snapshot->tree->arena, snapshot->folder, path);
}

static const char *in_checkout(const Snapshot *snapshot, const char *path)
{
    return path_in(snapshot->tree->arena, snapshot->tree->root, path);
}

/* Nothing may be put below a link, which could lead into the checkout. */
static bool make_way(const Snapshot *snapshot, const char *path)
{
    const char *parent = folder_of(snapshot->tree->arena, path);
    if (!*parent)
        return true;
    const char *folder = in_snapshot(snapshot, parent);
    return make_way(snapshot, parent) && (link_facts(folder).is_folder || make_folder(folder));
}

bool snapshot_borrow(const Snapshot *snapshot, const char *path)
{
    const char *own = in_snapshot(snapshot, path), *original = in_checkout(snapshot, path);
    return make_way(snapshot, path) &&
           (snapshot->is_copy ? copy_file(original, own) : make_link(own, original));
}

/* A folder cannot be a link if the commit has it too, or if the drive allows none; then what it
 * holds is linked. Whatever else the commit has in that place stays. */
static void share(const Snapshot *snapshot, const char *path)
{
    Arena *arena = snapshot->tree->arena;
    if (is_binary_format(path) || snapshot_borrow(snapshot, path) ||
        !link_facts(in_checkout(snapshot, path)).is_folder)
        return;
    Strings names = folder_entries(arena, in_checkout(snapshot, path));
    FOR_EACH (const char *, name, &names)
        share(snapshot, path_in(arena, path, *name));
}

static bool is_needed(const Snapshot *snapshot, const Entry *entry)
{
    return entry->kind == ENTRY_LINK ||
           (entry->kind == ENTRY_FILE &&
            (snapshot->is_copy || !is_binary_format(entry->path) || is_object_format(entry->path)));
}

static bool add_files_from_git(const Snapshot *snapshot, Error *error)
{
    const Tree *tree = snapshot->tree;
    FOR_EACH (const Repository, repository, &tree->repositories) {
        EntryList entries = {0};
        FOR_EACH (const Entry, entry, &tree->entries)
            if (!entry->is_on_disk && is_needed(snapshot, entry) &&
                equals(entry->repository, repository->path))
                ARRAY_PUSH(tree->arena, &entries, entry);
        if (!export_files(tree, repository, &entries, snapshot->folder, error))
            return false;
    }
    return true;
}

static bool add_files_from_disk(const Snapshot *snapshot, Error *error)
{
    FOR_EACH (const Entry, entry, &snapshot->tree->entries) {
        const char *own = in_snapshot(snapshot, entry->path);
        if (entry->kind == ENTRY_SUBMODULE && make_way(snapshot, entry->path))
            make_folder(own);
        if (entry->is_on_disk && is_needed(snapshot, entry) &&
            !snapshot_borrow(snapshot, entry->path) && !link_facts(own).exists)
            return cannot_use_temporary(error);
    }
    return true;
}

/* Of what git ignores, a copy gets only local settings, such as Makefile.config. Old objects would
 * keep make from running the compiler, and old generated files could hide a change. */
static bool is_local_setting(const char *path)
{
    return !strchr(path, '/') && (has_extension(path, "config mk cmake inc ini") ||
                                  equals(path, "CMakeUserPresets.json"));
}

static bool add_ignored_files(const Snapshot *snapshot, const char *repository, Error *error)
{
    Git git = git_in(snapshot->tree, repository);
    Text listing;
    if (!GIT(&git, &listing, error, "ls-files", "-z", "--others", "--ignored", "--directory",
             "--exclude-standard"))
        return false;
    Strings names = split_at_nuls(&listing);
    FOR_EACH (const char *, name, &names)
        if (!snapshot->is_copy || is_local_setting(*name))
            share(snapshot, path_from(git.arena, repository, *name));
    return true;
}

static bool add_unversioned_files(const Snapshot *snapshot, Error *error)
{
    const Tree *working = snapshot->tree->working;
    FOR_EACH (const Repository, repository, &snapshot->tree->repositories)
        if (!add_ignored_files(snapshot, repository->path, error))
            return false;
    if (snapshot->is_copy)
        return true;
    FOR_EACH (const Entry, entry, &working->entries)
        if (!entry->is_tracked && snapshot->shares_untracked)
            share(snapshot, entry->path);
    FOR_EACH (const char *, path, &working->built)
        share(snapshot, *path);
    return true;
}

static bool make_room(Snapshot *snapshot)
{
    if (!temporary_open(&snapshot->temporary, snapshot->tree->arena))
        return false;
    snapshot->folder = snapshot->temporary.path;
    if (!snapshot->is_copy)
        return true;
    snapshot->folder = temporary_file(&snapshot->temporary, "source");
    snapshot->build_folder = temporary_file(&snapshot->temporary, "build");
    return make_folder(snapshot->folder);
}

/* git writes first, while there is no link of ours to write through. */
bool snapshot_lay_out(Snapshot *snapshot, Error *error)
{
    if (snapshot->tree == snapshot->tree->working && !snapshot->is_copy) {
        snapshot->folder = snapshot->tree->root;
        return true;
    }
    return (make_room(snapshot) || cannot_use_temporary(error)) &&
           add_files_from_git(snapshot, error) && add_files_from_disk(snapshot, error) &&
           add_unversioned_files(snapshot, error);
}

void snapshot_close(Snapshot *snapshot)
{
    temporary_close(&snapshot->temporary);
}

Text snapshot_read(Arena *arena, const Snapshot *snapshot, const char *path)
{
    const char *whole = is_absolute(path) ? path : path_in(arena, snapshot->folder, path);
    return file_facts(whole).is_file ? read_whole_file(arena, whole) : (Text){.arena = arena};
}

const char *snapshot_relative(Arena *arena, const Snapshot *snapshot, const char *path)
{
    const char *inside = path_below(snapshot->folder, path);
    const char *beside = snapshot->is_copy ? path_below(snapshot->temporary.path, path) : NULL;
    return inside ? inside : beside ? path_in(arena, "..", beside) : path;
}

const char *snapshot_neutral(Arena *arena, const Snapshot *snapshot, const char *text)
{
    return snapshot && snapshot->is_copy ? replace_all(arena, text, snapshot->temporary.path, "..")
                                         : text;
}

const char *snapshot_name_of(Arena *arena, const Snapshot *snapshot, const char *path)
{
    const Tree *tree = snapshot->tree;
    const char *whole = is_absolute(path) ? path : path_in(arena, snapshot->folder, path);
    const char *real = real_path(arena, whole);
    if (!real)
        return path;
    const char *own = snapshot_relative(arena, snapshot, real);
    const char *name = path_below(tree->root, real);
    if (!is_absolute(own) || !name)
        return own;
    const Entry *entry = tree_find(tree, name);
    return is_foreign_to(tree, name) || (entry && !entry->is_on_disk) ? NULL : name;
}

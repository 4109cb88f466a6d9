#include "driver/git/submodules.h"

#include "support/os/disk.h"

static bool is_checked_out(const Tree *working, const char *path)
{
    FileFacts mark = file_facts(arena_format(working->arena, "%s/%s/.git", working->root, path));
    return mark.is_file || mark.is_folder;
}

static bool open_in_commit(Tree *tree, const char *path, Strings *unfetched, Error *error)
{
    const Entry *entry = tree_find(tree, path);
    Git git = git_in(tree, path);
    Error absent;
    if (!entry || entry->kind != ENTRY_SUBMODULE)
        return true;
    if (ASK_GIT(&git, &absent, "cat-file", "-e", entry->version))
        return open_submodule(tree, path, error);
    borrow_submodule(tree, path);
    add_new_string(tree->arena, unfetched, path);
    return true;
}

/* Opening one adds entries, and so its own submodules get their turn. */
bool open_submodules(Tree *working, Tree *base, Tree *head, Strings *unfetched, Error *error)
{
    for (uint32_t i = 0; i < working->entries.count; i++) {
        Entry entry = working->entries.items[i];
        if (entry.kind == ENTRY_SUBMODULE && is_checked_out(working, entry.path) &&
            !(open_submodule(working, entry.path, error) &&
              open_in_commit(base, entry.path, unfetched, error) &&
              open_in_commit(head, entry.path, unfetched, error)))
            return false;
    }
    return true;
}

#include "driver/git/export.h"

#include "support/os/disk.h"
#include "support/os/temporary.h"
#include "support/paths.h"

enum { MOST_FAILURES = 20 };

typedef struct {
    Git git;
    const Repository *repository;
    const char *folder;
    TemporaryFolder temporary;
} Export;

/* An index of our own must leave nothing in the repository, and wake no hook or monitor. */
#define PRIVATE_INDEX                                                                              \
    "-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null",      \
        "-c", "core.sparseCheckout=false"

static bool give_input(Export *e, const Text *text, Error *error)
{
    e->git.input = temporary_file(&e->temporary, "input");
    return write_whole_file(e->git.input, text_string(text), text->length) ||
           cannot_use_temporary(error);
}

/* The remote from which a partial clone gets what it lacks, or NULL. */
static const char *find_promisor(const Git *git)
{
    Error none;
    const char *key =
        ASK_GIT(git, &none, "config", "--name-only", "--get-regexp", "^remote\\..*\\.promisor$");
    return key ? arena_copy(git->arena, key + strlen("remote."),
                            strlen(key) - strlen("remote..promisor"))
               : NULL;
}

/* Left to itself, git would ask for each in a request of its own. */
static void fetch_missing_blobs(Export *e, const EntryList *entries)
{
    Arena *arena = e->git.arena;
    const char *remote = find_promisor(&e->git);
    Text objects, wanted = {.arena = arena};
    Error ignored; /* what is still missing shows when it is to be written */
    if (!remote || !GIT(&e->git, &objects, &ignored, "rev-list", "--objects", "--no-walk",
                        "--missing=print", e->repository->commit))
        return;
    Strings lines = split_at(arena, text_string(&objects), '\n');
    Names missing = {0};
    FOR_EACH (const char *, line, &lines)
        if (**line == '?')
            names_include(arena, &missing, *line + 1);
    FOR_EACH (const Entry *, entry, entries)
        if (names_contain(&missing, (*entry)->version))
            text_format(&wanted, "%s\n", (*entry)->version);
    if (wanted.length && give_input(e, &wanted, &ignored))
        GIT(&e->git, &objects, &ignored, "-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0",
            "-c", "maintenance.auto=false", "fetch", "--no-tags", "--no-write-fetch-head",
            "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote);
}

static Text names_from(const Export *e, const EntryList *entries, uint32_t first)
{
    Text names = {.arena = e->git.arena};
    for (uint32_t i = first; i < entries->count; i++) {
        const char *name = path_below(e->repository->path, entries->items[i]->path);
        text_add_bytes(&names, name, strlen(name) + 1);
    }
    return names;
}

static bool is_written(const Export *e, const Entry *entry)
{
    return link_facts(path_in(e->git.arena, e->folder, entry->path)).exists;
}

/* A filter that fails ends git, which is then run again for the files after that one. */
static bool write_files(Export *e, const EntryList *entries, Error *error)
{
    Arena *arena = e->git.arena;
    const char *prefix =
        arena_format(arena, "--prefix=%s/", path_in(arena, e->folder, e->repository->path));
    Text output;
    Error ignored;
    for (uint32_t next = 0, failures = 0; next < entries->count && failures < MOST_FAILURES;
         next++, failures++) {
        Text names = names_from(e, entries, next);
        if (!give_input(e, &names, error))
            return false;
        if (GIT(&e->git, &output, &ignored, PRIVATE_INDEX, "checkout-index", prefix, "-z",
                "--stdin"))
            break;
        while (next < entries->count && is_written(e, entries->items[next]))
            next++;
    }
    return true;
}

bool export_files(const Tree *tree, const Repository *repository, const EntryList *entries,
                  const char *folder, Error *error)
{
    Export e = {git_in(tree, repository->path), repository, .folder = folder};
    Text output;
    if (!entries->count)
        return true;
    if (!temporary_open(&e.temporary, tree->arena))
        return cannot_use_temporary(error);
    const char *commit = repository->commit;
    if (commit) {
        fetch_missing_blobs(&e, entries);
        e.git.index = temporary_file(&e.temporary, "index");
    }
    bool is_done = (!commit || GIT(&e.git, &output, error, PRIVATE_INDEX, "read-tree", commit)) &&
                   write_files(&e, entries, error);
    temporary_close(&e.temporary);
    return is_done;
}

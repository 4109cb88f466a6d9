/* A tree as a folder in which a compiler can run. The working tree is one already. A commit is laid
 * out in a temporary folder: files that differ are written, and the rest are links into the
 * checkout, as is all that git ignores there, such as generated headers.
 *
 * Build scripts write where they like, so for them either tree is laid out as a copy without such
 * links, beside a folder for the build. */
#ifndef DRIVER_GIT_SNAPSHOT_H
#define DRIVER_GIT_SNAPSHOT_H

#include "driver/git/tree.h"
#include "support/os/temporary.h"

/* Set the first three, and zero the rest. */
typedef struct {
    const Tree *tree;
    bool is_copy;
    bool shares_untracked; /* such files are no part of a change between two commits */
    const char *folder;
    const char *build_folder; /* of a copy */
    TemporaryFolder temporary;
} Snapshot;

bool snapshot_lay_out(Snapshot *snapshot, Error *error);
void snapshot_close(Snapshot *snapshot);

/* The folder for which its build was configured: a copy's own, and else the checkout. */
static inline const char *snapshot_root(const Snapshot *snapshot)
{
    return snapshot->is_copy ? snapshot->folder : snapshot->tree->root;
}

/* Gives a commit's snapshot a file of the checkout. False if it has one of that name. */
bool snapshot_borrow(const Snapshot *snapshot, const char *path);

/* Empty if the snapshot has no such file. */
Text snapshot_read(Arena *arena, const Snapshot *snapshot, const char *path);

/* The path from the snapshot's folder, if it leads into that or the build folder of a copy. */
const char *snapshot_relative(Arena *arena, const Snapshot *snapshot, const char *path);

/* The text without the name of a copy's temporary folder, which differs from run to run. */
const char *snapshot_neutral(Arena *arena, const Snapshot *snapshot, const char *text);

/* The tree's name for a file that the compiler read, or else its absolute path. NULL if it went
 * round the snapshot, to a file in the checkout that the tree has in another version. */
const char *snapshot_name_of(Arena *arena, const Snapshot *snapshot, const char *path);

#endif

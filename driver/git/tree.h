/* The list of the files of a commit, or of the working tree. Paths are relative to the root. */
#ifndef DRIVER_GIT_TREE_H
#define DRIVER_GIT_TREE_H

#include "driver/git/git.h"
#include "support/names.h"

typedef enum { ENTRY_FILE, ENTRY_LINK, ENTRY_SUBMODULE, ENTRY_OPENED_SUBMODULE } EntryKind;

typedef struct {
    const char *path;
    const char *version;    /* git's id for the content, or the stamp of an edited file */
    const char *repository; /* the submodule that holds it, or "" */
    EntryKind kind;
    bool is_tracked, is_on_disk; /* the second: the working tree has this very content */
} Entry;

/* The checkout's own repository, or a submodule's. */
typedef struct {
    const char *path;
    const char *commit; /* NULL for its working tree */
} Repository;

typedef struct Tree {
    Arena *arena;
    const char *root;
    const struct Tree *working; /* itself, if it is the working tree */
    Names paths;                /* numbered like the entries */
    ARRAY(Entry) entries;
    ARRAY(Repository) repositories;
    Strings built; /* of the working tree: what a build left there, and git does not ignore */
} Tree;

/* With uncommitted edits and new files. `build_folder` may be NULL. */
bool read_working_tree(Arena *arena, const char *root, const char *build_folder, Tree *tree,
                       Error *error);
bool read_commit_tree(const Tree *working, const char *commit, Tree *tree, Error *error);

/* Adds the files of a submodule. In a commit's tree, open it in the working tree first. */
bool open_submodule(Tree *tree, const char *path, Error *error);

/* Adds them as they are checked out, for want of the commit that the tree asks for. */
void borrow_submodule(Tree *tree, const char *path);

/* Runs git in the checkout, or in one of its submodules. */
Git git_in(const Tree *tree, const char *repository);

/* NULL if the tree has no such file. */
const Entry *tree_find(const Tree *tree, const char *path);

/* Whether only the working tree knows the path as one of the project's files. */
bool is_foreign_to(const Tree *tree, const char *path);

/* Pictures, archives, weights and the like, which no compiler reads. */
bool is_binary_format(const char *path);

/* Of those, objects and libraries, which may hold device code. */
bool is_object_format(const char *path);

#endif

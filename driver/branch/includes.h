/* What the #include lines of a tree seem to lead to, for where the compiler cannot be asked. It
 * errs towards too many: a name that is not found beside its includer stands for every file whose
 * path ends that way. A review uses it to add files and folders, and never to leave one out. */
#ifndef DRIVER_BRANCH_INCLUDES_H
#define DRIVER_BRANCH_INCLUDES_H

#include "driver/git/snapshot.h"
#include "support/map.h"

typedef struct {
    Indices included; /* entries of the tree */
    Strings folders;  /* without which the compiler would not find some of those */
    bool is_scanned, includes_by_macro;
    uint32_t last_visit;
} IncludeNode;

/* Set the first, and zero the rest. */
typedef struct {
    const Snapshot *snapshot;
    IncludeNode *nodes; /* numbered like the tree's entries */
    Map last_with_name; /* those, chained by file name */
    uint32_t *earlier_with_name;
    uint32_t visits;
} IncludeGraph;

typedef struct {
    Strings files;   /* the source itself, and all that it may include */
    Strings folders; /* of the tree, in which only flags could make the compiler find some */
    bool includes_by_macro;
} IncludeGuess;

IncludeGuess guess_includes(Arena *arena, IncludeGraph *graph, const char *source);

#endif

/* What a run of the compiler read. Where a reading holds, the same command gives the same result.
 * That is how the cache knows an entry to be good, and a review knows a file to be untouched. */
#ifndef DRIVER_COMPILE_READING_H
#define DRIVER_COMPILE_READING_H

#include "driver/git/snapshot.h"

typedef struct {
    const char *path;    /* as the compiler spelled it, but relative if it is in the snapshot */
    const char *version; /* "" for a file that must not be there */
} Dependency;

/* A compiler lists only what it found. A new file changes the result too, if it is found earlier in
 * the search or answers a __has_include. So a reading has a hash of the namesakes: the files in any
 * of the searched folders that have a name which was sought. */
typedef struct {
    ARRAY(Dependency) dependencies;
    Strings folders; /* searched, besides those of the dependencies */
    Strings tested;  /* what directives quote, and __has_include may therefore have sought */
    uint64_t namesakes;
} Reading;

typedef ARRAY(Reading) Readings;

/* The files as a compiler sees them, each looked at once. For one thread. Set the first two. */
typedef struct {
    Arena *arena;
    const Snapshot *snapshot; /* NULL for the current folder */
    Names files, folders;
    Strings versions;        /* numbered like the files */
    ARRAY(Strings) listings; /* numbered like the folders */
} FileView;

/* In the message for a compiler that read the other side's version of a file. */
#define STRAYED "from the working tree, not from the commit"

/* The files of the make rule that -M writes. */
Strings prerequisites_in(Arena *arena, const char *rule);

/* Completes a reading that has its `folders`, and in `tested` what the flags quote. Fails if the
 * compiler strayed from the snapshot. */
bool take_reading(FileView *view, const Strings *paths, Reading *reading, Error *error);

bool reading_holds(FileView *view, const Reading *reading);

/* False if a file changed after `start`, since the compiler may have seen either version. */
bool has_reading_settled(const FileView *view, const Reading *reading, int64_t start);

/* A copy that needs nothing of the original's arena. */
Reading kept_reading(Arena *arena, const Reading *reading);

#endif

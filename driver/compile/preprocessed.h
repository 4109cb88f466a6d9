/* What the preprocessor made of a project's own lines. */
#ifndef DRIVER_COMPILE_PREPROCESSED_H
#define DRIVER_COMPILE_PREPROCESSED_H

#include "driver/git/snapshot.h"

/* A hash of the lines that come from the snapshot's files. Adds each file that the text names. */
uint64_t hash_own_lines(Arena *arena, const char *text, const Snapshot *snapshot, Strings *files);

/* The lines that come from no system header. Each is its number, its file's name and its code, with
 * tabs between them. Adds each file that the text names. */
const char *own_code_in(Arena *arena, const char *text, const Snapshot *snapshot, Strings *files);

#endif

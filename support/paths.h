/* Paths as text, with / between their parts. Nothing here looks at the disk. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

#include "support/os/path_syntax.h"
#include "support/text.h"

static inline bool is_absolute(const char *path)
{
    return root_length(path) > 0;
}

/* "old/k.ptx", whether or not the folder ends with a slash. */
const char *path_in(Arena *arena, const char *folder, const char *name);

/* Where `path` leads from `folder`, without `.`, needless `..` or a final slash. The path may
 * be spelled in any way that the system allows. */
const char *path_from(Arena *arena, const char *folder, const char *path);

/* "src" for "src/k.cu", and "" for "k.cu". */
const char *folder_of(Arena *arena, const char *path);

/* The rest of a path that lies in a folder: "" for the folder itself, and NULL if it lies outside.
 * The folder "" holds every relative path. */
const char *path_below(const char *folder, const char *path);

/* That rest, or the path itself if it lies outside. */
const char *shortened_path(const char *folder, const char *path);

/* `extensions` is a list such as "cu cuh h". */
bool has_extension(const char *path, const char *extensions);

/* As in .gitignore: a pattern with a slash starts at the root, any other fits a name at any depth,
 * and a folder stands for all that it holds. * is any bytes, and ? is one. */
bool path_fits_any(const char *path, const Strings *patterns);

#endif

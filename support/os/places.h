/* Where this system keeps programs, caches and temporary files. */
#ifndef SUPPORT_OS_PLACES_H
#define SUPPORT_OS_PLACES_H

#include "support/array.h"

/* What differs about nvcc from one system to another. */
typedef struct {
    const char *preprocessor;     /* the host's compiler, which nvcc runs */
    const char *last_resort;      /* its flags, up to a folder of headers to search last */
    const char *shell;            /* the words that come before a command for the shell */
    const char *shell_characters; /* those that nvcc lets the shell interpret in a file's name */
    const char *how_to_find;      /* follows "Install the CUDA toolkit and" */
} Toolchain;

extern const Toolchain TOOLCHAIN;

/* The absolute path of the program that a name or a path stands for, or NULL. Links are kept, since
 * clang++ and ccache act on the name by which they are called. Windows looks in CUDA_PATH too. */
const char *find_program(Arena *arena, const char *name);

/* Where the host's compiler looks for headers without a flag, as far as users put any there. */
Strings system_include_folders(Arena *arena);

/* A folder of that name in the user's cache, which need not exist yet. NULL without a home. */
const char *cache_folder(Arena *arena, const char *name);

/* The variables that name the folder for temporary files, with spaces between. We heed the first.
 */
extern const char TEMPORARY_VARIABLES[];

/* Makes a new folder there, for this user alone, and returns its real path. Returns NULL and sets
 * errno if it fails. */
const char *make_private_folder(Arena *arena);

#endif

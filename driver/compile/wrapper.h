/* A wrapper, such as Kokkos's nvcc_wrapper, takes other flags than nvcc and adds some of its own.
 * To learn what it does, it is run with a script in nvcc's place that only records its arguments.
 */
#ifndef DRIVER_COMPILE_WRAPPER_H
#define DRIVER_COMPILE_WRAPPER_H

#include "support/text.h"

typedef enum {
    WRAPS_NOTHING,
    WRAPS_NVCC,        /* with the arguments that were recorded */
    WRAPS_NVCC_UNSEEN, /* by its full path, so it has to be taken for nvcc itself */
} Wrapping;

/* Tries the program on an empty file with that file's extension. */
Wrapping try_wrapper(Arena *arena, const char *program, const char *file);

/* Replaces `words` by what the program, run in `folder`, gives to nvcc for them. */
Wrapping unwrap(Arena *arena, const char *program, const char *folder, Strings *words);

#endif

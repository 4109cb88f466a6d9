/* Which modules of an input a command works on. */
#ifndef ANALYZE_MODULES_H
#define ANALYZE_MODULES_H

#include "input/input.h"

/* What the user asked for, beyond the files. */
typedef struct {
    const char *arch;     /* only modules for this target; NULL for all */
    const char *function; /* only functions that match this pattern; NULL for all */
    const char *ptxas;    /* the assembler to run; NULL for none */
    bool wants_patch, wants_listings;
    uint32_t most_functions; /* in each of those; NONE for no limit */
    unsigned threads;
    /* If set, called after each module or pair, by one thread at a time. */
    void (*on_progress)(void *context, uint32_t done, uint32_t count);
    void *progress_context;
} Request;

/* Opens an input, and with an `arch` such as "sm_80" keeps only the modules for that target. It is
 * an error if there are none. Call input_close afterwards, whether it succeeds or not. */
bool open_modules(Input *input, const char *path, const char *arch, Error *error);

/* The selection alone, which may leave no module. `error` then says which targets there are. */
bool keep_modules_for(Input *input, const char *arch, Error *error);

/* The bytes of a plain file that are in no module: a byte-order mark, NULs at the end. */
int64_t bytes_round_modules(const Input *input, int64_t module_bytes);

#endif

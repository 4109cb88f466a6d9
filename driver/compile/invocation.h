/* One run of a compiler, for one target. */
#ifndef DRIVER_COMPILE_INVOCATION_H
#define DRIVER_COMPILE_INVOCATION_H

#include "driver/compile/cache.h"
#include "driver/compile/compile.h"

typedef struct {
    Arena arena; /* of the entry */
    Compilation *compilation;
    const char *root; /* the folder from which the command's paths start */
    Strings command;  /* without the files to write */
    const char *key;
    CacheEntry entry;
} Invocation;

/* Fills in the entry, and puts it in the cache if it would come out the same again. Fails, with the
 * reason as the entry's failure, only for what is no fault of the file. */
bool invoke_compiler(Invocation *run, const Cache *cache, const CompileOptions *options);

/* Copies an entry into the run. */
void adopt_entry(Invocation *run, const CacheEntry *entry);

#endif

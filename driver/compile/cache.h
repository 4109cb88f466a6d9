/* Keeps what compilers gave between runs, in the user's cache folder. It is only ever a shortcut:
 * an entry that is damaged, or cannot be written, costs one compile. */
#ifndef DRIVER_COMPILE_CACHE_H
#define DRIVER_COMPILE_CACHE_H

#include "driver/compile/reading.h"
#include "support/map.h"

typedef struct {
    const char *folder; /* NULL if there is no cache */
    int64_t most_bytes;
    Strings names;     /* of the entries, when it was opened */
    Map last_with_key; /* those, chained by the hash of their key */
    uint32_t *earlier_with_key;
} Cache;

typedef struct {
    Reading reading;
    const char *result;  /* PTX, or a hash of preprocessed text, or "" */
    const char *failure; /* the compiler's message, or NULL */
} CacheEntry;

/* Fails only if PTXDIFF_CACHE_MB is no number. */
bool cache_open(Arena *arena, Cache *cache, Error *error);

/* A key has an entry for each version of the files. This finds one whose reading holds. */
bool cache_get(Arena *arena, const Cache *cache, const char *key, FileView *view,
               CacheEntry *entry);
void cache_put(Arena *arena, const Cache *cache, const char *key, const CacheEntry *entry);

/* Removes the entries that were used longest ago, until the rest fit. */
void cache_trim(Arena *arena, const Cache *cache);

#endif

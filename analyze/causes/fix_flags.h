/* A fix as compiler flags, for those fixes that need no edit to the source. */
#ifndef ANALYZE_CAUSES_FIX_FLAGS_H
#define ANALYZE_CAUSES_FIX_FLAGS_H

#include "support/array.h"

#include <stdbool.h>

/* Each is NULL, or flags in their usual spelling with a space between them. */
typedef struct {
    const char *add, *drop;
} FixFlags;

static inline bool has_flags(FixFlags flags)
{
    return flags.add || flags.drop;
}

/* One side of FixFlags as a list, which is empty for NULL. */
Strings flag_list(Arena *arena, const char *flags);

/* A compiler's arguments with the fix applied. A flag is dropped in each of its spellings, and is
 * added only where it is missing. */
Strings apply_fix_flags(Arena *arena, const Strings *arguments, FixFlags flags);

#endif

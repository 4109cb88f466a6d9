/* A total copies what it keeps of a part, so that the part's arena can be freed with all the
 * by-products in it. */
#ifndef ANALYZE_COMPARE_KEEP_H
#define ANALYZE_COMPARE_KEEP_H

#include "support/array.h"

/* Takes the addresses of fields, and points each that is not NULL to a copy of its string. */
#define KEEP_STRINGS(arena, ...) keep_strings(arena, (const char **const[]){__VA_ARGS__, NULL})
void keep_strings(Arena *arena, const char **const *fields);

/* Gives an array a copy of its elements, without room to spare. */
#define KEEP_ITEMS(arena, array)                                                                   \
    ((array)->capacity = (array)->count,                                                           \
     (array)->items = keep_bytes(arena, (array)->items, (array)->count * sizeof *(array)->items))

/* Appends the elements of `part`, and calls keep(arena, element) for each to copy what it holds. */
#define KEEP_APPENDED(arena, total, part, keep)                                                    \
    for (uint32_t appended = 0; appended < (part)->count; appended++) {                            \
        ARRAY_PUSH(arena, total, (part)->items[appended]);                                         \
        keep(arena, ARRAY_LAST(total));                                                            \
    }

/* NULL if there is nothing to copy. */
void *keep_bytes(Arena *arena, const void *bytes, size_t size);

/* As add_new_strings, with copies. */
void keep_new_strings(Arena *arena, Strings *total, const Strings *part);

#endif

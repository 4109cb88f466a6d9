#include "analyze/compare/keep.h"

#include <string.h>

void keep_strings(Arena *arena, const char **const *fields)
{
    for (; *fields; fields++)
        if (**fields)
            **fields = arena_string(arena, **fields);
}

void *keep_bytes(Arena *arena, const void *bytes, size_t size)
{
    return bytes && size ? memcpy(arena_alloc(arena, size), bytes, size) : NULL;
}

void keep_new_strings(Arena *arena, Strings *total, const Strings *part)
{
    uint32_t first = total->count;
    add_new_strings(arena, total, part);
    for (uint32_t i = first; i < total->count; i++)
        total->items[i] = arena_string(arena, total->items[i]);
}

#include "support/array.h"

#include <string.h>

enum { FIRST_CAPACITY = 4, LARGE_ITEM = 64, MOST_NOTES = 32 };

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size)
{
    size_t old_capacity = *capacity;
    if (old_capacity > UINT32_MAX / 2)
        out_of_memory();
    *capacity = old_capacity ? *capacity * 2 : item_size > LARGE_ITEM ? 1 : FIRST_CAPACITY;
    return arena_grow(arena, items, old_capacity * item_size, size_of_many(*capacity, item_size));
}

void add_new_string(Arena *arena, Strings *strings, const char *string)
{
    for (uint32_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0)
            return;
    if (strings->count < MOST_NOTES)
        ARRAY_PUSH(arena, strings, string);
}

void add_new_strings(Arena *arena, Strings *strings, const Strings *more)
{
    for (uint32_t i = 0; i < more->count; i++)
        add_new_string(arena, strings, more->items[i]);
}

int compare_indices(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

uint32_t *new_indices(Arena *arena, size_t count)
{
    size_t size = size_of_many(count, sizeof(uint32_t));
    return memset(arena_grow(arena, NULL, 0, size), 0xFF, size);
}

void *new_table(Arena *arena, size_t size)
{
    return memset(arena_grow(arena, NULL, 0, size), 0, size);
}

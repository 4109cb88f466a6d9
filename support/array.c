#include "support/array.h"

enum { FIRST_CAPACITY = 4 };

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size)
{
    size_t old_capacity = *capacity;
    if (old_capacity > UINT32_MAX / 2)
        out_of_memory();
    *capacity = old_capacity ? *capacity * 2 : FIRST_CAPACITY;
    return arena_grow(arena, items, old_capacity * item_size, *capacity * item_size);
}

int compare_indices(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

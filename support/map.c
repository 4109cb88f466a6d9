#include "support/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

void map_enlarge(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->slots = new_table(arena, map->capacity * sizeof *map->slots);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].used)
            *map_slot(map, old.slots[i].key) = old.slots[i];
    arena_release(arena, old.slots, old.capacity * sizeof *old.slots);
}

void map_reserve(Arena *arena, Map *map, uint32_t count)
{
    for (map->capacity = FIRST_CAPACITY; map->capacity / 2 <= count;)
        map->capacity *= 2;
    map->slots = new_table(arena, map->capacity * sizeof *map->slots);
}

void map_clear(Map *map)
{
    if (map->count)
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

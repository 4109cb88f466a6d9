/* A hash table from 64-bit keys to indices or counts. A zeroed Map is empty and ready. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/array.h"
#include "support/hash.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    uint32_t used;
} MapSlot;

typedef struct {
    MapSlot *slots;
    uint32_t count, capacity;
} Map;

/* Makes room for `count` keys in an empty map, where that is known. */
void map_reserve(Arena *arena, Map *map, uint32_t count);

/* Empties it, and keeps its room. */
void map_clear(Map *map);

void map_enlarge(Arena *arena, Map *map);

/* Where the key is, or would go. */
static inline MapSlot *map_slot(const Map *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1, at = (uint32_t)hash_mix(0, key) & mask;
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

/* Returns NONE for a key that is absent. */
static inline uint32_t map_get(const Map *map, uint64_t key)
{
    if (!map->count)
        return NONE;
    const MapSlot *slot = map_slot(map, key);
    return slot->used ? slot->value : NONE;
}

/* Returns the key's value, first set to `initial` if it was absent. Valid until the next call.
 * Always pass the same arena. */
static inline uint32_t *map_at(Arena *arena, Map *map, uint64_t key, uint32_t initial)
{
    if (map->count >= map->capacity / 2)
        map_enlarge(arena, map);
    MapSlot *slot = map_slot(map, key);
    if (!slot->used) {
        *slot = (MapSlot){key, initial, 1};
        map->count++;
    }
    return &slot->value;
}

static inline void map_put(Arena *arena, Map *map, uint64_t key, uint32_t value)
{
    *map_at(arena, map, key, value) = value;
}

#endif

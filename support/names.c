#include "support/names.h"

#include "support/hash.h"

#include <stdbool.h>

enum { FIRST_CAPACITY = 16, PROBE_STEP = 11 };

#define HASHED ((uint64_t)1 << 63)

static inline uint64_t four_bytes(const unsigned char *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* The bytes as a number, the last one lowest. Pieces that overlap save a loop. */
static inline uint64_t packed(const unsigned char *bytes, size_t length)
{
    if (length >= 4)
        return four_bytes(bytes) << 8 * (length - 4) | four_bytes(bytes + length - 4);
    return length ? (uint64_t)bytes[0] << 8 * (length - 1) |
                        (uint64_t)bytes[length / 2] << 8 * ((length - 1) / 2) | bytes[length - 1]
                  : 0;
}

/* A short name, as nearly every register's is, is its own key, and needs no further comparison. */
static inline uint64_t key_of(const char *text, size_t length)
{
    if (length >= sizeof(uint64_t))
        return hash_bytes(text, length) | HASHED;
    return (uint64_t)length << 8 * length | packed((const unsigned char *)text, length);
}

static bool spells(const NameEntry *entry, const char *text, size_t length)
{
    return entry->length == length && memcmp(entry->text, text, length) == 0;
}

static inline NameSlot *find_slot(const Names *names, uint64_t key, const char *text, size_t length)
{
    uint32_t mask = names->capacity - 1;
    /* %r120 to %r129 are used together, so they get neighbouring slots and share cache lines. */
    for (uint32_t at = (uint32_t)(hash_mix(0, key >> 4) + (key & 15));; at += PROBE_STEP) {
        NameSlot *slot = &names->slots[at & mask];
        if (!slot->number ||
            (slot->key == key &&
             (!(key & HASHED) || spells(&names->entries.items[slot->number - 1], text, length))))
            return slot;
    }
}

static void enlarge(Arena *arena, Names *names)
{
    Names old = *names;
    names->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    names->slots = new_table(arena, names->capacity * sizeof *names->slots);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].number)
            *find_slot(names, old.slots[i].key, "", 0) = old.slots[i];
    arena_release(arena, old.slots, old.capacity * sizeof *old.slots);
}

Name names_intern(Arena *arena, Names *names, const char *text, size_t length)
{
    if (names->entries.count >= names->capacity / 2)
        enlarge(arena, names);
    uint64_t key = key_of(text, length);
    NameSlot *slot = find_slot(names, key, text, length);
    if (!slot->number) {
        ARRAY_PUSH(arena, &names->entries,
                   (NameEntry){arena_copy(arena, text, length), (uint32_t)length,
                               (uint32_t)hash_mix(0, key)});
        *slot = (NameSlot){key, names->entries.count};
    }
    return slot->number - 1;
}

Name names_find(const Names *names, const char *text, size_t length)
{
    return names->capacity ? find_slot(names, key_of(text, length), text, length)->number - 1
                           : NONE;
}

#include "support/names.h"

#include "support/hash.h"

#include <stdbool.h>

enum { FIRST_CAPACITY = 256 };

static bool holds(const NameEntry *entry, const NameEntry *wanted)
{
    return entry->hash == wanted->hash && entry->length == wanted->length &&
           memcmp(entry->text, wanted->text, wanted->length) == 0;
}

static inline uint32_t *find_slot(const Names *names, const NameEntry *wanted)
{
    uint32_t mask = names->capacity - 1, at = wanted->hash & mask;
    while (names->slots[at] && !holds(&names->entries.items[names->slots[at] - 1], wanted))
        at = (at + 1) & mask;
    return &names->slots[at];
}

static void enlarge(Arena *arena, Names *names)
{
    names->capacity = names->capacity ? names->capacity * 2 : FIRST_CAPACITY;
    names->slots = ARENA_NEW(arena, uint32_t, names->capacity);
    for (Name name = 0; name < names->entries.count; name++)
        *find_slot(names, &names->entries.items[name]) = name + 1;
}

Name names_intern(Arena *arena, Names *names, const char *text, size_t length)
{
    if (names->entries.count >= names->capacity / 2)
        enlarge(arena, names);
    NameEntry entry = {text, (uint32_t)length, (uint32_t)hash_bytes(text, length)};
    uint32_t *slot = find_slot(names, &entry);
    if (!*slot) {
        entry.text = arena_copy(arena, text, length);
        ARRAY_PUSH(arena, &names->entries, entry);
        *slot = names->entries.count;
    }
    return *slot - 1;
}

Name names_find(const Names *names, const char *text, size_t length)
{
    NameEntry entry = {text, (uint32_t)length, (uint32_t)hash_bytes(text, length)};
    return names->capacity ? *find_slot(names, &entry) - 1 : NONE;
}

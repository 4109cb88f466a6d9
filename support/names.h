/* Interned strings: equal text gives an equal small number. A zeroed table is empty and ready. */
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include "support/array.h"

#include <stdbool.h>
#include <string.h>

/* Names count up from 0 in the order of their first appearance. */
typedef uint32_t Name;

typedef struct {
    const char *text; /* ends with a NUL */
    uint32_t length, hash;
} NameEntry;

typedef struct {
    uint64_t key;
    uint32_t number; /* a Name plus one; 0 in a free slot */
} NameSlot;

typedef struct {
    ARRAY(NameEntry) entries;
    NameSlot *slots;
    uint32_t capacity;
} Names;

Name names_intern(Arena *arena, Names *names, const char *text, size_t length);

/* Returns NONE for text that was never interned. */
Name names_find(const Names *names, const char *text, size_t length);

/* For a table that serves as a set of strings. The first returns whether the string is new. */
static inline bool names_include(Arena *arena, Names *names, const char *string)
{
    uint32_t count = names->entries.count;
    return names_intern(arena, names, string, strlen(string)) == count;
}

static inline bool names_contain(const Names *names, const char *string)
{
    return names_find(names, string, strlen(string)) != NONE;
}

static inline const char *names_text(const Names *names, Name name)
{
    return names->entries.items[name].text;
}

static inline uint32_t names_length(const Names *names, Name name)
{
    return names->entries.items[name].length;
}

#endif

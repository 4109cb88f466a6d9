/* Building and testing strings. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/array.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A string that grows in an arena. Start one with `Text text = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
void text_add_integer(Text *text, int64_t value);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Adds `separator`, unless the text is still empty. */
void text_separate(Text *text, const char *separator);

/* The text so far, with a NUL after it. Valid until the text grows. */
const char *text_string(const Text *text);

/* 33011 as "33,011". */
/* To about two digits, for a ratio: "0.25", "5.3", "85", "1,024". */
const char *rough_number(Arena *arena, double number);

const char *with_commas(Arena *arena, int64_t value);

/* "1 loop" or "2,048 loops", for nouns whose plural adds an s. */
const char *counted(Arena *arena, int64_t count, const char *noun);

/* "a.cu", "a.cu and b.cu", or "a.cu and 2 other files". The list must not be empty. */
const char *first_and_others(Arena *arena, const Strings *names, const char *noun);

/* The first `length` bytes of a longer text, and "...". It never splits a UTF-8 sequence. */
const char *cut_to(Arena *arena, const char *text, int length);

/* The pieces between separators. A separator at the end starts no further piece. */
Strings split_at(Arena *arena, const char *text, char separator);

/* Likewise at NULs, without copying. */
Strings split_at_nuls(const Text *text);

/* The pieces with a separator between each two. */
const char *join_with(Arena *arena, const Strings *pieces, const char *separator);

/* With each `part` replaced, which must not be empty. */
const char *replace_all(Arena *arena, const char *text, const char *part, const char *replacement);

/* Whether a word is in a list such as "cu cuh h". */
bool is_one_of(const char *word, const char *list);

static inline bool equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix);

/* Only the letters of ASCII have a case here. The first orders strings as strcmp does. */
int compare_ignoring_case(const char *a, const char *b);
bool starts_ignoring_case(const char *string, const char *prefix);
bool holds_ignoring_case(const char *string, const char *part);

/* Whether some part of a string fits a pattern, in which * is any bytes and ? is one. */
bool holds_pattern(const char *string, const char *pattern);

#endif

#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

/* Returns where `length` more bytes and a NUL may be written, and counts them in. */
static char *extend(Text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        text->bytes = arena_grow(text->arena, text->bytes, text->capacity, needed * 2);
        text->capacity = needed * 2;
    }
    char *place = text->bytes + text->length;
    text->length += length;
    place[length] = '\0';
    return place;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    if (length)
        memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c)
{
    *extend(text, 1) = c;
}

/* Listings print millions of numbers, and printf would take most of their time. */
void text_add_integer(Text *text, int64_t value)
{
    char digits[20], *first = digits + sizeof digits;
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--first = '-';
    text_add_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(text, length), length + 1, format, arguments);
    va_end(arguments);
}

void text_separate(Text *text, const char *separator)
{
    if (text->length)
        text_add(text, separator);
}

const char *text_string(const Text *text)
{
    if (!text->length)
        return "";
    text->bytes[text->length] = '\0'; /* the caller may have cut the text short */
    return text->bytes;
}

const char *with_commas(Arena *arena, int64_t value)
{
    if (value > -1000 && value < 1000)
        return arena_format(arena, "%" PRId64, value);
    int last_digits = (int)(value < 0 ? -(value % 1000) : value % 1000);
    return arena_format(arena, "%s,%03d", with_commas(arena, value / 1000), last_digits);
}

const char *counted(Arena *arena, int64_t count, const char *noun)
{
    return arena_format(arena, "%s %s%s", with_commas(arena, count), noun, count == 1 ? "" : "s");
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && equals(string + length - suffix_length, suffix);
}

int compare_ignoring_case(const char *a, const char *b)
{
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b))
        a++, b++;
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

bool starts_ignoring_case(const char *string, const char *prefix)
{
    while (*prefix && tolower((unsigned char)*string) == tolower((unsigned char)*prefix))
        string++, prefix++;
    return !*prefix;
}

bool holds_ignoring_case(const char *string, const char *part)
{
    while (*string && !starts_ignoring_case(string, part))
        string++;
    return *string || !*part;
}

/* After a mismatch, the last `*` takes one more byte. The pattern starts as if with one. */
bool holds_pattern(const char *string, const char *pattern)
{
    for (const char *s = string, *p = pattern; *p;) {
        if (*p == '*') {
            string = s;
            pattern = ++p;
        } else if (!*s) {
            return false;
        } else if (*p == '?' || *p == *s) {
            s++, p++;
        } else {
            s = ++string;
            p = pattern;
        }
    }
    return true;
}

const char *cut_to(Arena *arena, const char *text, int length)
{
    while ((text[length] & 0xC0) == 0x80)
        length--;
    return arena_format(arena, "%.*s...", length, text);
}

Strings split_at(Arena *arena, const char *text, char separator)
{
    Strings pieces = {0};
    while (*text) {
        const char *end = text + strcspn(text, (char[]){separator, 0});
        ARRAY_PUSH(arena, &pieces, arena_copy(arena, text, (size_t)(end - text)));
        text = *end ? end + 1 : end;
    }
    return pieces;
}

const char *join_with(Arena *arena, const Strings *pieces, const char *separator)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < pieces->count; i++) {
        text_add(&text, i ? separator : "");
        text_add(&text, pieces->items[i]);
    }
    return text_string(&text);
}

bool is_one_of(const char *word, const char *list)
{
    for (size_t length; (length = strcspn(list, " ")) > 0; list += length + (list[length] != '\0'))
        if (strncmp(word, list, length) == 0 && !word[length])
            return true;
    return false;
}

Strings split_at_nuls(const Text *text)
{
    Strings pieces = {0};
    const char *bytes = text_string(text);
    for (size_t at = 0; at < text->length; at += strlen(bytes + at) + 1)
        ARRAY_PUSH(text->arena, &pieces, bytes + at);
    return pieces;
}

const char *first_and_others(Arena *arena, const Strings *names, const char *noun)
{
    if (names->count <= 2)
        return join_with(arena, names, " and ");
    return arena_format(arena, "%s and %u other %ss", names->items[0], names->count - 1, noun);
}

const char *replace_all(Arena *arena, const char *text, const char *part, const char *replacement)
{
    if (!strstr(text, part))
        return text;
    Text copy = {.arena = arena};
    for (const char *found; (found = strstr(text, part)); text = found + strlen(part))
        text_format(&copy, "%.*s%s", (int)(found - text), text, replacement);
    text_format(&copy, "%s", text);
    return text_string(&copy);
}

const char *rough_number(Arena *arena, double number)
{
    if (number >= 9.95)
        return with_commas(arena, (int64_t)MIN(number + 0.5, 1e18));
    return arena_format(arena, "%.2g", number);
}

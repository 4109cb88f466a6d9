/* A view of bytes that may hold NULs and need not end with one. */
#ifndef INPUT_BYTES_H
#define INPUT_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Bytes;

static inline size_t bytes_size(Bytes bytes)
{
    return (size_t)(bytes.end - bytes.start);
}

static inline Bytes bytes_from(Bytes bytes, const char *start)
{
    return (Bytes){start, bytes.end};
}

static inline bool bytes_start_with(Bytes bytes, const char *prefix)
{
    size_t length = strlen(prefix);
    return bytes_size(bytes) >= length && memcmp(bytes.start, prefix, length) == 0;
}

/* The searches return bytes.end when they find nothing. */
static inline const char *bytes_find(Bytes bytes, const char *string)
{
    const char *found = memmem(bytes.start, bytes_size(bytes), string, strlen(string));
    return found ? found : bytes.end;
}

static inline const char *bytes_find_char(Bytes bytes, char c)
{
    const char *found = memchr(bytes.start, c, bytes_size(bytes));
    return found ? found : bytes.end;
}

static inline bool bytes_contain(Bytes bytes, const char *string)
{
    return bytes_find(bytes, string) < bytes.end;
}

static inline Bytes without_trailing_nuls(Bytes bytes)
{
    while (bytes.end > bytes.start && bytes.end[-1] == '\0')
        bytes.end--;
    return bytes;
}

#endif

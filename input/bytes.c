#include "input/bytes.h"

enum { BLOCK = 256 };

/* Whether a match may start in the block. The compiler turns this into vector instructions. */
static bool may_start_in(const char *block, const char *string, size_t length)
{
    size_t middle = length / 2, last = length - 1;
    uint8_t matches = 0;
    for (size_t i = 0; i < BLOCK; i++)
        matches |= (block[i] == string[0]) & (block[i + middle] == string[middle]) &
                   (block[i + last] == string[last]);
    return matches;
}

/* Several times as fast on PTX as memmem alone, and every byte of every file passes through it. */
const char *bytes_find(Bytes bytes, const char *string)
{
    size_t length = strlen(string), window = BLOCK + length - 1;
    if (length == 1)
        return bytes_find_char(bytes, *string);
    const char *found = NULL;
    for (; !found && bytes_size(bytes) >= window; bytes.start += BLOCK)
        if (may_start_in(bytes.start, string, length))
            found = memmem(bytes.start, window, string, length);
    if (!found)
        found = memmem(bytes.start, bytes_size(bytes), string, length);
    return found ? found : bytes.end;
}

Bytes without_trailing_nuls(Bytes bytes)
{
    static const char NULS[BLOCK];
    while (bytes_size(bytes) >= BLOCK && memcmp(bytes.end - BLOCK, NULS, BLOCK) == 0)
        bytes.end -= BLOCK;
    while (bytes.end > bytes.start && bytes.end[-1] == '\0')
        bytes.end--;
    return bytes;
}

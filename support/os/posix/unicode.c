#include "support/os/unicode.h"

#include <iconv.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    FIRST_BEYOND_16_BITS = 0x10000,
};

_Static_assert(sizeof(wchar_t) == sizeof(uint32_t), "a wchar_t holds any character");

size_t decode_utf8(const char *string, uint32_t *character)
{
    char *in = (char *)string, *out = (char *)character;
    size_t in_left = strnlen(string, sizeof *character), out_left = sizeof *character;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    iconv(decoder, &in, &in_left, &out, &out_left);
    iconv_close(decoder);
    return (size_t)(in - string);
}

static uint32_t unit_at(const char *bytes, size_t index)
{
    const unsigned char *unit = (const unsigned char *)bytes + 2 * index;
    bool is_big_endian = *bytes == '\xFE';
    return (uint32_t)unit[!is_big_endian] << 8 | unit[is_big_endian];
}

static bool is_surrogate(uint32_t unit, uint32_t first)
{
    return unit - first < 1 << SURROGATE_BITS;
}

/* Returns the number of units that the character takes, or 0 for half a pair. */
static size_t read_character(const char *bytes, size_t index, size_t count, uint32_t *character)
{
    uint32_t unit = unit_at(bytes, index), next = index + 1 < count ? unit_at(bytes, index + 1) : 0;
    *character = unit;
    if (!is_surrogate(unit, HIGH_SURROGATE))
        return !is_surrogate(unit, LOW_SURROGATE);
    *character =
        FIRST_BEYOND_16_BITS + ((unit - HIGH_SURROGATE) << SURROGATE_BITS) + (next - LOW_SURROGATE);
    return is_surrogate(next, LOW_SURROGATE) ? 2 : 0;
}

/* glibc keeps its converter from UTF-16 in a shared library, which a static program cannot count
 * on. The one from wide characters is built in. */
Decoded decode_utf16(Arena *arena, const char *bytes, size_t size, Text *text)
{
    iconv_t encoder = iconv_open("UTF-8", "WCHAR_T");
    if ((intptr_t)encoder == -1)
        return NO_DECODER;
    size_t count = size / 2, index = 1, length = 0; /* after the mark */
    uint32_t *characters = ARENA_NEW(arena, uint32_t, count);
    for (size_t taken;
         index < count && (taken = read_character(bytes, index, count, &characters[length]));
         index += taken)
        length++;
    size_t room = count * 3, in_left = length * sizeof *characters;
    *text = (Text){arena, arena_alloc(arena, room + 1), 0, room + 1};
    char *in = (char *)characters, *out = text->bytes;
    iconv(encoder, &in, &in_left, &out, &room);
    iconv_close(encoder);
    text->length = (size_t)(out - text->bytes);
    return in_left || index * 2 != size ? DECODED_PART : DECODED_ALL;
}

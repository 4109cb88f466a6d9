#include "support/printable.h"

#include "support/text.h"

#include <unistr.h>

static bool is_control(ucs4_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

static size_t printable_length(const char *text)
{
    const char *end = text;
    for (;;) {
        ucs4_t c = (unsigned char)*end;
        int length = c < 0x80 ? 1 : u8_strmbtouc(&c, (const uint8_t *)end);
        if (length <= 0 || is_control(c))
            return (size_t)(end - text);
        end += length;
    }
}

const char *printable(Arena *arena, const char *text)
{
    if (!text[printable_length(text)])
        return text;
    Text safe = {.arena = arena};
    while (*text) {
        size_t length = printable_length(text);
        text_add_bytes(&safe, text, length);
        text += length;
        if (*text)
            text_format(&safe, "\\x%02X", (unsigned char)*text++);
    }
    return text_string(&safe);
}

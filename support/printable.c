#include "support/printable.h"

#include "support/text.h"

#include <iconv.h>
#include <wchar.h>

static bool is_control(wchar_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF ||
           c > 0x10FFFF;
}

/* Returns the length of the character at `text`, or 0 if it is no UTF-8. */
static size_t decode(const char *text, wchar_t *c)
{
    char *in = (char *)text, *out = (char *)c;
    size_t in_left = strnlen(text, sizeof *c), out_left = sizeof *c;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    iconv(decoder, &in, &in_left, &out, &out_left);
    iconv_close(decoder);
    return (size_t)(in - text);
}

static size_t printable_length(const char *text)
{
    const char *end = text;
    for (;;) {
        wchar_t c = (unsigned char)*end;
        size_t length = c < 0x80 ? 1 : decode(end, &c);
        if (!length || is_control(c))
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

#include "driver/compile/location.h"

#include "analyze/facts/place.h"
#include "input/scan.h"
#include "support/os/path_syntax.h"

enum { HASH_DIGITS = 8, NEARBY_BYTES = 4096 };

/* Each is followed by a hash. */
static const char *const HASH_MARKS[] = {"_GLOBAL__N__", "_INTERNAL_"};

/* Copies a text from front to back, with some stretches replaced. */
typedef struct {
    Text copy;
    const char *rest;
} Rewriter;

static void replace(Rewriter *r, const char *start, size_t length, const char *replacement)
{
    if (start < r->rest)
        return;
    text_add_bytes(&r->copy, r->rest, (size_t)(start - r->rest));
    text_add(&r->copy, replacement);
    r->rest = start + length;
}

static char *finish_copy(Rewriter *r)
{
    text_add(&r->copy, r->rest);
    return r->copy.bytes;
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* How a path in the folder starts in a .file directive, which has bytes beyond ASCII in octal. */
static const char *opening_of(Arena *arena, const char *folder)
{
    Text text = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)folder; *c; c++)
        text_format(&text, *c > '~' ? "\\%03o" : "%c", *c);
    return arena_format(arena, "\"%s/", text_string(&text));
}

/* On Windows, a .file directive has two backslashes for each separator, or a slash, or a mixture.
 */
static char *with_slashes_in_files(Arena *arena, const char *ptx)
{
    Rewriter r = {{.arena = arena}, ptx};
    bool is_separator = equals(with_slashes(arena, "\\"), "/");
    for (const char *c = ptx; is_separator && (c = strstr(c, ".file"));)
        for (; *c && *c != '\n'; c++)
            if (starts_with(c, "\\\\"))
                replace(&r, c, 2, "/");
    return finish_copy(&r);
}

/* Microsoft's preprocessor may change the case of a path. */
static char *without_folder(Arena *arena, const char *ptx, const char *folder)
{
    const char *opening = opening_of(arena, folder);
    Rewriter r = {{.arena = arena}, ptx};
    for (const char *quote = ptx; (quote = strchr(quote, '"')); quote++)
        if (starts_ignoring_case(quote, opening))
            replace(&r, quote, strlen(opening), "\"");
    return finish_copy(&r);
}

static void clear_hashes_after(char *ptx, const char *mark)
{
    while ((ptx = strstr(ptx, mark))) {
        ptx += strlen(mark);
        if (strspn(ptx, "0123456789abcdef") == HASH_DIGITS && ptx[HASH_DIGITS] == '_')
            memset(ptx, '0', HASH_DIGITS);
    }
}

/* The line info spells the same names in lines such as ".b8 95,90,78". */
static char *without_spelled_hashes(Arena *arena, const char *ptx)
{
    Rewriter r = {{.arena = arena}, ptx};
    Text name = {.arena = arena};
    int digits_left = 0;
    for (const char *c = strstr(ptx, "\n.b8 "); c && *c; c++) {
        if (!is_digit(*c) || (c[-1] != ',' && !bytes_end_with((Bytes){ptx, c}, "\n.b8 ")))
            continue;
        text_add_char(&name, (char)strtoll(c, NULL, 10));
        if (digits_left > 0) {
            replace(&r, c, digits_at(c), "48");
            digits_left--;
        }
        for (size_t i = 0; i < COUNT_OF(HASH_MARKS); i++)
            if (bytes_end_with((Bytes){name.bytes, name.bytes + name.length}, HASH_MARKS[i]))
                digits_left = HASH_DIGITS;
    }
    return finish_copy(&r);
}

static const char *find_last(Bytes text, const char *string)
{
    const char *last = NULL;
    for (const char *found; (found = bytes_find(text, string)) < text.end; text.start = found + 1)
        last = found;
    return last;
}

/* The number that a mov puts in a register which has no other use nearby, or NULL. */
static const char *number_in_register(Arena *arena, Bytes nearby, const char *use)
{
    const char *name = arena_copy(arena, use, strcspn(use, ";")), *number = NULL;
    for (const char *found = nearby.start;
         (found = bytes_find(bytes_from(nearby, found), name)) < nearby.end; found++) {
        const char *after = found + strlen(name);
        if (found == use || is_digit(*after))
            continue;
        Bytes before = {nearby.start, found};
        if (number ||
            !(bytes_end_with(before, "mov.u32 \t") || bytes_end_with(before, "mov.b32 \t")))
            return NULL;
        number = after + strlen(", ");
    }
    return number;
}

/* The line is the third argument of __assertfail. */
static char *without_assert_lines(Arena *arena, const char *ptx)
{
    Rewriter r = {{.arena = arena}, ptx};
    const char *end = ptx + strlen(ptx);
    for (const char *call = ptx; (call = strstr(call, "__assertfail,")); call++) {
        Bytes nearby = {call - MIN(call - ptx, NEARBY_BYTES), call + MIN(end - call, NEARBY_BYTES)};
        const char *store = find_last((Bytes){nearby.start, call}, "[param2");
        const char *line = store ? strstr(store, "], ") : NULL;
        line = line ? line + strlen("], ") : NULL;
        if (line && *line == '%')
            line = number_in_register(arena, nearby, line);
        if (line && digits_at(line))
            replace(&r, line, digits_at(line), "0");
    }
    return finish_copy(&r);
}

/* A string in PTX is a list of numbers. */
static const char *as_numbers(Arena *arena, const char *string)
{
    Text numbers = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        text_format(&numbers, "%u, ", *c);
    return text_string(&numbers);
}

/* A build that was configured there puts the folder's name in macros and in __FILE__. */
static const char *without_folder_in_strings(Arena *arena, const char *ptx, const char *folder)
{
    const char *name = without_folders(folder);
    char *blank = arena_string(arena, name);
    memset(blank, '_', strlen(blank));
    return replace_all(arena, ptx, as_numbers(arena, name), as_numbers(arena, blank));
}

const char *without_location(Arena *arena, const char *ptx, const Snapshot *snapshot)
{
    ptx = without_folder(arena, with_slashes_in_files(arena, ptx), snapshot->folder);
    ptx = without_folder(arena, ptx, snapshot->tree->root);
    if (snapshot->is_copy) {
        ptx = without_folder(arena, ptx, snapshot->temporary.path);
        ptx = without_folder_in_strings(arena, ptx, snapshot->temporary.path);
    }
    char *text = without_spelled_hashes(arena, without_assert_lines(arena, ptx));
    for (size_t i = 0; i < COUNT_OF(HASH_MARKS); i++)
        clear_hashes_after(text, HASH_MARKS[i]);
    return text;
}

#include "driver/compile/include_lines.h"

#include "input/scan.h"

/* `before` is all the text before a #. */
static bool starts_directive(Bytes before)
{
    while (bytes_end_with(before, " ") || bytes_end_with(before, "\t"))
        before.end--;
    return !bytes_size(before) || is_space(before.end[-1]) || bytes_end_with(before, "*/");
}

/* Each starts with its keyword, and runs on over escaped line ends. */
static Strings directives_of(Arena *arena, const Text *source)
{
    Strings directives = {0};
    const char *start = text_string(source);
    Bytes text = without_utf8_mark((Bytes){start, start + source->length});
    for (const char *sign = text.start;
         (sign = bytes_find_char(bytes_from(text, sign), '#')) < text.end; sign++) {
        if (!starts_directive((Bytes){text.start, sign}))
            continue;
        Bytes line = {sign + 1 + strspn(sign + 1, " \t"), sign};
        do
            line.end = bytes_find_char(bytes_from(text, line.end + 1), '\n');
        while (line.end < text.end && (bytes_end_with(line, "\\") || bytes_end_with(line, "\\\r")));
        ARRAY_PUSH(arena, &directives, arena_copy(arena, line.start, bytes_size(line)));
        sign = line.end - 1;
    }
    return directives;
}

/* `rest` follows the word "include". */
static IncludeLine read_operand(Arena *arena, const char *rest)
{
    rest += starts_with(rest, "_next") ? strlen("_next") : 0;
    rest += strspn(rest, " \t");
    if (*rest != '"' && *rest != '<')
        return (IncludeLine){0};
    return (IncludeLine){arena_copy(arena, rest + 1, strcspn(rest + 1, "\">\n")), *rest == '"'};
}

IncludeLines include_lines_of(Arena *arena, const Text *source)
{
    IncludeLines lines = {0};
    Strings directives = directives_of(arena, source);
    FOR_EACH (const char *, directive, &directives)
        if (starts_with(*directive, "include"))
            ARRAY_PUSH(arena, &lines, read_operand(arena, *directive + strlen("include")));
    return lines;
}

void add_quoted_names(Arena *arena, const char *definition, Strings *names)
{
    for (const char *c = definition; (c = strpbrk(c, "\"<")); c++) {
        size_t length = strcspn(c + 1, "\"<>(),\\\n");
        if (length && c[1 + length] == (*c == '<' ? '>' : '"')) {
            ARRAY_PUSH(arena, names, arena_copy(arena, c + 1, length));
            c += 1 + length;
        }
    }
}

Strings names_in_conditions(Arena *arena, const Text *source)
{
    Strings names = {0}, directives = directives_of(arena, source);
    FOR_EACH (const char *, directive, &directives)
        if (starts_with(*directive, "if") || starts_with(*directive, "elif") ||
            starts_with(*directive, "define"))
            add_quoted_names(arena, *directive, &names);
    return names;
}

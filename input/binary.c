/* Searches all of a binary, not chosen sections. That serves every object format alike, and finds
 * the PTX that programs keep among their own data. */
#include "input/forms.h"
#include "input/scan.h"

enum { LONGEST_OPENING = 256 };

static bool is_text(char c)
{
    return (unsigned char)c >= ' ' || is_space(c);
}

/* Compilers hold `.version` in their messages and templates, but not with a real target. */
static bool opens_module(Bytes rest)
{
    Bytes opening = bytes_head(rest, LONGEST_OPENING);
    if (!starts_with_version(opening))
        return false;
    Bytes target = after_spaces_and_comments(after_line(opening));
    if (!bytes_start_with(target, ".target"))
        return false;
    target.end = after_line(target).start;
    target = bytes_from(target, bytes_find_char(target, '_'));
    return bytes_size(target) > 1 && is_digit(target.start[1]);
}

/* An array of PTX need not end with a NUL, and then runs into the next data. A last line that is
 * not plain ASCII up to a NUL is such data, but for a closing brace. */
static const char *end_of_module(Bytes string, Bytes data)
{
    Bytes line = last_line(string);
    const char *c = line.start;
    while (c < line.end && (unsigned char)*c <= '~')
        c++;
    if (bytes_end_with(line, "\n") || (c == line.end && (c == data.end || *c == '\0')))
        return line.end;
    line = after_spaces(line);
    return line.start + bytes_start_with(line, "}");
}

/* The run of text round `version`, less the data on either side that only happens to be text. */
static Bytes string_around(Bytes data, const char *version)
{
    Bytes string = {version, version};
    while (string.start > data.start && is_text(string.start[-1]))
        string.start--;
    while (string.end < data.end && is_text(*string.end))
        string.end++;
    string.end = end_of_module(string, data);
    if (!starts_like_module(string))
        string.start = bytes_find((Bytes){string.start, version}, "//");
    return starts_like_module(string) ? string : bytes_from(string, version);
}

static bool read_strings(Input *input, Bytes data, Error *error)
{
    for (Bytes rest = data; (rest.start = bytes_find(rest, ".version")) < rest.end;) {
        if (!opens_module(rest)) {
            rest.start++;
            continue;
        }
        Bytes string = string_around(data, rest.start);
        bool has_code = bytes_contain(string, "}");
        if (has_code && !read_ptx_text(input, string, NULL, error))
            return false;
        rest.start = string.end;
    }
    return true;
}

bool read_binary(Input *input, Bytes binary, Error *error)
{
    for (Bytes rest = binary; rest.start < rest.end;) {
        Bytes data = {rest.start, find_fat_binary(binary, rest.start)};
        if (!read_strings(input, data, error))
            return false;
        rest.start = data.end;
        if (rest.start < rest.end && !read_fat_binary(input, &rest, error))
            return false;
    }
    if (is_cut_short(binary))
        return fail(error, "%s: truncated: the binary ends before its headers say it does",
                    input->path);
    return true;
}

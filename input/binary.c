/* Searches all of a binary, not chosen sections. That serves every object format alike, and finds
 * the PTX that programs keep among their own data. */
#include "input/forms.h"
#include "input/scan.h"

static bool is_text(char c)
{
    return (unsigned char)c >= ' ' || is_space(c);
}

/* An array of PTX need not end with a NUL, and then runs into the next data. A last line that is
 * not plain ASCII up to a NUL is such data, but for a closing brace. */
static const char *end_of_module(Bytes text, Bytes data)
{
    Bytes line = last_line(text);
    const char *c = line.start;
    while (c < line.end && (unsigned char)*c <= '~')
        c++;
    if (bytes_end_with(line, "\n") || (c == line.end && (c == data.end || *c == '\0')))
        return line.end;
    line = after_spaces(line);
    return line.start + bytes_start_with(line, "}");
}

static Bytes text_around(Bytes data, const char *place)
{
    Bytes text = {place, place};
    while (text.start > data.start && is_text(text.start[-1]))
        text.start--;
    while (text.end < data.end && is_text(*text.end))
        text.end++;
    return text;
}

/* Leaves out data before the module that only happens to be text. */
static const char *start_of_module(Bytes text, const char *version)
{
    if (!starts_like_module(text))
        text.start = bytes_find((Bytes){text.start, version}, "//");
    return starts_like_module(text) ? text.start : version;
}

static bool read_strings(Input *input, Bytes data, Error *error)
{
    for (Bytes rest = data; (rest.start = bytes_find(rest, ".version")) < rest.end;) {
        if (!opens_module(rest)) {
            rest.start++;
            continue;
        }
        Bytes text = text_around(data, rest.start);
        Bytes module = {start_of_module(text, rest.start), end_of_module(text, data)};
        bool has_code = module.end > rest.start && bytes_contain(module, "}");
        if (has_code && !read_ptx_text(input, module, NULL, error))
            return false;
        rest.start = text.end;
    }
    return true;
}

bool read_binary(Input *input, Bytes binary, Error *error)
{
    size_t size = bytes_size(binary);
    input->has_other_gpu_code |= is_other_gpu_code(binary);
    if (is_cubin(binary))
        add_machine_code(input, (InputModule){.stored = binary.start,
                                              .stored_size = size,
                                              .size = size,
                                              .is_cubin = true});
    for (Bytes rest = binary; rest.start < rest.end;) {
        Bytes data = {rest.start, find_fat_binary(binary, rest.start)};
        if (!read_strings(input, data, error))
            return false;
        rest.start = data.end;
        release_before(input, rest.start);
        if (rest.start < rest.end && !read_fat_binary(input, &rest, error))
            return false;
    }
    if (is_cut_short(binary))
        return fail(error, "%s: truncated: the binary ends before its headers say it does",
                    input->path);
    return true;
}

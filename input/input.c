/* Tells the forms apart by their content, never by the file's name. */
#include "input/forms.h"
#include "input/prose.h"
#include "input/scan.h"
#include "support/limits.h"
#include "support/os/unicode.h"

enum { BINARY_PROBE_SIZE = 1024 };

/* Text may hold NULs too: in a comment, or after a module. */
static bool is_binary(Bytes content)
{
    Bytes text = without_closing_nul(without_utf8_mark(content));
    if (starts_with_comment(after_spaces(text)) || starts_with_code(text))
        return false;
    Bytes probe = bytes_head(text, BINARY_PROBE_SIZE);
    return describe_binary(content) || bytes_find_char(probe, '\0') < probe.end;
}

static bool is_not_ptx(const Input *input, const char *description, Error *error)
{
    return fail(error, "%s: is %s", input->path, description);
}

static bool open_binary(Input *input, Bytes binary, Error *error)
{
    input->form =
        bytes_start_with(binary, FAT_BINARY_MAGIC) ? "fat binary" : "binary with embedded PTX";
    if (!read_binary(input, binary, error))
        return false;
    const char *description = describe_binary(binary);
    input->is_machine_code = !input->modules.count && input->machine_code.count;
    return input->modules.count > 0 ||
           is_not_ptx(input,
                      description ? description : "binary data without PTX; `nvcc -ptx` writes PTX",
                      error);
}

static bool open_dump(Input *input, Excerpt text, Error *error)
{
    input->form = "cuobjdump output";
    if (!read_dump(input, text, error))
        return false;
    return input->modules.count > 0 ||
           is_not_ptx(input,
                      "cuobjdump output without PTX; run `cuobjdump -all -ptx` on a binary built "
                      "with `-gencode arch=compute_NN,code=compute_NN`",
                      error);
}

static bool open_ptx(Input *input, Excerpt ptx, Error *error)
{
    bool is_read = read_ptx_text(input, ptx.text, &ptx.lines, error);
    input->is_plain_text = !input->form && !input->is_unwrapped;
    if (input->is_plain_text)
        input->form = "text";
    return is_read;
}

/* No statement lacks both a dot and a semicolon. The parser is sure to stop at the start of such a
 * text, and the search for wrappings need go no further. */
static Bytes part_worth_reading(Bytes text)
{
    if (bytes_contain(text, ".") || bytes_contain(text, ";"))
        return text;
    return (Bytes){text.start, bytes_head(after_spaces_and_comments(text), MEBIBYTE).end};
}

/* Text that is nothing else goes to the parser, which can say where it stops being PTX. */
static bool open_other_text(Input *input, Excerpt other, Error *error)
{
    const char *in_array = NULL;
    if (!read_c_arrays(input, other.text, &in_array, error))
        return false;
    if (input->modules.count > 0) {
        input->form = "C array";
        return true;
    }
    if (in_array)
        return fail(error, "%s: its array is %s", input->path, in_array);
    if (input->skips_fragments && !may_hold_module(other.text))
        return is_not_ptx(input, "text without a module", error);
    other.text = part_worth_reading(other.text);
    if (!read_pasted(input, &other, error))
        return false;
    if (input->modules.count > 0)
        return true;
    const char *description = describe_text(other.text);
    return description ? is_not_ptx(input, description, error) : open_ptx(input, other, error);
}

static void note_prose(Input *input)
{
    note_unwrapping(input,
                    input->lines_left_out == 1
                        ? arena_format(&input->arena, "line %u is not PTX, and was left out",
                                       input->first_left_out)
                        : arena_format(&input->arena,
                                       "%u lines round the PTX were left out, the first at line %u",
                                       input->lines_left_out, input->first_left_out));
}

static bool open_listing(Input *input, Bytes text, Error *error)
{
    text = bare_listing(input, text);
    size_t size = bytes_size(text);
    add_machine_code(input, (InputModule){.stored = text.start, .stored_size = size, .size = size});
    input->is_machine_code = input->machine_code.count;
    return is_not_ptx(
        input, "a listing of machine code, not PTX; run `cuobjdump -ptx` in place of `-sass`",
        error);
}

static bool open_text(Input *input, Bytes text, Error *error)
{
    text = without_closing_nul(without_utf8_mark(text));
    if (after_spaces(text).start == text.end)
        return is_not_ptx(input, "empty; check the command that wrote it, such as `nvcc -ptx`",
                          error);
    Excerpt plain = without_display_codes(input, whole_file(text));
    if (is_sass_listing(plain.text, input->skips_fragments))
        return open_listing(input, plain.text, error);
    bool is_open = starts_with_code(plain.text) ? open_ptx(input, plain, error)
                   : is_dump(plain.text)        ? open_dump(input, plain, error)
                                                : open_other_text(input, plain, error);
    if (input->lines_left_out)
        note_prose(input);
    if (!input->form)
        input->form = "pasted text";
    return is_open;
}

static bool open_utf16(Input *input, Bytes content, Error *error)
{
    Text text;
    Decoded decoded = decode_utf16(&input->arena, content.start, bytes_size(content), &text);
    if (decoded == NO_DECODER)
        return fail(error, "%s: this system cannot convert UTF-16", input->path);
    Bytes utf8 = {text.bytes, text.bytes + text.length};
    if (decoded == DECODED_PART)
        return fail_at(error, input->path, utf8, utf8.end, "invalid UTF-16");
    input->form = "UTF-16 text";
    return open_text(input, utf8, error);
}

static bool open_content(Input *input, Bytes content, Error *error)
{
    bool is_utf16 = bytes_start_with(content, "\xFF\xFE") || bytes_start_with(content, "\xFE\xFF");
    input->file_size = bytes_size(content);
    bool is_open = is_utf16             ? open_utf16(input, content, error)
                   : is_binary(content) ? open_binary(input, content, error)
                                        : open_text(input, content, error);
    input->is_extracted = !input->is_plain_text || input->unpacked_size != input->file_size;
    return is_open;
}

typedef struct {
    Input *input;
    Error *error;
    bool is_open;
} Opening;

static void open_mapped(void *context)
{
    Opening *opening = context;
    Bytes content = opening->input->file->content;
    opening->is_open = open_content(opening->input, content, opening->error);
    file_release(opening->input->file, content);
}

static bool open_path(Input *input, Error *error)
{
    const char *path = input->path;
    input->file = ARENA_NEW(&input->arena, File, 1);
    input->is_read = file_read(input->file, path, &input->arena, error);
    if (!input->file->mapping)
        return input->is_read && open_content(input, input->file->content, error);
    Opening opening = {input, error, false};
    input->is_read = mapping_read(input->file->mapping, open_mapped, &opening);
    return input->is_read ? opening.is_open : changed_while_read(path, error);
}

bool input_open(Input *input, const char *path, Error *error)
{
    *input = (Input){.path = path};
    return open_path(input, error);
}

bool input_open_whole_modules(Input *input, const char *path, Error *error)
{
    *input = (Input){.path = path, .skips_fragments = true};
    return open_path(input, error);
}

bool input_open_bytes(Input *input, const char *path, const char *bytes, size_t size, Error *error)
{
    *input = (Input){.path = path};
    return open_content(input, (Bytes){bytes, bytes + size}, error);
}

void input_close(Input *input)
{
    if (input->file)
        file_close(input->file);
    arena_free(&input->arena);
}

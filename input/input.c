#include "input/input.h"

#include "support/limits.h"

static bool find_modules(Input *input, Bytes content, Error *error)
{
    input->file_size = bytes_size(content);
    if (bytes_start_with(content, "\xEF\xBB\xBF"))
        content.start += 3;
    size_t size = bytes_size(without_trailing_nuls(content));
    if (size == 0)
        return fail(error, "%s: is empty", input->path);
    if (size > MAX_MODULE_BYTES)
        return fail(error, "%s: larger than the limit of %zu MiB for a module", input->path,
                    MAX_MODULE_BYTES / MEBIBYTE);
    input->form = "text";
    input->is_plain_text = true;
    input->is_extracted = size != input->file_size;
    ARRAY_PUSH(&input->arena, &input->modules,
               (InputModule){input->path, content.start, size, size, PACKING_NONE, 1});
    return true;
}

bool input_open(Input *input, const char *path, Error *error)
{
    *input = (Input){.path = path};
    return file_read(&input->file, path, &input->arena, error) &&
           find_modules(input, input->file.content, error);
}

bool input_open_bytes(Input *input, const char *path, const char *bytes, size_t size, Error *error)
{
    *input = (Input){.path = path};
    return find_modules(input, (Bytes){bytes, bytes + size}, error);
}

void input_close(Input *input)
{
    file_close(&input->file);
    arena_free(&input->arena);
}

/* The list of a file's modules, and the limits on it. */
#include "input/forms.h"
#include "support/limits.h"
#include "support/map.h"

enum { RELEASE_STEP = 4 << 20 };

static bool is_within_limits(const Input *input, const InputModule *module, Error *error)
{
    if (module->size > MAX_MODULE_BYTES || module->stored_size > MAX_MODULE_BYTES)
        return fail(error, "%s: larger than the limit of %zu MiB for a module", module->name,
                    MAX_MODULE_BYTES / MEBIBYTE);
    if (input->modules.count == MAX_MODULES)
        return fail(error, "%s: has more than the limit of %d modules", input->path, MAX_MODULES);
    uint64_t total = input->unpacked_size + module->size;
    if (total > MAX_UNPACKED_BYTES)
        return fail(error, "%s: holds more than the limit of %zu MiB of PTX", input->path,
                    (size_t)(MAX_UNPACKED_BYTES / MEBIBYTE));
    if (total > FREE_EXPANSION_BYTES && total / MAX_EXPANSION > input->file_size)
        return fail(error, "%s: would decompress to more than the limit of %d times its size",
                    input->path, MAX_EXPANSION);
    return true;
}

void note_unwrapping(Input *input, const char *clause)
{
    input->is_unwrapped = true;
    add_new_string(&input->arena, &input->notes,
                   arena_format(&input->arena, "%s: %s.", input->path, clause));
}

static bool is_mapped(const Input *input, const char *place)
{
    return input->file && input->file->mapping && mapping_holds(input->file->mapping, place);
}

void release_before(Input *input, const char *place)
{
    if (!is_mapped(input, place))
        return;
    size_t searched = (size_t)(place - input->file->content.start);
    if (searched < input->released + RELEASE_STEP)
        return;
    file_release(input->file, (Bytes){input->file->content.start + input->released, place});
    input->released = searched;
}

bool add_module(Input *input, InputModule module, Error *error)
{
    module.name = input->path;
    if (is_mapped(input, module.stored))
        module.file = input->file;
    release_before(input, module.stored + module.stored_size);
    if (module.first_line == 0) {
        module.name =
            arena_format(&input->arena, "%s (module %u)", input->path, input->modules.count + 1);
        module.first_line = 1;
    }
    if (!is_within_limits(input, &module, error))
        return false;
    input->unpacked_size += module.size;
    ARRAY_PUSH(&input->arena, &input->modules, module);
    return true;
}

void add_unread_code(Input *input, Bytes code)
{
    input->unread_code = hash_mix(input->unread_code, hash_bytes(code.start, bytes_size(code))) | 1;
}

void add_machine_code(Input *input, InputModule code)
{
    bool is_whole_file = !code.is_cubin || code.stored_size == input->file_size;
    code.name = is_whole_file ? input->path
                              : arena_format(&input->arena, "%s (cubin %u)", input->path,
                                             input->machine_code.count + 1);
    code.file = is_mapped(input, code.stored) ? input->file : NULL;
    input->has_other_gpu_code = true;
    if (code.size > MAX_STREAM_BYTES || code.stored_size > MAX_STREAM_BYTES)
        add_unread_code(input, (Bytes){code.stored, code.stored + code.stored_size});
    else
        ARRAY_PUSH(&input->arena, &input->machine_code, code);
}

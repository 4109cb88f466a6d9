/* From a module as it is stored to its text. */
#include "input/input.h"

#include <lz4.h>
#include <zstd.h>

/* Each writes exactly module->size bytes, or returns false. */
typedef bool Unpacker(const InputModule *module, char *text);

static bool copy(const InputModule *module, char *text)
{
    memcpy(text, module->stored, module->size);
    return true;
}

static bool unpack_zstd(const InputModule *module, char *text)
{
    return ZSTD_decompress(text, module->size, module->stored, module->stored_size) == module->size;
}

static bool unpack_lz4(const InputModule *module, char *text)
{
    int size = (int)module->size;
    return LZ4_decompress_safe(module->stored, text, (int)module->stored_size, size) == size;
}

static Unpacker *const UNPACKERS[] = {
    [PACKING_NONE] = copy, [PACKING_ZSTD] = unpack_zstd, [PACKING_LZ4] = unpack_lz4};

typedef struct {
    const InputModule *module;
    char *text;
    bool is_sound;
} Unpacking;

static void unpack(void *context)
{
    Unpacking *job = context;
    const InputModule *module = job->module;
    job->is_sound = UNPACKERS[module->packing](module, job->text);
    if (module->file)
        file_release(module->file, (Bytes){module->stored, module->stored + module->stored_size});
}

bool input_unpack(const InputModule *module, Arena *arena, Source *source, Error *error)
{
    char *text = (char *)arena_alloc(arena, module->size + 4) + 2;
    Unpacking job = {module, text, false};
    if (!module->file)
        unpack(&job);
    else if (!mapping_read(module->file->mapping, unpack, &job))
        return changed_while_read(module->name, error);
    if (!job.is_sound)
        return fail(error, "%s: damaged fat binary: its %s does not decompress to %zu bytes",
                    module->name, module->is_cubin ? "cubin" : "PTX", module->size);
    *source =
        (Source){.name = module->name,
                 .bytes = text,
                 .size = bytes_size(without_trailing_nuls((Bytes){text, text + module->size})),
                 .first_line = module->first_line};
    return true;
}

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

bool input_unpack(const InputModule *module, Arena *arena, Source *source, Error *error)
{
    char *text = arena_alloc(arena, module->size + 2);
    if (!UNPACKERS[module->packing](module, text))
        return fail(error, "%s: damaged fat binary: its PTX does not decompress to %zu bytes",
                    module->name, module->size);
    if (module->is_mapped)
        release_mapped((Bytes){module->stored, module->stored + module->stored_size});
    *source =
        (Source){.name = module->name,
                 .bytes = text,
                 .size = bytes_size(without_trailing_nuls((Bytes){text, text + module->size})),
                 .first_line = module->first_line};
    return true;
}

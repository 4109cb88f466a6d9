/* A fat binary is a header and then entries, each of them a header and a payload. The layout is
 * not published; it is that of the files which CUDA 9.2 to 13.0 write. */
#include "input/forms.h"

/* A field is given as its offset and its width, for bytes_number. */
#define HEADER_FORMAT 4, 4 /* the version and the header's size */
#define HEADER_BODY_SIZE 8, 8
#define ENTRY_KIND 0, 2
#define ENTRY_VERSION 2, 2
#define ENTRY_HEADER_SIZE 4, 4
#define ENTRY_PAYLOAD_SIZE 8, 8 /* with padding */
#define ENTRY_PACKED_SIZE 16, 4
#define ENTRY_OPTIONS_RECORD 20, 4 /* where in the header the next two stand, or 0 */
#define OPTIONS_START 0, 4
#define OPTIONS_SIZE 4, 4
#define ENTRY_TARGET 28, 4
#define ENTRY_FLAGS 40, 8
#define ENTRY_KEY 48, 8
#define ENTRY_UNPACKED_SIZE 56, 8

enum {
    HEADER_SIZE = 16,
    KNOWN_FORMAT = HEADER_SIZE << 16 | 1,
    KNOWN_ENTRY_VERSION = 0x0101,
    SMALLEST_ENTRY_HEADER = 48,
    KIND_PTX = 1,
    KIND_CUBIN = 2,
    FLAG_LZ4 = 0x2000,
    FLAG_ZSTD = 0x8000,
    FLAGS_PACKING = 0xF000,
};

/* Code that handles fat binaries holds their first eight bytes too, but not what follows. */
static bool is_fat_binary(Bytes rest)
{
    if (bytes_number(rest, HEADER_FORMAT) != KNOWN_FORMAT)
        return false;
    Bytes body = bytes_from(rest, bytes_head(rest, HEADER_SIZE).end);
    uint64_t size = bytes_number(rest, HEADER_BODY_SIZE);
    return bytes_number(body, ENTRY_VERSION) == KNOWN_ENTRY_VERSION ||
           (size >= SMALLEST_ENTRY_HEADER && size <= bytes_size(body)) || bytes_size(body) < 4;
}

const char *find_fat_binary(Bytes binary, const char *from)
{
    for (;; from++) {
        from = bytes_find(bytes_from(binary, from), FAT_BINARY_MAGIC);
        if (from == binary.start || from == binary.end || is_fat_binary(bytes_from(binary, from)))
            return from;
    }
}

static bool damaged(Input *input, const char *problem, Error *error)
{
    input->has_ptx = true;
    return fail(error, "%s: damaged fat binary: %s", input->path, problem);
}

/* The options with which the build ran ptxas, and with which a driver would. */
static const char *recorded_options(Input *input, Bytes header)
{
    uint64_t place = bytes_number(header, ENTRY_OPTIONS_RECORD);
    if (!place || place >= bytes_size(header))
        return NULL;
    Bytes record = bytes_from(header, header.start + place);
    uint64_t start = bytes_number(record, OPTIONS_START), size = bytes_number(record, OPTIONS_SIZE);
    return start + size <= bytes_size(header)
               ? arena_copy(&input->arena, header.start + start, (size_t)size)
               : NULL;
}

/* Returns false if the entry is compressed in an unknown way. */
static bool read_storage(Bytes header, Bytes payload, InputModule *module)
{
    uint64_t flag = bytes_number(header, ENTRY_FLAGS) & FLAGS_PACKING;
    module->stored = payload.start;
    module->stored_size = flag ? bytes_number(header, ENTRY_PACKED_SIZE) : bytes_size(payload);
    module->size =
        flag ? MIN(bytes_number(header, ENTRY_UNPACKED_SIZE), SIZE_MAX) : bytes_size(payload);
    module->packing = flag == FLAG_LZ4    ? PACKING_LZ4
                      : flag == FLAG_ZSTD ? PACKING_ZSTD
                                          : PACKING_NONE;
    return !flag || module->packing != PACKING_NONE;
}

static bool read_ptx_entry(Input *input, Bytes header, Bytes payload, Error *error)
{
    input->has_ptx = true;
    if (bytes_number(header, ENTRY_KEY) != 0)
        return fail(error, "%s: its PTX is obfuscated; ask its maker for a plain build",
                    input->path);
    InputModule module = {.ptxas_options = recorded_options(input, header)};
    if (!read_storage(header, payload, &module))
        return fail(error,
                    "%s: its PTX is compressed in an unknown way; extract it with `cuobjdump -ptx`",
                    input->path);
    if (module.stored_size > bytes_size(payload))
        return damaged(input, "compressed PTX is larger than its entry", error);
    return add_module(input, module, error);
}

static void read_cubin_entry(Input *input, Bytes header, Bytes payload)
{
    InputModule cubin = {.is_cubin = true,
                         .real_target = (uint32_t)bytes_number(header, ENTRY_TARGET)};
    if (bytes_number(header, ENTRY_KEY) || !read_storage(header, payload, &cubin) ||
        cubin.stored_size > bytes_size(payload))
        add_unread_code(input, payload);
    else
        add_machine_code(input, cubin);
}

/* The target of the nearest machine code that can have come from PTX for `virtual`, if it is
 * another. The entries must be sound. */
static uint32_t real_target_in(Bytes body, uint64_t virtual)
{
    uint64_t nearest = UINT32_MAX;
    while (body.start < body.end) {
        uint64_t target = bytes_number(body, ENTRY_TARGET);
        if (bytes_number(body, ENTRY_KIND) == KIND_CUBIN && target >= virtual)
            nearest = MIN(nearest, target);
        body.start +=
            bytes_number(body, ENTRY_HEADER_SIZE) + bytes_number(body, ENTRY_PAYLOAD_SIZE);
    }
    return nearest == UINT32_MAX || nearest == virtual ? 0 : (uint32_t)nearest;
}

static bool read_entry(Input *input, Bytes *body, Error *error)
{
    uint64_t header_size = bytes_number(*body, ENTRY_HEADER_SIZE);
    uint64_t payload_size = bytes_number(*body, ENTRY_PAYLOAD_SIZE);
    if (header_size < SMALLEST_ENTRY_HEADER || header_size > bytes_size(*body))
        return damaged(input, "an entry's header has an impossible size", error);
    if (payload_size > bytes_size(*body) - header_size)
        return damaged(input, "an entry runs past its end", error);
    Bytes header = bytes_head(*body, header_size),
          payload = {header.end, header.end + payload_size};
    body->start = payload.end;
    if (bytes_number(header, ENTRY_KIND) == KIND_PTX)
        return read_ptx_entry(input, header, payload, error);
    input->has_other_gpu_code = true;
    if (bytes_number(header, ENTRY_KIND) == KIND_CUBIN)
        read_cubin_entry(input, header, payload);
    else
        add_unread_code(input, payload);
    return true;
}

bool read_fat_binary(Input *input, Bytes *rest, Error *error)
{
    uint64_t size = bytes_number(*rest, HEADER_BODY_SIZE);
    if (bytes_size(*rest) < HEADER_SIZE || size > bytes_size(*rest) - HEADER_SIZE)
        return damaged(input, "it runs past the end of the file", error);
    if (bytes_number(*rest, HEADER_FORMAT) != KNOWN_FORMAT)
        return damaged(input, "its header has an unknown version", error);
    Bytes body = {rest->start + HEADER_SIZE, rest->start + HEADER_SIZE + size};
    rest->start = body.end;
    uint32_t first = input->modules.count, first_cubin = input->machine_code.count;
    uint64_t virtual = 0;
    for (Bytes entries = body; entries.start < entries.end;) {
        if (bytes_number(entries, ENTRY_KIND) == KIND_PTX)
            virtual = bytes_number(entries, ENTRY_TARGET);
        if (!read_entry(input, &entries, error))
            return false;
    }
    for (uint32_t i = first_cubin; i < input->machine_code.count; i++)
        input->machine_code.items[i].has_ptx_beside = input->modules.count > first;
    if (input->modules.count == first + 1)
        input->modules.items[first].real_target = real_target_in(body, virtual);
    return true;
}

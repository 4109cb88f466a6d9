#include "driver/triton/cached_kernels.h"

#include "analyze/facts/build.h"
#include "analyze/facts/place.h"
#include "analyze/lanes/block_shape.h"
#include "driver/triton/side_files.h"
#include "support/paths.h"

#include <ctype.h>

static uint64_t stem_key(Arena *arena, const char *path)
{
    const char *dot = strrchr(without_folders(path), '.');
    return hash_string(dot ? arena_copy(arena, path, (size_t)(dot - path)) : path);
}

static Map stems_with(Arena *arena, const FolderFiles *files, const char *extensions)
{
    Map stems = {0};
    FOR_EACH (const FolderFile, file, files)
        if (has_extension(file->relative, extensions))
            map_put(arena, &stems, stem_key(arena, file->relative), true);
    return stems;
}

/* Inductor keeps copies of its kernels in the pickles of its graphs. */
static bool is_pickled_graph(Arena *arena, const char *relative)
{
    const char *path = arena_format(arena, "/%s", relative);
    return strstr(path, "/fxgraph/") || strstr(path, "/aotautograd/");
}

void drop_by_products(Arena *arena, FolderFiles *files)
{
    Map with_ir = stems_with(arena, files, "ttir ttgir");
    if (!with_ir.count)
        return;
    Map with_ptx = stems_with(arena, files, "ptx");
    uint32_t kept = 0;
    FOR_EACH (const FolderFile, file, files) {
        uint64_t stem = stem_key(arena, file->relative);
        bool is_other_form = has_extension(file->relative, "cubin sass llir source") &&
                             map_get(&with_ir, stem) != NONE && map_get(&with_ptx, stem) != NONE;
        if (!is_other_form &&
            (has_extension(file->relative, "ptx") || !is_pickled_graph(arena, file->relative)))
            files->items[kept++] = *file;
    }
    files->count = kept;
}

/* Inductor numbers its kernels, and may make a reduction persistent or looped. */
static uint64_t family_of(Arena *arena, const char *name)
{
    size_t length = strlen(name) - strlen(".ptx");
    const char *stem = arena_copy(arena, name, length);
    if (!is_inductor_name(stem))
        return hash_string(stem);
    while (isdigit((unsigned char)stem[length - 1]) || stem[length - 1] == '_')
        length--;
    return hash_string(
        replace_all(arena, arena_copy(arena, stem, length), "triton_per_", "triton_red_"));
}

/* False for what LLVM did not write, which is left to be paired by its path. */
static bool read_ptx(CachedKernel *kernel, Arena *scratch)
{
    static const char TARGET[] = ".target sm_";
    enum { HEAD_BYTES = 1024, TARGET_BYTES = 16 };
    File file = {0};
    Error unreadable; /* the comparison reports it */
    bool is_read =
        file_read(&file, kernel->file.path, scratch, &unreadable) && bytes_size(file.content) &&
        bytes_contain(bytes_head(file.content, HEAD_BYTES), "LLVM NVPTX") &&
        (bytes_contain(file.content, ".reqntid") || bytes_contain(file.content, ".maxntid"));
    if (is_read) {
        Bytes target =
            bytes_head(bytes_from(file.content, bytes_find(file.content, TARGET)), TARGET_BYTES);
        kernel->gpu = target_number(arena_copy(scratch, target.start, bytes_size(target)));
        kernel->ptx_hash = hash_bytes(file.content.start, bytes_size(file.content));
        Bytes threads =
            bytes_head(bytes_from(file.content, bytes_find(file.content, "ntid ")), TARGET_BYTES);
        kernel->config.knobs[KNOB_WARPS] = with_commas(
            scratch,
            target_number(arena_copy(scratch, threads.start, bytes_size(threads))) / WARP_SIZE);
    }
    file_close(&file);
    return is_read;
}

static void read_config(Arena *arena, CachedKernel *kernel, Arena *scratch)
{
    SideFiles files = read_side_files(scratch, kernel->file.path);
    KernelConfig *config = &kernel->config;
    if (files.has_metadata && equals(files.metadata.knobs[KNOB_WARPS], config->knobs[KNOB_WARPS]))
        memcpy(config->knobs, files.metadata.knobs, sizeof config->knobs);
    if (files.has_ir) {
        for (Knob knob = 0; knob < KNOB_COUNT; knob++)
            if (files.ir.knobs[knob])
                config->knobs[knob] = files.ir.knobs[knob];
        config->ir_hash = files.ir.hash;
        ARRAY_APPEND(arena, &config->arguments, &files.ir.arguments);
        ARRAY_APPEND(arena, &kernel->operations, &files.ir.operations);
    }
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        keep_text(arena, &config->knobs[knob]);
    FOR_EACH (KernelArgument, argument, &config->arguments) {
        keep_text(arena, &argument->name);
        keep_text(arena, &argument->type);
    }
}

static bool take_kernel(Arena *arena, const FolderFile *file, const Map *families,
                        CachedKernels *kernels)
{
    CachedKernel kernel = {.file = *file, .name = without_folders(file->relative)};
    if (!families->count || !ends_with(kernel.name, ".ptx"))
        return false;
    Arena scratch = {0};
    kernel.family = family_of(&scratch, kernel.name);
    bool is_cached = map_get(families, kernel.family) != NONE && read_ptx(&kernel, &scratch);
    if (is_cached) {
        read_config(arena, &kernel, &scratch);
        ARRAY_PUSH(arena, kernels, kernel);
    }
    arena_free(&scratch);
    return is_cached;
}

/* One kernel that shows the marks of a cache stands for all its namesakes, on both sides. */
void take_cached_kernels(Arena *arena, FolderFiles files[SIDES], CachedKernels kernels[SIDES])
{
    Map families = {0};
    for (int side = 0; side < SIDES; side++) {
        drop_by_products(arena, &files[side]);
        Map described = stems_with(arena, &files[side], "json ttir");
        FOR_EACH (const FolderFile, file, &files[side])
            if (ends_with(file->relative, ".ptx") &&
                (is_in_hashed_folder(file->relative) ||
                 map_get(&described, stem_key(arena, file->relative)) != NONE))
                map_put(arena, &families, family_of(arena, without_folders(file->relative)), true);
    }
    for (int side = 0; side < SIDES; side++) {
        uint32_t kept = 0;
        FOR_EACH (const FolderFile, file, &files[side])
            if (!take_kernel(arena, file, &families, &kernels[side]))
                files[side].items[kept++] = *file;
        files[side].count = kept;
    }
}

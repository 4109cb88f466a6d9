#include "support/os/places.h"

#include "support/os/program.h"
#include "support/os/windows/native.h"
#include "support/paths.h"

#include <errno.h>

const Toolchain TOOLCHAIN = {
    .preprocessor = "cl",
    .last_resort = "-external:W0,-external:I", /* cl ignores the second without the first */
    .shell = "cmd /d /c",
    .shell_characters = "%\"",
    .how_to_find = "set CUDA_PATH to its folder",
};

const char TEMPORARY_VARIABLES[] = "TMP TEMP";

/* Only an .exe: a batch file would have cmd.exe interpret its arguments. */
static const char *program_at(Arena *arena, const char *path)
{
    const char *dot = strrchr(path, '.');
    if (!dot || compare_ignoring_case(dot, ".exe") != 0)
        path = arena_format(arena, "%s.exe", path);
    return file_facts(path).is_file ? with_slashes(arena, full_path(arena, path)) : NULL;
}

static const char *without_quotes(Arena *arena, const char *folder)
{
    Strings pieces = split_at(arena, folder, '"');
    return join_with(arena, &pieces, "");
}

/* Unlike Windows, this never looks in the current folder, which may be someone else's branch. */
const char *find_program(Arena *arena, const char *name)
{
    if (strpbrk(name, "/\\:"))
        return program_at(arena, name);
    const char *list = environment_value("PATH"), *toolkit = environment_value("CUDA_PATH");
    Strings folders = split_at(arena, list ? list : "", ';');
    if (toolkit && *toolkit)
        ARRAY_PUSH(arena, &folders, path_in(arena, toolkit, "bin"));
    const char *found = NULL;
    for (uint32_t i = 0; i < folders.count && !found; i++) {
        const char *folder = without_quotes(arena, folders.items[i]);
        found = is_absolute(folder) ? program_at(arena, path_in(arena, folder, name)) : NULL;
    }
    return found;
}

Strings system_include_folders(Arena *arena)
{
    const char *list = environment_value("INCLUDE");
    return split_at(arena, with_slashes(arena, list ? list : ""), ';');
}

const char *cache_folder(Arena *arena, const char *name)
{
    const char *caches = environment_value("LOCALAPPDATA");
    return caches && is_absolute(caches) ? path_in(arena, with_slashes(arena, caches), name) : NULL;
}

/* The folder for temporary files is the user's own, and a new one takes its permissions. */
const char *make_private_folder(Arena *arena)
{
    static LONG count;
    wchar_t parent[MAX_PATH + 2] = L"";
    GetTempPathW(COUNT_OF(parent), parent);
    const char *real = real_path(arena, narrow_string(arena, parent));
    while (real) {
        const char *name = arena_format(arena, "ptxdiff-%lu-%ld", GetCurrentProcessId(),
                                        InterlockedIncrement(&count));
        const char *path = path_in(arena, real, name);
        if (make_folder(path))
            return path;
        if (errno != EEXIST)
            break;
    }
    return NULL;
}

#include "support/os/places.h"

#include "support/os/disk.h"
#include "support/paths.h"

#include <unistd.h>

const Toolchain TOOLCHAIN = {
    .preprocessor = "gcc",
    .last_resort = "-idirafter",
    .shell = "sh -c",
    .shell_characters = "$`\"\\",
    .how_to_find = "put its folder bin (often /usr/local/cuda/bin) in PATH",
};

const char TEMPORARY_VARIABLES[] = "TMPDIR";

static const char *program_at(Arena *arena, const char *path)
{
    const char *here = is_absolute(path) ? "" : real_path(arena, ".");
    if (!here || !file_facts(path).is_file || access(path, X_OK) != 0)
        return NULL;
    return path_in(arena, here, path);
}

const char *find_program(Arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return program_at(arena, name);
    const char *list = getenv("PATH"), *found = NULL;
    Strings folders = split_at(arena, list ? list : "", ':');
    for (uint32_t i = 0; i < folders.count && !found; i++)
        found = program_at(arena, path_in(arena, folders.items[i], name));
    return found;
}

Strings system_include_folders(Arena *arena)
{
    const char *any = getenv("CPATH"), *cxx = getenv("CPLUS_INCLUDE_PATH");
    return split_at(arena,
                    arena_format(arena, "%s%s%s%s/usr/local/include", any ? any : "",
                                 any ? ":" : "", cxx ? cxx : "", cxx ? ":" : ""),
                    ':');
}

const char *cache_folder(Arena *arena, const char *name)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && is_absolute(caches))
        return path_in(arena, caches, name);
    return home && *home ? arena_format(arena, "%s/.cache/%s", home, name) : NULL;
}

const char *make_private_folder(Arena *arena)
{
    const char *wanted = getenv("TMPDIR");
    const char *parent = real_path(arena, wanted && *wanted ? wanted : "/tmp");
    return parent ? mkdtemp(arena_format(arena, "%s/ptxdiff-XXXXXX", parent)) : NULL;
}

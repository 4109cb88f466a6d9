#include "support/paths.h"

const char *path_in(Arena *arena, const char *folder, const char *name)
{
    bool needs_slash = *folder && *name && !ends_with(folder, "/");
    return arena_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_from(Arena *arena, const char *folder, const char *path)
{
    const char *whole =
        with_slashes(arena, is_absolute(path) ? path : path_in(arena, folder, path));
    size_t root = root_length(whole);
    Strings parts = split_at(arena, whole + root, '/'), kept = {0};
    FOR_EACH (const char *, part, &parts) {
        if (equals(*part, "..") && kept.count && !equals(*ARRAY_LAST(&kept), ".."))
            kept.count--;
        else if (**part && !equals(*part, "."))
            ARRAY_PUSH(arena, &kept, *part);
    }
    return arena_format(arena, "%.*s%s", (int)root, whole, join_with(arena, &kept, "/"));
}

const char *folder_of(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return arena_copy(arena, path, MAX(slash ? (size_t)(slash - path) : 0, root_length(path)));
}

const char *path_below(const char *folder, const char *path)
{
    if (!*folder)
        return is_absolute(path) ? NULL : path;
    if (!starts_with(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : !*rest || ends_with(folder, "/") ? rest : NULL;
}

const char *shortened_path(const char *folder, const char *path)
{
    const char *rest = path_below(folder, path);
    return !rest ? path : *rest ? rest : ".";
}

bool has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    return dot && is_one_of(dot + 1, extensions);
}

static bool path_fits(Arena *arena, const char *path, const char *pattern)
{
    const char *slash = strchr(pattern, '/');
    const char *start = slash && slash[1] ? "\n" : "";
    const char *plain = path_from(arena, "", pattern + (*pattern == '/'));
    plain = replace_all(arena, plain, "**/", "*");
    return holds_pattern(arena_format(arena, "\n/%s/", path),
                         arena_format(arena, "%s/%s/", start, plain));
}

bool path_fits_any(const char *path, const Strings *patterns)
{
    Arena scratch = {0};
    bool fits = false;
    FOR_EACH (const char *, pattern, patterns)
        fits |= path_fits(&scratch, path, *pattern);
    arena_free(&scratch);
    return fits;
}

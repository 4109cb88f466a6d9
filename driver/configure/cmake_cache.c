#include "driver/configure/cmake_cache.h"

#include "support/os/disk.h"
#include "support/paths.h"

/* CMake quotes a value that ends with a space. */
static const char *unquoted(Arena *arena, const char *value)
{
    size_t length = strcspn(value, "\r");
    bool is_quoted = length > 2 && *value == '\'' && value[length - 1] == '\'';
    return is_quoted ? arena_copy(arena, value + 1, length - 2) : arena_copy(arena, value, length);
}

/* Each variable is a line NAME:TYPE=VALUE, below its help. */
CMakeCache read_cmake_cache(Arena *arena, const char *build_folder)
{
    Text text = read_whole_file(arena, path_in(arena, build_folder, "CMakeCache.txt"));
    Strings lines = split_at(arena, text_string(&text), '\n');
    CMakeCache cache = {0};
    const char *previous = "";
    FOR_EACH (const char *, line, &lines) {
        const char *colon = strchr(*line, ':'), *sign = colon ? strchr(colon, '=') : NULL;
        if (sign && !strchr("#/\"", **line))
            ARRAY_PUSH(arena, &cache,
                       (CMakeVariable){arena_copy(arena, *line, (size_t)(colon - *line)),
                                       arena_copy(arena, colon + 1, (size_t)(sign - colon - 1)),
                                       unquoted(arena, sign + 1),
                                       unquoted(arena, previous + strspn(previous, "/"))});
        previous = *line;
    }
    return cache;
}

const CMakeVariable *cmake_variable(const CMakeCache *cache, const char *name)
{
    FOR_EACH (const CMakeVariable, variable, cache)
        if (equals(variable->name, name))
            return variable;
    return NULL;
}

const char *cmake_value(const CMakeCache *cache, const char *name)
{
    const CMakeVariable *variable = cmake_variable(cache, name);
    return variable ? variable->value : NULL;
}

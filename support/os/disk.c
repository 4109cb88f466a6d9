#include "support/os/disk.h"

#include "support/os/descriptor.h"
#include "support/paths.h"

#include <errno.h>
#include <inttypes.h>

enum { BUFFER_SIZE = 1 << 14 };

bool write_whole_file(const char *path, const char *bytes, size_t size)
{
    int descriptor = descriptor_create(path);
    if (descriptor < 0)
        return false;
    if (descriptor_write(descriptor, bytes, size))
        return descriptor_close(descriptor);
    int problem = errno;
    descriptor_close(descriptor);
    errno = problem;
    return false;
}

bool make_folders(Arena *arena, const char *path)
{
    if (!path[root_length(path)] || file_facts(path).is_folder)
        return true;
    /* Another thread may have made it meanwhile. */
    return make_folders(arena, folder_of(arena, path)) &&
           (make_folder(path) || file_facts(path).is_folder);
}

const char *path_within(Arena *arena, const char *folder, const char *path)
{
    if (path_below(folder, path) || !is_absolute(path))
        return path_below(folder, path);
    for (const char *end = path + root_length(path); *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *real = real_path(arena, arena_copy(arena, path, (size_t)(end - path)));
        if (real && path_below(folder, real))
            return path_in(arena, path_below(folder, real), end + (*end == '/'));
    }
    return NULL;
}

Text read_and_close(Arena *arena, int descriptor)
{
    Text text = {.arena = arena};
    if (descriptor < 0)
        return text;
    char buffer[BUFFER_SIZE];
    for (int64_t size; (size = descriptor_read(descriptor, buffer, sizeof buffer)) > 0;)
        text_add_bytes(&text, buffer, (size_t)size);
    descriptor_close(descriptor);
    return text;
}

Text read_whole_file(Arena *arena, const char *path)
{
    return read_and_close(arena, descriptor_open(path));
}

const char *file_stamp(Arena *arena, const char *path)
{
    FileFacts facts = file_facts(path);
    return !facts.is_file ? ""
                          : arena_format(arena, "%" PRId64 " %" PRId64 " %" PRId64, facts.size,
                                         facts.modified, facts.changed);
}

Strings folder_entries(Arena *arena, const char *path)
{
    Strings names = {0};
    list_folder(arena, path, &names);
    return names;
}

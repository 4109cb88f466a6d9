#include "support/os/disk.h"

#include "support/os/descriptor.h"
#include "support/os/posix/status.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16, COPY_BUFFER = 1 << 16 };

FileFacts file_facts(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? facts_in(&status) : (FileFacts){0};
}

FileFacts link_facts(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? facts_in(&status) : (FileFacts){0};
}

int64_t file_time_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

const char *real_path(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_string(arena, real) : NULL;
}

bool list_folder(Arena *arena, const char *path, Strings *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!is_one_of(entry->d_name, ". .."))
            ARRAY_PUSH(arena, names, arena_string(arena, entry->d_name));
    closedir(folder);
    return true;
}

bool make_folder(const char *path)
{
    return mkdir(path, 0700) == 0;
}

bool make_link(const char *path, const char *target)
{
    return symlink(target, path) == 0;
}

static bool copy_bytes(int from, int to)
{
    char buffer[COPY_BUFFER];
    int64_t size;
    while ((size = descriptor_read(from, buffer, sizeof buffer)) > 0)
        if (!descriptor_write(to, buffer, (size_t)size))
            return false;
    return size == 0;
}

bool copy_file(const char *original, const char *path)
{
    char target[PATH_MAX] = "";
    if (readlink(original, target, sizeof target - 1) > 0)
        return make_link(path, target);
    int from = descriptor_open(original);
    if (from < 0)
        return false;
    mode_t mode = access(original, X_OK) == 0 ? 0700 : 0600;
    int to = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool is_copied = to >= 0 && copy_bytes(from, to);
    descriptor_close(from);
    return to >= 0 && descriptor_close(to) && is_copied;
}

bool allow_to_run(const char *path)
{
    return chmod(path, 0700) == 0;
}

bool touch_file(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

bool remove_file(const char *path)
{
    return unlink(path) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool remove_folder(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}

/* A symbolic link needs a privilege that users lack, and a hard link would alter the times of the
 * original. So a junction stands for a folder, and a copy for a file. */
#include "support/os/disk.h"

#include "support/limits.h"
#include "support/os/windows/native.h"
#include "support/paths.h"

#include <errno.h>
#include <wchar.h>
#include <winioctl.h>

#define LARGEST_COPY (64 * MEBIBYTE) /* a larger file is data, which no compiler reads */

/* REPARSE_DATA_BUFFER, which only the headers for drivers declare. Lengths are in bytes. */
typedef struct {
    DWORD tag;
    WORD length, reserved; /* of all that follows these two */
    WORD target_offset, target_length, label_offset, label_length;
    wchar_t names[]; /* the target and the label, each with a NUL */
} Junction;

static Junction *describe_junction(Arena *arena, const char *target, DWORD *size)
{
    wchar_t *name = native_path(arena, target);
    name[1] = L'?'; /* the kernel spells the prefix \??\ */
    size_t bytes = wcslen(name) * sizeof *name;
    *size = sizeof(Junction) + bytes + 2 * sizeof *name;
    Junction *junction = arena_alloc(arena, *size);
    *junction = (Junction){.tag = IO_REPARSE_TAG_MOUNT_POINT,
                           .length = *size - offsetof(Junction, target_offset),
                           .target_length = bytes,
                           .label_offset = bytes + sizeof *name};
    memcpy(junction->names, name, bytes);
    return junction;
}

/* One that points to a network drive can be made, but leads nowhere. */
static bool make_junction(Arena *arena, const char *path, const char *target)
{
    if (!make_folder(path))
        return false;
    DWORD size, returned;
    Junction *junction = describe_junction(arena, target, &size);
    HANDLE folder = open_handle(path, GENERIC_WRITE, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    bool is_made = folder && DeviceIoControl(folder, FSCTL_SET_REPARSE_POINT, junction, size, NULL,
                                             0, &returned, NULL);
    if (folder)
        CloseHandle(folder);
    if (is_made && file_facts(path).is_folder)
        return true;
    remove_file(path);
    errno = EPERM;
    return false;
}

/* Where there is nothing to copy, no file is as good as a link that leads nowhere. */
bool make_link(const char *path, const char *target)
{
    Arena scratch = {0};
    const char *original = path_from(&scratch, folder_of(&scratch, path), target);
    FileFacts facts = file_facts(original);
    bool is_made = true;
    if (facts.is_folder)
        is_made = make_junction(&scratch, path, original);
    else if (facts.is_file && (uint64_t)facts.size <= LARGEST_COPY)
        is_made = copy_file(original, path);
    arena_free(&scratch);
    return is_made;
}

#include "support/os/disk.h"

#include "support/os/windows/native.h"
#include "support/paths.h"

#include <errno.h>

static HANDLE open_to_look(const char *path, DWORD access)
{
    return open_handle(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

FileFacts file_facts(const char *path)
{
    if (is_device(path))
        return (FileFacts){.exists = true};
    HANDLE handle = open_to_look(path, FILE_READ_ATTRIBUTES);
    if (!handle)
        return (FileFacts){0};
    FileFacts facts = handle_facts(handle);
    CloseHandle(handle);
    return facts;
}

/* Returns NULL and sets errno if nothing is found. */
static HANDLE find_first(Arena *arena, const char *pattern, WIN32_FIND_DATAW *found)
{
    HANDLE search = FindFirstFileW(native_path(arena, pattern), found);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system's own constant
    return succeeded(search != INVALID_HANDLE_VALUE) ? search : NULL;
}

static bool has_attribute(const wchar_t *native, DWORD attribute)
{
    DWORD attributes = GetFileAttributesW(native);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

/* Files that OneDrive keeps are reparse points too, but do not stand for another name. */
static bool is_link(Arena *arena, const char *path)
{
    if (!has_attribute(native_path(arena, path), FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAW found = {0};
    HANDLE search = find_first(arena, path, &found);
    if (search)
        FindClose(search);
    return !found.dwReserved0 || IsReparseTagNameSurrogate(found.dwReserved0);
}

FileFacts link_facts(const char *path)
{
    Arena scratch = {0};
    FileFacts facts = is_link(&scratch, path) ? (FileFacts){.exists = true} : file_facts(path);
    arena_free(&scratch);
    return facts;
}

int64_t file_time_now(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

/* The letters come in the case that the disk has. Some virtual drives cannot name an open file. */
const char *real_path(Arena *arena, const char *path)
{
    HANDLE handle = is_device(path) ? NULL : open_to_look(path, FILE_READ_ATTRIBUTES);
    if (!handle)
        return NULL;
    Arena scratch = {0};
    DWORD room = GetFinalPathNameByHandleW(handle, NULL, 0, VOLUME_NAME_DOS) + 1;
    wchar_t *final = ARENA_NEW(&scratch, wchar_t, room);
    DWORD length = GetFinalPathNameByHandleW(handle, final, room, VOLUME_NAME_DOS);
    CloseHandle(handle);
    const char *real =
        plain_path(&scratch, length && length < room ? final : native_path(&scratch, path));
    real = arena_string(arena, path_from(&scratch, "", real));
    arena_free(&scratch);
    return real;
}

bool list_folder(Arena *arena, const char *path, Strings *names)
{
    WIN32_FIND_DATAW found;
    HANDLE search = find_first(arena, path_in(arena, full_path(arena, path), "*"), &found);
    if (!search) /* the root of an empty drive lacks even "." */
        return GetLastError() == ERROR_FILE_NOT_FOUND && file_facts(path).is_folder;
    do {
        const char *name = narrow_string(arena, found.cFileName);
        if (!is_one_of(name, ". .."))
            ARRAY_PUSH(arena, names, name);
    } while (FindNextFileW(search, &found));
    bool is_whole = succeeded(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return is_whole;
}

bool make_folder(const char *path)
{
    Arena scratch = {0};
    bool is_made = succeeded(CreateDirectoryW(native_path(&scratch, path), NULL));
    arena_free(&scratch);
    return is_made;
}

bool touch_file(const char *path)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    HANDLE handle = open_to_look(path, FILE_WRITE_ATTRIBUTES);
    bool is_touched = handle && succeeded(SetFileTime(handle, NULL, NULL, &now));
    if (handle)
        CloseHandle(handle);
    return is_touched;
}

/* A file, an empty folder, or a link to either, even if it is marked read-only. */
bool copy_file(const char *original, const char *path)
{
    Arena scratch = {0};
    bool is_copied =
        succeeded(CopyFileW(native_path(&scratch, original), native_path(&scratch, path), TRUE));
    arena_free(&scratch);
    return is_copied;
}

bool allow_to_run(const char *path)
{
    (void)path;
    return true;
}

bool remove_file(const char *path)
{
    Arena scratch = {0};
    const wchar_t *native = native_path(&scratch, path);
    bool is_folder = has_attribute(native, FILE_ATTRIBUTE_DIRECTORY), is_removed;
    if (has_attribute(native, FILE_ATTRIBUTE_READONLY))
        SetFileAttributesW(native, FILE_ATTRIBUTE_NORMAL);
    unsigned attempt = 0;
    do
        is_removed = succeeded(is_folder ? RemoveDirectoryW(native) : DeleteFileW(native));
    while (!is_removed && should_retry(attempt++));
    arena_free(&scratch);
    return is_removed;
}

/* No reparse point is entered, whatever its kind. What cannot go does not keep the rest. */
bool remove_folder(const char *path)
{
    Arena scratch = {0};
    const wchar_t *native = native_path(&scratch, path);
    bool is_emptied = true;
    if (has_attribute(native, FILE_ATTRIBUTE_DIRECTORY) &&
        !has_attribute(native, FILE_ATTRIBUTE_REPARSE_POINT)) {
        Strings names = folder_entries(&scratch, path);
        FOR_EACH (const char *, name, &names)
            is_emptied &= remove_folder(path_in(&scratch, path, *name));
    }
    arena_free(&scratch);
    return is_emptied && remove_file(path);
}

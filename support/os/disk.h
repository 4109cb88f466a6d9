/* Files and folders, by path. Paths are UTF-8. Each function that fails sets errno. */
#ifndef SUPPORT_OS_DISK_H
#define SUPPORT_OS_DISK_H

#include "support/text.h"

typedef struct {
    bool exists;
    bool is_file, is_folder; /* neither for a pipe, a device or a link */
    int64_t size;
    int64_t modified, changed; /* in nanoseconds; unlike the first, the second cannot be set back */
    uint64_t device, number;   /* together, they tell one file from all others */
} FileFacts;

/* The first follows a link, and the second tells of the link itself. */
FileFacts file_facts(const char *path);
FileFacts link_facts(const char *path);

static inline bool is_same_file(FileFacts a, FileFacts b)
{
    return a.is_file && b.is_file && a.device == b.device && a.number == b.number;
}

/* The time on the clock of FileFacts. */
int64_t file_time_now(void);

/* The absolute path without links, or NULL if there is no such file. */
const char *real_path(Arena *arena, const char *path);

/* Adds the names in a folder, in no order. */
bool list_folder(Arena *arena, const char *path, Strings *names);

/* Fails if the name is taken, even by a link. */
bool make_folder(const char *path);

/* Likewise. On Windows the target must be there first, as a file is copied, and not every
 * drive allows a link to a folder. */
bool make_link(const char *path, const char *target);

/* Copies a file with its right to be run, or a link as a link. Fails if the name is taken. */
bool copy_file(const char *original, const char *path);

/* Lets a script be run as a program, where the system has that notion. */
bool allow_to_run(const char *path);

/* Sets the time of modification to now. */
bool touch_file(const char *path);

bool remove_file(const char *path);

/* Removes a folder with all that it holds. Links are removed, not followed. */
bool remove_folder(const char *path);

/* The rest is built on those, alike on every system. */

bool write_whole_file(const char *path, const char *bytes, size_t size);

/* Makes a folder, and those above it that are missing. */
bool make_folders(Arena *arena, const char *path);

/* The rest of an absolute path from where it enters `folder`, which has no links; else NULL. Links
 * inside the folder stay as they are, since they may lead elsewhere in a copy of it. */
const char *path_within(Arena *arena, const char *folder, const char *path);

/* Empty if the file cannot be read. */
Text read_whole_file(Arena *arena, const char *path);

/* The rest of an open file. The descriptor may be -1. */
Text read_and_close(Arena *arena, int descriptor);

/* Text that changes whenever the file does; "" if there is no such file. */
const char *file_stamp(Arena *arena, const char *path);

/* The names in a folder, in no order. Empty if it cannot be read. */
Strings folder_entries(Arena *arena, const char *path);

#endif

/* The files in a folder and below it, and which of them hold PTX. */
#ifndef INPUT_FOLDER_H
#define INPUT_FOLDER_H

#include "input/input.h"
#include "support/os/disk.h"

bool is_folder(const char *path);

typedef struct {
    const char *path, *relative;
    int64_t size;
} FolderFile;

typedef ARRAY(FolderFile) FolderFiles;

/* Those that may hold PTX, sorted by strcmp. None is opened. */
bool folder_list(const char *path, Arena *arena, FolderFiles *files, Error *error);

/* As input_open, but a file without PTX is no failure: `has_ptx` tells. It is true of every *.ptx
 * but machine code, so that damage is reported. */
bool open_file_of_folder(Input *input, const char *path, Error *error);

/* Whether a comparison of the folder would read code from that file. */
bool is_input_in_folder(const char *folder, FileFacts file);

#endif

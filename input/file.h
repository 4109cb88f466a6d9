/* The whole content of a file, a pipe or standard input. */
#ifndef INPUT_FILE_H
#define INPUT_FILE_H

#include "input/bytes.h"
#include "support/error.h"

/* A zeroed File may be closed. */
typedef struct {
    Bytes content;
    void *mapping; /* NULL if the content lies in an arena */
} File;

bool file_read(File *file, const char *path, Arena *arena, Error *error);
void file_close(File *file);

bool file_maps(const File *file, const char *place);

/* Lets a part of a mapped file leave memory. It is read again if it is touched. */
void release_mapped(Bytes part);

/* Fails with the reason that errno holds. */
bool cannot_read(const char *path, Error *error);

#endif

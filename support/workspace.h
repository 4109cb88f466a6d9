/* A temporary folder in which to run another program. */
#ifndef SUPPORT_WORKSPACE_H
#define SUPPORT_WORKSPACE_H

#include "support/array.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    char *folder;
    Strings files;
} Workspace;

/* Each function that can fail returns false and sets errno. */
bool workspace_open(Workspace *workspace, Arena *arena);
void workspace_close(Workspace *workspace);

/* The path of a file in the folder, to be deleted with it. */
char *workspace_file(Workspace *workspace, const char *name);

bool write_whole_file(const char *path, const char *bytes, size_t size);

/* Empty if the file cannot be read. */
Text read_whole_file(Arena *arena, const char *path);

/* Runs a program without a shell, with both output streams going to the file `log`. */
bool run_program(char *const *arguments, const char *log, bool *has_succeeded);

#endif

/* compile_commands.json: how a build compiles each of its CUDA files. */
#ifndef DRIVER_COMPILE_DATABASE_H
#define DRIVER_COMPILE_DATABASE_H

#include "driver/compile/compiler.h"
#include "driver/compile/database_json.h"

typedef struct {
    const char *path;          /* of the file itself; NULL if there is none */
    const char *folder;        /* that holds it, without links */
    Recipes recipes;           /* with absolute sources; a file may have several */
    const char *configuration; /* the one that was taken of a multi-config build, or NULL */
} Database;

/* `path` is the file or its folder. One without a command for CUDA is an error. */
bool read_database(Arena *arena, const char *path, Database *database, Error *error);

/* Looks in the usual places of a checkout for one that compiles CUDA there. It may find none. */
bool find_database(Arena *arena, const char *root, Database *database, Error *error);

/* From commands that were found in another way. */
bool database_of_commands(Arena *arena, const char *path, const CompileCommands *commands,
                          Database *database, Error *error);

/* The usual places of a checkout that hold a file of that name, the likeliest first. */
Strings find_in_build_folders(Arena *arena, const char *root, const char *name);

bool compiles_in(const Database *database, const char *folder);

/* The recipe of the file, or else of the one whose path is most like it. */
const Recipe *nearest_recipe(const Database *database, const char *source);

#endif

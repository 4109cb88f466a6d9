/* One command of a build: whether it compiles CUDA, and with which compiler and flags. */
#ifndef DRIVER_COMPILE_BUILD_COMMAND_H
#define DRIVER_COMPILE_BUILD_COMMAND_H

#include "driver/compile/compiler.h"
#include "driver/compile/database_json.h"
#include "driver/compile/wrapper.h"
#include "support/names.h"

/* Remembers which programs are wrappers. Zero all but the arena. */
typedef struct {
    Arena *arena;
    Names tried;
    ARRAY(Wrapping) wrappings; /* numbered like `tried` */
} CommandReader;

/* Adds a recipe, unless the command compiles no CUDA. Its `directory` must be absolute. */
bool read_command(CommandReader *reader, const CompileCommand *command, Recipes *recipes,
                  Error *error);

#endif

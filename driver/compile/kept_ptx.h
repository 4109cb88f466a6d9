/* --keep: what was compiled, in a folder for each side, so that ptxdiff can compare the two. */
#ifndef DRIVER_COMPILE_KEPT_PTX_H
#define DRIVER_COMPILE_KEPT_PTX_H

#include "driver/compile/compile.h"

/* Writes FOLDER/a/NAME.ptx, or .../b/..., if the options ask for it. `name` is a relative path. */
bool keep_ptx(Arena *arena, const CompileOptions *options, int side, const char *name,
              const char *ptx, Error *error);

#endif

/* How the build itself runs ptxas on a module. */
#ifndef DRIVER_ASSEMBLER_PTXAS_COMMAND_H
#define DRIVER_ASSEMBLER_PTXAS_COMMAND_H

#include "driver/compile/compile.h"
#include "input/input.h"

typedef struct {
    const char *program; /* NULL if the build does not say */
    const char *arch;    /* "90a"; NULL for the module's own */
    Strings options;     /* those that bear on the machine code */
    bool is_known;       /* or else the options are only the defaults */
    bool keeps_cubin;
    Strings notes;
} PtxasCommand;

/* Asks the compiler if there is a `compilation`, and otherwise takes what a fat binary records.
 * `target` is the module's, such as "sm_90". */
PtxasCommand ptxas_of_module(Arena *arena, const InputModule *stored,
                             const Compilation *compilation, const char *target);

#endif

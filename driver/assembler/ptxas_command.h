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

/* Asks the compiler, for the module that it made for `target`. */
PtxasCommand ptxas_of_build(Arena *arena, const Compilation *compilation, const char *target);

/* From what a fat binary records, if the module is out of one. */
PtxasCommand ptxas_of_binary(Arena *arena, const InputModule *module);

#endif

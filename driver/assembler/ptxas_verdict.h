/* Asks ptxas whether a module is valid. */
#ifndef DRIVER_ASSEMBLER_PTXAS_VERDICT_H
#define DRIVER_ASSEMBLER_PTXAS_VERDICT_H

#include "analyze/check/check.h"
#include "driver/assembler/assembler.h"

AssemblerVerdict ask_assembler(Arena *arena, const LoadedModule *loaded,
                               const CheckSettings *settings);

#endif

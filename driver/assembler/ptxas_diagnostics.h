/* Reads the errors and warnings out of the log of ptxas, and finds their lines in the user's file.
 */
#ifndef DRIVER_ASSEMBLER_PTXAS_DIAGNOSTICS_H
#define DRIVER_ASSEMBLER_PTXAS_DIAGNOSTICS_H

#include "analyze/check/assembler_verdict.h"
#include "driver/assembler/assembler.h"

void read_diagnostics(Arena *arena, const LoadedModule *loaded, const char *log,
                      AssemblerVerdict *verdict);

#endif

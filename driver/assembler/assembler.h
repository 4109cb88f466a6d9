/* Below PTX: runs the real assembler on a module, as its build would. */
#ifndef DRIVER_ASSEMBLER_ASSEMBLER_H
#define DRIVER_ASSEMBLER_ASSEMBLER_H

#include "analyze/match/functions.h"
#include "driver/assembler/ptxas_command.h"

/* A module, and where it came from. */
typedef struct {
    Analysis *analysis; /* NULL on a side that lacks the module */
    const InputModule *stored;
    const Compilation *compilation; /* NULL unless ptxdiff compiled it */
} LoadedModule;

/* Fills in the `machine` of each analysis, with figures or with a problem, if the request asks for
 * that. The first side may be the only one. */
void assemble(const LoadedModule sides[SIDES], const Request *request);

#endif

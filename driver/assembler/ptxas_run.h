/* One module through ptxas, or through the cache of its results. */
#ifndef DRIVER_ASSEMBLER_PTXAS_RUN_H
#define DRIVER_ASSEMBLER_PTXAS_RUN_H

#include "analyze/facts/analysis.h"
#include "driver/assembler/ptxas_command.h"

/* `text` is the module as ptxas is to see it. Fills in `analysis->machine`. */
void run_ptxas(Analysis *analysis, const char *text, const PtxasCommand *command, bool is_cached);

#endif

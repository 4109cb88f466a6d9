/* Reads the figures of each function out of the cubin and the log of `ptxas -v`. */
#ifndef DRIVER_ASSEMBLER_PTXAS_OUTPUT_H
#define DRIVER_ASSEMBLER_PTXAS_OUTPUT_H

#include "analyze/facts/analysis.h"
#include "driver/assembler/cubin.h"

/* Fills in the functions and the arch of `analysis->machine`. */
void read_ptxas_output(Analysis *analysis, const CubinParts *parts, const char *log);

#endif

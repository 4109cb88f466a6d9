/* Below PTX: what the real assembler makes of a module. */
#ifndef ANALYZE_ASSEMBLER_H
#define ANALYZE_ASSEMBLER_H

#include "analyze/modules.h"
#include "parser/module.h"

typedef enum {
    FIGURE_REGISTERS,
    FIGURE_SPILL_STORES,
    FIGURE_SPILL_LOADS,
    FIGURE_STACK,
    FIGURE_CODE,
    FIGURE_COUNT
} Figure;

typedef struct {
    const char *name;              /* mangled */
    const char *arch;              /* what ptxas built for */
    int64_t figures[FIGURE_COUNT]; /* all but the registers are bytes */
} KernelFigures;

typedef struct {
    ARRAY(KernelFigures) kernels;
    Strings problems; /* why ptxas gave no figures for a module */
} Assembly;

/* Runs the request's ptxas, without a shell. */
Assembly assemble(Arena *arena, const Module *module, const Request *request);

/* Most machine code first. */
int compare_kernel_figures(const void *a, const void *b);

const char *figure_name(Figure figure);

#endif

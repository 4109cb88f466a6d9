/* What the assembler's figures say, in words. */
#ifndef REPORT_WORDS_ASSEMBLY_WORDS_H
#define REPORT_WORDS_ASSEMBLY_WORDS_H

#include "analyze/compare/assembly.h"

/* For the summary. NULL if ptxas compared no kernel. */
const char *assembly_sentence(Arena *arena, const AssemblyDiff *diff);

/* "file: name" */
const char *kernel_label(Arena *arena, const KernelChange *change);

#endif

/* What the assembler's figures say, in words. */
#ifndef REPORT_WORDS_ASSEMBLY_WORDS_H
#define REPORT_WORDS_ASSEMBLY_WORDS_H

#include "analyze/compare/assembly.h"

/* For the summary. NULL if ptxas compared no kernel. */
const char *assembly_sentence(Arena *arena, const AssemblyDiff *diff);

/* That the first kernel's machine code grew or shrank though its PTX did not. NULL otherwise. */
const char *assemblers_doing_sentence(Arena *arena, const AssemblyDiff *diff);

/* Why equivalent PTX gave other machine code. NULL if none did. */
const char *same_ptx_sentence(Arena *arena, const AssemblyDiff *diff);

/* "+6%", "-48%" or "+0.3%". */
const char *growth_text(Arena *arena, int64_t before, int64_t after);

#endif

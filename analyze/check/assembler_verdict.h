/* What ptxas said of a module. driver/ asks it. */
#ifndef ANALYZE_CHECK_ASSEMBLER_VERDICT_H
#define ANALYZE_CHECK_ASSEMBLER_VERDICT_H

#include "support/array.h"

#include <stdbool.h>

typedef enum {
    ASSEMBLER_NOT_RUN,
    ASSEMBLER_UNDECIDED, /* it failed, for a reason that need not be the file's */
    ASSEMBLER_ACCEPTED,
    ASSEMBLER_REFUSED,
} AssemblerOutcome;

typedef struct {
    const char *text;
    bool is_error;
    uint32_t line;   /* in the user's file; 0 if ptxas names none */
    uint32_t offset; /* of that line in the module's text */
} Diagnostic;

typedef struct {
    AssemblerOutcome outcome;
    const char *reason;    /* a sentence, for an outcome that is no answer or only part of one */
    bool is_for_other_gpu; /* this ptxas no longer builds for the module's target */
    bool is_relocatable;   /* it ran with -c, which leaves some limits to the linker */
    ARRAY(Diagnostic) diagnostics;
} AssemblerVerdict;

#endif

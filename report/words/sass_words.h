/* What is said of machine code. */
#ifndef REPORT_WORDS_SASS_WORDS_H
#define REPORT_WORDS_SASS_WORDS_H

#include "analyze/compare/comparison.h"
#include "report/words/draft.h"

/* Something that a reader looks for, and that one side is worse off for. */
typedef struct {
    const char *id;
    int side;
    const char *text; /* a clause */
} SassFinding;

typedef ARRAY(SassFinding) SassFindings;

/* B's come first. */
SassFindings sass_findings(Arena *arena, const SassChange *change);

/* What differs beside the instructions and figures: "parameters", "launch bounds"... */
Strings sass_other_facts(Arena *arena, const SassChange *change);

/* "changed", "rescheduled", "added"... */
const char *sass_status(const SassChange *change);

/* B's counts less A's, the largest first. */
Counts counts_between(Arena *arena, const Counts *a, const Counts *b);

void draft_sass(SummaryDraft *draft, const Comparison *comparison);

#endif

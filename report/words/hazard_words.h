/* What the summary and the reports say about hazards. */
#ifndef REPORT_WORDS_HAZARD_WORDS_H
#define REPORT_WORDS_HAZARD_WORDS_H

#include "analyze/compare/comparison.h"

/* The sentence with which a summary should open, or NULL if no hazard is heavy. */
const char *heavy_hazard_sentence(Arena *arena, const Comparison *comparison);

/* "b.ptx has more slow operations: no-fma." for each side, without what that sentence has told.
 * NULL if there is nothing to add. */
const char *other_hazards_sentence(Arena *arena, const Comparison *comparison);

/* What one piece of evidence assumes: ", if blocks are 16 wide", or "". */
const char *assumption_clause(Arena *arena, const HazardEvidence *evidence);

/* What the evidence assumes about the block, or NULL. */
const char *hazard_assumption(Arena *arena, const HazardRow *row);

const char *hazard_tradeoff(Arena *arena, const HazardRow *row, Producer producer);

#endif

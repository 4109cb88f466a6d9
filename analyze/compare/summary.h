/* The answer in plain words. */
#ifndef ANALYZE_COMPARE_SUMMARY_H
#define ANALYZE_COMPARE_SUMMARY_H

#include "analyze/compare/comparison.h"

const char *summarize(Arena *arena, const Comparison *comparison);

/* The shortest end of a side's path that tells it from the other: "sdk.ptx", or "old/k.ptx". */
const char *side_label(const Comparison *comparison, int side);

/* The catalogue's words, fitted to the side that has the cause or hazard and to its compiler. */
const char *cause_fix(Arena *arena, const Comparison *comparison, CauseId cause);
const char *cause_tradeoff(Arena *arena, const Comparison *comparison, CauseId cause);
const char *hazard_fix(Arena *arena, const Comparison *comparison, HazardId hazard);
const char *hazard_tradeoff(Arena *arena, HazardId hazard);

#endif

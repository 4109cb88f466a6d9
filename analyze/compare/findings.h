/* Copies what was found in two modules into a Comparison, which outlives them. */
#ifndef ANALYZE_COMPARE_FINDINGS_H
#define ANALYZE_COMPARE_FINDINGS_H

#include "analyze/causes/difference.h"
#include "analyze/compare/comparison.h"

/* `found` and `results` are by part. */
void record_causes(Arena *arena, const Difference *d, const PartChanges *found,
                   Comparison *comparison);
void record_changes(Arena *arena, Difference *d, const PartChanges *found, Comparison *comparison);
void record_functions(Arena *arena, const Difference *d, const ResultRow *results,
                      Comparison *comparison);

void add_places(Arena *arena, const Difference *d, const Part *part, const Change *change,
                ChangeRow *row);

/* The source lines of one pair of functions whose code changed in size. */
void record_lines(Arena *arena, const Difference *d, const Part *part, Comparison *comparison);

#endif

/* The listings of a report, made while its modules are in memory, and tied to its findings. */
#ifndef ANALYZE_COMPARE_CITATIONS_H
#define ANALYZE_COMPARE_CITATIONS_H

#include "analyze/compare/comparison.h"

/* Each comes after all findings, and does nothing unless the request wants listings. */
void list_comparison(Arena *arena, const struct Difference *difference, Comparison *comparison);
void list_profile(Arena *arena, const Analysis *analysis, const Request *request, Profile *profile);

#endif

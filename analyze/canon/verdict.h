/* Whether two modules differ in nothing but noise. docs/reports.md lists what that is. */
#ifndef ANALYZE_CANON_VERDICT_H
#define ANALYZE_CANON_VERDICT_H

#include "analyze/canon/outline.h"

bool are_equivalent(const Module *a, const Module *b);

/* The same, where the outlines are at hand. */
bool are_outlines_equivalent(const Outline *a, const Outline *b);

/* What a function needs is all that it calls and reads, directly or not, and the target. */
typedef enum { BY_ITSELF, WITH_ALL_IT_NEEDS } Reach;

/* The same for two functions. Their own names do not count. */
bool are_functions_equivalent(const Outline *a, uint32_t function_a, const Outline *b,
                              uint32_t function_b, Reach reach);

#endif

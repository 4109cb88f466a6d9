/* Pairs the lines of two functions, in time near linear in their length. */
#ifndef ANALYZE_PATCH_ALIGN_H
#define ANALYZE_PATCH_ALIGN_H

#include "analyze/listing/shape.h"
#include "analyze/match.h"

/* For each line of A, the line of B with the same shape, or NONE. The pairs never cross. */
uint32_t *align_lines(Arena *arena, const Shapes shapes[SIDES], const uint32_t counts[SIDES]);

#endif

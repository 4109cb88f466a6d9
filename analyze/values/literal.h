/* Constants as a programmer would write them. */
#ifndef ANALYZE_VALUES_LITERAL_H
#define ANALYZE_VALUES_LITERAL_H

#include "analyze/values/value.h"

/* "-FLT_MAX", "0.1", "4096" or "0xff00ff". `kind` is that of the place where it stands: KIND_BITS
 * for a mask, and KIND_NONE where bits are only moved and may be a float's. */
const char *literal_text(Arena *arena, const Value *constant, TypeKind kind);

/* A 16-bit float, or two equal ones in one register. */
const char *half_text(Arena *arena, const Value *constant, bool is_bfloat);

#endif

/* Machine code as lines to read: a patch, and a listing without noise. */
#ifndef ANALYZE_COMPARE_SASS_HUNKS_H
#define ANALYZE_COMPARE_SASS_HUNKS_H

#include "analyze/compare/patch.h"
#include "analyze/facts/request.h"
#include "analyze/machine/sass_match.h"

FunctionPatch sass_patch(Arena *arena, const SassCode code[SIDES], const SassMatch *match,
                         const Request *request);

/* With labels in the place of addresses. */
Strings sass_lines(Arena *arena, const SassCode *code);

#endif

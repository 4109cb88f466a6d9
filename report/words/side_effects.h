/* What came with an edit, a line for each: light hazards, gains, and what the compiler did. */
#ifndef REPORT_WORDS_SIDE_EFFECTS_H
#define REPORT_WORDS_SIDE_EFFECTS_H

#include "analyze/compare/comparison.h"

Strings side_effect_lines(Arena *arena, const Comparison *comparison);

/* Whether B may have got a cause by mistake, and has enough of it to need the fix. */
bool needs_fix(const Comparison *comparison, CauseId cause);

#endif

/* What the edited lines plainly ask for. A report gives its cost, and no way to undo it. */
#ifndef ANALYZE_COMPARE_INTENT_H
#define ANALYZE_COMPARE_INTENT_H

#include "analyze/compare/comparison.h"

/* Marks the causes and hazards of one pair of modules. */
void mark_intended(const Analysis *const sides[SIDES], Comparison *comparison);

#endif

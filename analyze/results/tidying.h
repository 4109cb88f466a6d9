/* The rules for integers that only proofs want, as they take a value further from its source. */
#ifndef ANALYZE_RESULTS_TIDYING_H
#define ANALYZE_RESULTS_TIDYING_H

#include "analyze/results/terms.h"

/* Extensions go into sums where nothing can overflow, or with `assumes_no_overflow` anywhere. */
const Value *tidied(TermTable *terms, const Value *value, bool assumes_no_overflow);

#endif

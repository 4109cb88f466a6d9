/* How many bytes a function would lose under --use_fast_math. Negative if it would only gain .ftz.
 */
#ifndef ANALYZE_COMPARE_FORECAST_H
#define ANALYZE_COMPARE_FORECAST_H

#include "analyze/facts/analysis.h"

int64_t fast_math_saving(const Analysis *analysis, uint32_t function);

/* The same for libdevice's tables. */
int64_t fast_math_table_saving(const Analysis *analysis);

/* The size of the instructions that stand in for one call of the routine. */
int64_t fast_form_bytes(Routine routine);

/* Whether fast math would replace the routine, with this module's compiler and target. */
bool fast_math_replaces(const Build *build, Routine routine);

#endif

/* The costly instructions of a function, counted. */
#ifndef REPORT_WORDS_WORK_WORDS_H
#define REPORT_WORDS_WORK_WORDS_H

#include "analyze/compare/change_rows.h"

bool has_other_costs(const CostlyCounts work[SIDES]);

/* "warp operations 4 -> 20, loops 5 -> 1; all instructions 210 -> 180" */
const char *work_difference(Arena *arena, const CostlyCounts work[SIDES]);

/* What a new kernel holds that its source does not show at a glance. NULL if there is nothing. */
const char *work_of_new_kernel(Arena *arena, const CostlyCounts *work);

#endif

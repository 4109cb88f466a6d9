/* Adds up the claims: the size of each cause in each part of a difference. */
#ifndef ANALYZE_CAUSES_TOTALS_H
#define ANALYZE_CAUSES_TOTALS_H

#include "analyze/causes/difference.h"

/* Afterwards no statement is UNCLAIMED. */
void add_up_parts(Difference *d);

#endif

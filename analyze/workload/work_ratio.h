/* How much more one build's warp does than the other's, so that their costs can be compared. No one
 * measure of work survives every edit, so each answer is the largest that any measure gives. */
#ifndef ANALYZE_WORKLOAD_WORK_RATIO_H
#define ANALYZE_WORKLOAD_WORK_RATIO_H

#include "analyze/workload/workload.h"

/* By arithmetic, loads and stores. 0 if the two have no measure in common. */
double work_ratio(const Work *own, const Work *other);

/* The same without the loads, for telling whether those have grown. */
double output_ratio(const Work *own, const Work *other);

#endif

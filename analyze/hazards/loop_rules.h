/* What the rules on a function's main loop have in common. */
#ifndef ANALYZE_HAZARDS_LOOP_RULES_H
#define ANALYZE_HAZARDS_LOOP_RULES_H

#include "analyze/hazards/rule.h"
#include "analyze/workload/main_loop.h"

/* Notes that each run of the main body could do without `excess`, if that would make a difference.
 * It cites the first instruction there that passes the test. */
void note_excess(HazardSearch *search, const Work *excess, bool (*test)(const WorkloadStep *));

bool is_global_load(const WorkloadStep *step);

/* How many different arrays the function loads from. */
uint32_t count_arrays(const HazardSearch *search, const Workload *workload);

/* "an iteration", or without a loop "a thread". */
const char *unit_of_work(const Workload *workload);

#endif

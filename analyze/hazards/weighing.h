/* Which of a function's hazards are heavy: those that add much to what bounds it. */
#ifndef ANALYZE_HAZARDS_WEIGHING_H
#define ANALYZE_HAZARDS_WEIGHING_H

#include "analyze/hazards/survey.h"

/* Takes `is_heavy` from the evidence that does not deserve it. Both workloads must exist. */
void weigh_hazards(Survey *survey, const Workload *const workloads[SIDES]);

/* The busiest in the main loop, with what the function's hazards add. */
Pipe limiting_pipe(const SideSurvey *survey, const Workload *workload);

#endif

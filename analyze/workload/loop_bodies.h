/* Divides a function into its loops, and adds up the work of each. */
#ifndef ANALYZE_WORKLOAD_LOOP_BODIES_H
#define ANALYZE_WORKLOAD_LOOP_BODIES_H

#include "analyze/workload/workload.h"

/* With hosts, trips and runs, and nothing else yet. */
LoopBody *list_bodies(Arena *arena, const Analysis *analysis, const Graph *graph);

/* Fills in the rest. It needs the steps, the accesses and the residence. */
void measure_bodies(Arena *arena, Workload *workload);

/* The body that a loop stands in. */
uint32_t outer_body(const Workload *workload, uint32_t loop);

#endif

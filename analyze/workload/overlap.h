/* How the global loads of a loop overlap its arithmetic. */
#ifndef ANALYZE_WORKLOAD_OVERLAP_H
#define ANALYZE_WORKLOAD_OVERLAP_H

#include "analyze/workload/workload.h"

typedef struct {
    const Workload *workload;
    const double *operations; /* by statement of the function */
    Indices *blocks;          /* by body, in order; a loop in it stands as its header */
    struct Arrival *arrivals; /* by definition */
} Overlaps;

Overlaps open_overlaps(Arena *arena, const Workload *workload, const double *operations);

/* Sets `round_trips` and `ahead`. The loops in the body must have their work. */
void measure_overlap(const Overlaps *overlaps, uint32_t index, LoopBody *body);

#endif

/* Loops that read again what an earlier loop has read. */
#ifndef ANALYZE_WORKLOAD_REREADING_H
#define ANALYZE_WORKLOAD_REREADING_H

#include "analyze/workload/workload.h"

typedef struct {
    uint32_t count; /* the most loops in a row that read the same addresses; 0 if unknown */
    double bytes;   /* that one run of the function reads again */
} Rereading;

Rereading find_rereading(Arena *arena, const Workload *workload);

#endif

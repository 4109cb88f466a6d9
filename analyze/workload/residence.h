/* How many warps of a function are at hand to cover each other's waits. */
#ifndef ANALYZE_WORKLOAD_RESIDENCE_H
#define ANALYZE_WORKLOAD_RESIDENCE_H

#include "analyze/workload/workload.h"

/* Sets `block_warps` and `residence`. The launch is taken to fill the GPU. */
void find_residence(Workload *workload, BlockShape block);

#endif

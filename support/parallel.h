/* Runs independent jobs on several threads. */
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include <stdint.h>

typedef void Job(void *context, uint32_t index);

/* Calls job(context, i) for each i below `count`, starting them in order, on at most `threads`
 * threads, the caller's among them. Returns when all are done. */
void parallel_for(uint32_t count, unsigned threads, Job *job, void *context);

#endif

/* The loop in which a function does most of its work, and the ratios that describe it whatever its
 * unrolling and tiles. */
#ifndef ANALYZE_WORKLOAD_MAIN_LOOP_H
#define ANALYZE_WORKLOAD_MAIN_LOOP_H

#include "analyze/workload/workload.h"

/* It refers to no Module. */
typedef struct {
    uint32_t line; /* of its header in the PTX; 0 if the function has no such loop */
    Work work;     /* of one warp in one iteration, with the loops in it */
    double ahead;  /* as in LoopBody */
    Pipe limit;    /* see busiest_pipe; with what hazards add */
    const Gpu *gpu;
} MainLoop;

/* The main loop's index. Without one, that of the body outside loops. */
uint32_t find_main_body(Arena *arena, const Workload *workload);

static inline const LoopBody *main_body(const Workload *workload)
{
    return &workload->bodies[workload->main];
}

/* NULL if it has none. */
const MainLoop *main_loop_of(Arena *arena, const Workload *workload, Pipe limit);

/* Whether loads that ran so many iterations ahead now run much less far. */
bool lead_lost(double ahead, double was_ahead);

/* Whether a ratio is far from the other side's. Both loops must exist. */
bool differ_much(const MainLoop *a, const MainLoop *b);

/* Operations for each byte of global memory; 0 if it has none of either. */
double intensity_of(const Work *work);

/* The GPU's own, for the kind of operation that the loop mostly does. */
double balance_for(const MainLoop *loop);

/* The bytes that each warp has asked for when it first has to wait. */
double bytes_in_flight(const LoopBody *body);

#endif

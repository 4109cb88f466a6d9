/* The peak rates of one GPU for each target, from its maker's data sheet. A target does not say
 * which GPU will run the code, so they are a yardstick and no more. */
#ifndef ANALYZE_WORKLOAD_GPUS_H
#define ANALYZE_WORKLOAD_GPUS_H

#include <stdbool.h>

enum { SLOTS_PER_CYCLE = 4 }; /* a multiprocessor issues so many instructions, each for a warp */

typedef struct {
    unsigned first_target;
    const char *name;
    double gigabytes, gigaflops, tensor_gigaflops; /* a second; the last on dense 16-bit floats */
    unsigned float_lanes;                          /* of one multiprocessor */
    bool has_fast_doubles;
} Gpu;

/* For 90, that of sm_90. Never NULL: an unknown target gets its predecessor's. */
const Gpu *typical_gpu(unsigned target);

/* How many operations it can do in the time in which it moves one byte of global memory. */
double operations_per_byte(const Gpu *gpu, bool on_tensor_cores);

/* The issue slots that pass while it moves that byte, or does one operation on tensor cores. */
double slots_per_byte(const Gpu *gpu);
double slots_per_tensor_operation(const Gpu *gpu);

#endif

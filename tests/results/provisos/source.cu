// The same, when something holds.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#include <assert.h>

// results: unknown; same when param_3 == 1
KERNEL new_stride(const float *x, float *y, int n NEW(, int step))
{
    for (int i = THREAD; i < n; i += gridDim.x * blockDim.x) y[i] = 2 * x[i NEW(* step)];
}

// results: unknown; same when param_1 == 0 and param_2 == 1
KERNEL new_flag_and_factor(float *o NEW(, bool clamps, float factor))
{
    float v = o[THREAD] + 1;
    o[THREAD] = NEW(clamps ? fmaxf(v, 0) : factor *) v;
}

// results: unknown; same when param_1 in A == 0
KERNEL lost_offset(float *o OLD(, int first))
{
    o[(int)THREAD OLD(+ first)] = 1;
}

// results: unknown; same when no 32-bit integer overflows or is negative
KERNEL wider_index(float *o, OLD(int) NEW(size_t) n)
{
    for (OLD(int) NEW(size_t) i = THREAD; i < n; i += blockDim.x * gridDim.x) o[i] += 1;
}

// results: unknown; same when no assert or trap is reached
KERNEL new_assert(float *o, unsigned n)
{
    NEW(assert(THREAD < n);)
    o[THREAD] += 1;
}

// results: same
KERNEL unused_parameter(float *o NEW(, int spare))
{
    o[THREAD] += 1;
}

// The same bytes, in other accesses.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#include <cuda_fp16.h>

// results: same
KERNEL vectors(float *o, const float *x)
{
    size_t t = THREAD;
    OLD(float a = x[2 * t], b = x[2 * t + 1]; o[2 * t] = b * 3; o[2 * t + 1] = a;)
    NEW(float2 v = ((const float2 *)x)[t]; ((float2 *)o)[t] = {v.y * 3, v.x};)
}

// results: same
KERNEL pairs_of_halves(float *o, const __half *x)
{
    size_t t = THREAD;
    OLD(o[t] = __half2float(x[2 * t]) - __half2float(x[2 * t + 1]);)
    NEW(float2 v = __half22float2(((const __half2 *)x)[t]); o[t] = v.x - v.y;)
}

// results: same
KERNEL hints(float *o, const float *x)
{
    OLD(o[THREAD] = x[THREAD] * 3;) NEW(__stcs(o + THREAD, __ldg(x + THREAD) * 3);)
}

// results: unknown
KERNEL stale_cache(float *x, int k)
{
    x[THREAD] = 1;
    x[THREAD + 4096] = OLD(x[k]) NEW(__ldg(x + k));
}

// results: unknown; same when no two pointers overlap
KERNEL load_past_a_store(int *o, int *x, int *y)
{
    OLD(int v = x[THREAD]; o[THREAD] = 5;) NEW(o[THREAD] = 5; int v = x[THREAD];)
    y[THREAD] = v;
}

// results: unknown
KERNEL load_past_a_barrier(int *o, int *x)
{
    OLD(int v = x[0]; __syncthreads();) NEW(__syncthreads(); int v = x[0];)
    o[THREAD] = v;
}

// results: unknown
KERNEL no_longer_volatile(int *o, OLD(volatile) int *x)
{
    o[THREAD] = *x;
}

// The same bytes, but no thread could read them so.
// results: unknown
KERNEL __launch_bounds__(32) misaligned_vector(float *o)
{
    __shared__ __align__(8) float s[96];
    for (int j = 0; j < 3; j++) s[threadIdx.x * 3 + j] = o[j];
    __syncthreads();
    const float *row = s + (31 - threadIdx.x) * 3;
    OLD(o[THREAD] = row[0] - row[1];) NEW(float2 v = *(const float2 *)row; o[THREAD] = v.x - v.y;)
}

// results: unknown
KERNEL load_past_its_own_array(int *x, int k)
{
    OLD(int v = x[k]; x[THREAD] = 5;) NEW(x[THREAD] = 5; int v = x[k];)
    x[THREAD + 4096] = v;
}

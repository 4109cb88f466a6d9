// Code that moved, and computes what it did.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

// results: same
KERNEL reordered(float *o, const float *x)
{
    OLD(float u = x[THREAD] + 1, w = sqrtf(x[0]);)
    NEW(float w = sqrtf(x[0]), u = x[THREAD] + 1;)
    o[THREAD] = u / w;
}

__device__ OLD(__forceinline__) NEW(__noinline__) float2 unit(float2 v)
{
    float r = rsqrtf(fmaf(v.x, v.x, v.y * v.y));
    return {v.x * r, v.y * r};
}

// results: same
KERNEL helper(float2 *o)
{
    o[THREAD] = unit(o[THREAD]);
}

// results: same
KERNEL early_returns(float *o, const float *x, int n, int clears)
{
    int i = THREAD;
    OLD(if (i < n) {
        if (x[i] > 0) o[i] = sqrtf(x[i]);
        else if (clears) o[i] = 0;
    })
    NEW(if (i >= n) return;
    float v = x[i];
    if (!(v > 0)) {
        if (clears) o[i] = 0;
        return;
    }
    o[i] = sqrtf(v);)
}

// results: same
KERNEL swapped_arms(float *o, int *c, int n)
{
    OLD(if (c[THREAD] < n) o[THREAD] = 1; else atomicAdd(c, 2);)
    NEW(if (c[THREAD] >= n) atomicAdd(c, 2); else o[THREAD] = 1;)
    c[1] = OLD((unsigned)n * THREAD + THREAD) NEW((n + 1u) * THREAD);
}

// results: same
KERNEL regrouped(unsigned *o, unsigned w, unsigned h)
{
    o[THREAD] = OLD((o[0] + w) * (h + 1)) NEW(o[0] * h + o[0] + w * h + w);
}

// results: same
KERNEL renamed_tiles(float *o, const float *x)
{
    __shared__ float OLD(p) NEW(left)[64], OLD(q) NEW(right)[64];
    unsigned t = threadIdx.x;
    OLD(p[t] = x[t]; q[t] = x[t + 64];) NEW(right[t] = x[t + 64]; left[t] = x[t];)
    __syncthreads();
    o[t] = OLD(p[63 - t] - q[t ^ 1]) NEW(left[63 - t] - right[t ^ 1]);
}

// results: same
KERNEL NEW(__launch_bounds__(128)) bounded(float *o)
{
    if (threadIdx.x < 128) o[threadIdx.x & 127] = 1;
    else o[0] = 2;
}

// Edits that look harmless and are not.
// a.ptx: nvcc -arch=sm_80 -lineinfo
// b.ptx: nvcc -arch=sm_80 -lineinfo
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

// results: unknown
KERNEL not_less(float *o, float p)
{
    if (OLD(!(o[THREAD] < p)) NEW(o[THREAD] >= p)) o[THREAD] = 0;
}

// results: unknown
KERNEL narrowed_index(int *o)
{
    o[threadIdx.x] = NEW((unsigned short)) blockIdx.x;
}

__constant__ float weights[4] = {1, 2, OLD(3) NEW(5), 4};

// results: unknown
KERNEL other_table(float *o)
{
    o[THREAD] *= weights[THREAD & 3];
}

// results: unknown
KERNEL smaller_tile(float *o)
{
    __shared__ float s[OLD(256) NEW(128)];
    s[threadIdx.x] = o[THREAD];
    __syncthreads();
    o[THREAD] = s[threadIdx.x ^ 1];
}

// results: unknown
KERNEL guard_round_a_routine(float *o)
{
    float x = o[THREAD];
    o[THREAD] = NEW(fabsf(x - 10) < 0.5f ? 0 :) expf(x);
}

// The guard gives what the routine does at 1, and not beside it.
// results: unknown
KERNEL guard_that_agrees_at_a_point(float *o)
{
    float x = o[THREAD];
    o[THREAD] = NEW(fabsf(x - 1) < 0.1f ? 0 :) logf(x);
}

// results: unknown
KERNEL swapped_arguments(float *o, float p, float q)
{
    o[THREAD] = OLD(p / q) NEW(q / p);
}

// results: unknown; differs at the line of w
KERNEL one_slip(float *o, const float *x)
{
    OLD(float a = x[0], b = x[1], c = x[2], u = a * b + c;) NEW(float c = x[2], b = x[1], a = x[0];)
    float w = b * c + OLD(a) NEW(b);
    NEW(float u = a * b + c;)
    o[THREAD] = u / w + sqrtf(a);
}

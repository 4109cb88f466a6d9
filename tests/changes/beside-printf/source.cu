// A new printf hides no edit.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

#include <cstdio>

// Another factor.
extern "C" __global__ void constant(float *out, const float *in, int n, int m)
{
    int t = threadIdx.x;
    NEW(printf("%d\n", m);)
    out[t] = in[t] * OLD(0.5f) NEW(0.25f);
}

// An inclusive bound.
extern "C" __global__ void condition(float *out, int n, int m)
{
    int t = threadIdx.x;
    NEW(printf("%d\n", m);)
    if (t OLD(<) NEW(<=) n)
        out[t] = 1;
}

// Another element.
extern "C" __global__ void address(float *out, const float *in, int n, int m)
{
    int t = threadIdx.x;
    NEW(printf("%d\n", m);)
    out[t] = in[t + OLD(1) NEW(2)];
}

// A barrier is gone.
extern "C" __global__ void barrier(float *out, const float *in, int n, int m)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    NEW(printf("%d\n", m);)
    s[t] = in[t];
    OLD(__syncthreads();)
    out[t] = s[t ^ 1];
}

// Nothing else differs.
extern "C" __global__ void no_edit(float *out, const float *in, int n, int m)
{
    int t = threadIdx.x;
    NEW(printf("%d\n", m);)
    out[t] = in[t] + in[n];
}

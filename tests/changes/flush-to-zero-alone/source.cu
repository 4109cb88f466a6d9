// Fast math whose only trace is .ftz is no edit.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80 --use_fast_math

// The source is the same.
extern "C" __global__ void sum(float *out, const float *in, int n)
{
    int t = threadIdx.x;
    out[t] = in[t] + in[n];
}

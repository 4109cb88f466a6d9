// Edits between two debug builds, where intrinsics are calls.
// a.ptx: nvcc -arch=sm_80 -G
// b.ptx: nvcc -arch=sm_80 -G

// Another factor.
extern "C" __global__ void constant(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = in[t] * OLD(0.5f) NEW(0.25f);
}

// An inclusive bound.
extern "C" __global__ void condition(float *out, int n)
{
    int t = threadIdx.x;
    if (t OLD(<) NEW(<=) n)
        out[t] = 1;
}

// Another element.
extern "C" __global__ void address(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = in[t + OLD(1) NEW(2)];
}

// A barrier is gone.
extern "C" __global__ void barrier(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(__syncthreads();)
    out[t] = s[t ^ 1];
}

// The mask is an argument of a call.
extern "C" __global__ void lane_mask(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = __shfl_down_sync(OLD(~0u) NEW(0xffff), in[t], 1);
}

// The atomic is in a callee.
extern "C" __global__ void atomic(int *ints)
{
    OLD(*ints += 1;) NEW(atomicAdd(ints, 1);)
}

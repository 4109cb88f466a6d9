// Synchronisation counts for one iteration of the source's loop.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// One of two barriers is gone from each copy.
extern "C" __global__ void barrier_removed(float *out, const float *in, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    for (int i = 0; i < n; i++) {
        s[t] = in[i];
        __syncthreads();
        out[i] = s[t ^ 1];
        OLD(__syncthreads();)
    }
}

// More copies have more barriers, and an iteration has as many.
extern "C" __global__ void more_copies_alone(float *out, float x)
{
    OLD(_Pragma("unroll 2")) NEW(_Pragma("unroll 4"))
    for (int i = 0; i < 64; i++) {
        out[i] = x;
        __syncthreads();
    }
}

// Both sides have four barrier instructions.
extern "C" __global__ void fewer_barriers_in_more_copies(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    OLD(_Pragma("unroll 2")) NEW(_Pragma("unroll 4"))
    for (int i = 0; i < 64; i++) {
        s[t] = in[i];
        __syncthreads();
        out[i] = s[t ^ 1];
        OLD(__syncthreads();)
    }
}

// A second atomic in each iteration.
extern "C" __global__ void atomic_added(float *out, const float *in, int *ints, int n)
{
    for (int i = 0; i < n; i++) {
        atomicAdd(out, in[i]);
        NEW(atomicAdd(ints, 1);)
    }
}

// No loop is left of this one.
extern "C" __global__ void fence_removed(float *out, float x)
{
    #pragma unroll
    for (int i = 0; i < 4; i++) {
        out[i] = x;
        OLD(__threadfence();)
    }
}

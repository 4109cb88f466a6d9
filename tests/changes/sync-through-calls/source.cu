// Synchronisation in functions that are not inlined.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

extern "C" __device__ __noinline__ void wait_for_block()
{
    __syncthreads();
}

extern "C" __device__ __noinline__ void fill(float *s, const float *in, int t, bool waits)
{
    s[t] = in[t];
    if (waits)
        __syncthreads();
}

extern "C" __device__ __noinline__ void count(int *counter)
{
    atomicAdd(counter, 1);
}

extern "C" __device__ __noinline__ void publish(volatile int *flag)
{
    OLD(__threadfence();)
    *flag = 1;
}

// The call that held the barrier is gone.
extern "C" __global__ void barrier_call_removed(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(wait_for_block();)
    out[t] = s[t ^ 1];
}

// There is still one barrier between the write and the read.
extern "C" __global__ void barrier_moved_into_call(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(__syncthreads();) NEW(wait_for_block();)
    out[t] = s[t ^ 1];
}

// An argument turns the callee's barrier off.
extern "C" __global__ void barrier_turned_off(float *out, const float *in, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    fill(s, in, t, OLD(true) NEW(false));
    out[t] = s[t ^ 1];
    fill(s, in + n, t, n);
    out[t + n] = s[t ^ 2];
}

// A second call of a function with an atomic.
extern "C" __global__ void atomic_call_added(int *ints)
{
    count(ints);
    NEW(count(ints + 1);)
}

// The kernel's own code is the same.
extern "C" __global__ void fence_gone_from_callee(float *out, int *ints, float x)
{
    int t = threadIdx.x;
    out[t] = x;
    publish(ints);
}

// Barriers that came, went or moved.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// Only the first warp arrives.
extern "C" __global__ void became_conditional(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    NEW(if (threadIdx.x < 32))
        __syncthreads();
    out[t] = s[255 - t];
}

// It was in each iteration, and is now behind the last.
extern "C" __global__ void left_its_loop(float *out, int n, float x)
{
    #pragma unroll 1
    for (int i = 0; i < n; i++) {
        out[i] = x;
        OLD(__syncthreads();)
    }
    NEW(__syncthreads();)
}

// From the inner loop to the outer one.
extern "C" __global__ void left_inner_loop(float *out, const float *in, int *ints, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    for (int j = 0; j < ints[0]; j++) {
        for (int i = 0; i < n; i++) {
            s[t] += in[i];
            out[i] = s[t ^ 1];
            OLD(__syncthreads();)
        }
        NEW(__syncthreads();)
    }
}

// From one arm to the other.
extern "C" __global__ void to_other_arm(float *out, const float *in, int *ints, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    if (n > 3) {
        out[0] = 1;
        OLD(__syncthreads();)
    } else {
        ints[t] = 2;
        NEW(__syncthreads();)
    }
    out[t] = s[t ^ 1];
}

// The guard now loads from an address that differs between threads.
extern "C" __global__ void guard_became_divergent(float *out, const float *in, int *ints)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    if (ints[OLD(blockIdx.x) NEW(t)] > 0) {
        __syncthreads();
        out[t] = s[t ^ 1];
    }
}

// The threads of a block now leave the loop at different times.
extern "C" __global__ void loop_became_divergent(float *out, const float *in, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    for (int i = OLD(0) NEW(t); i < n; i += 256) {
        s[t] = in[i];
        __syncthreads();
        out[i] = s[255 - t];
        __syncthreads();
    }
}

// Without the barrier, the load takes the stored value from a register.
extern "C" __global__ void removed_with_forwarding(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(__syncthreads();)
    out[t] = s[t] * 2;
}

// One of two loads is forwarded.
extern "C" __global__ void removed_with_one_load_forwarded(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(__syncthreads();)
    out[t] = s[t] + s[t ^ 1];
}

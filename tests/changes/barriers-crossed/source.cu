// A barrier no longer parts a write from a read, and one of the two has changed too.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// The write is now a loop behind the barrier.
extern "C" __global__ void write_became_loop(float *out, const float *in, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    OLD(s[t] = in[t];)
    __syncthreads();
    NEW(for (int i = t; i < n; i += 32) s[i] = in[i];)
    out[t] = s[255 - t];
}

// The write is now an atomic behind the barrier.
extern "C" __global__ void write_became_atomic(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    OLD(s[t] = in[t];)
    __syncthreads();
    NEW(atomicAdd(s + t, in[t]);)
    out[t] = s[255 - t];
}

// The read is now a loop before the barrier.
extern "C" __global__ void read_became_loop(float *out, const float *in, int n)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    NEW(float sum = 0; for (int j = 0; j < n; j++) sum += s[j];)
    __syncthreads();
    out[t] = OLD(s[255 - t]) NEW(sum);
}

// Edits to initialised variables.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

__constant__ float weights[3] = {1.0f, OLD(2.0f) NEW(0.1f), 3.0f};
__device__ float taps[2] = {1.0f, OLD(0.375f) NEW(0.5f)};

// Its code is the same, and an element of each table differs.
extern "C" __global__ void read_weights(float *out)
{
    int t = threadIdx.x;
    out[t] = weights[t] * taps[t];
}

// The same source, with and without fast math.
// a.ptx: 12.9 -arch=compute_75 --use_fast_math
// b.ptx: 12.9 -arch=compute_75
// lesson shows: sin\.|0f3F22F983|0f47CE4780|fma\.

extern "C" __global__ void wave(float *out, const float *phase)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = sinf(phase[i]);
}

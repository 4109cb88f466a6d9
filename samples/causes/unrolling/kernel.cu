// One loop, left rolled and unrolled sixteen times.
// a.ptx: 12.9 -arch=compute_75 -DCOPIES=1
// b.ptx: 12.9 -arch=compute_75 -DCOPIES=16
// lesson shows: fma|bra|pragma

constexpr int copies = COPIES;

extern "C" __global__ void filter(float *out, const float *signal, const float *taps)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll copies
    for (int k = 0; k < 64; k++)
        sum += taps[k] * signal[i + k];
    out[i] = sum;
}

// Each thread has one load on its way, where it had eight.
// a.ptx: 12.9 -arch=compute_90 -DAT_ONCE=8
// b.ptx: 12.9 -arch=compute_90 -DAT_ONCE=1
// lesson shows: ld\.global
// timed with: grid=2048 block=256 int=32768

extern "C" __global__ void __launch_bounds__(256) total(const float *in, float *out, int length)
{
    const float *row = in + (size_t)blockIdx.x * length;
    float sum = 0;
#pragma unroll 1
    for (int i = threadIdx.x; i < length; i += 256 * AT_ONCE)
        for (int k = 0; k < AT_ONCE; k++)
            sum += row[i + 256 * k];
    out[blockIdx.x * 256 + threadIdx.x] = sum;
}

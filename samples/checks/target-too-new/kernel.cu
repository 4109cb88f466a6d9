// Built for sm_90. Check it with --target sm_75.
// kernel.ptx: 12.9 -arch=compute_90
// lesson shows: \.version|\.target

extern "C" __global__ void clear(float *values)
{
    values[threadIdx.x] = 0;
}

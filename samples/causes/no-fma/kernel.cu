// A polynomial, with and without fused multiply-add.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 --fmad=false
// lesson shows: fma|(mul|add)\.rn

extern "C" __global__ void curve(float *values)
{
    float x = values[threadIdx.x];
    values[threadIdx.x] = ((((0.3f * x + 0.7f) * x + 1.1f) * x + 1.3f) * x + 1.7f) * x + 1.9f;
}

// Line information leaves the instructions as they are.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -lineinfo
// lesson shows: \.loc|\.file|fma

extern "C" __global__ void saxpy(float *y, const float *x, float a, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

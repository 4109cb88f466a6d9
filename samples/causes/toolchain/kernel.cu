// The same source and flags, with two compilers and targets.
// a.ptx: 10.2 -arch=compute_50
// b.ptx: 12.9 -arch=compute_100
// lesson shows: \.version|\.target|\.param \.u64

extern "C" __global__ void saxpy(float *y, const float *x, float a, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

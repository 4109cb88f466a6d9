// regenerate.sh makes b.ptx from a.ptx, by ending each line with CR LF.
// a.ptx: 12.9 -arch=compute_75
// lesson shows: \.version|fma

extern "C" __global__ void saxpy(float *y, const float *x, float a, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

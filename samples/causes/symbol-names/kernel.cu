// The same kernel under a short and a long name.
// a.ptx: 12.9 -arch=compute_75 -DLIBRARY=la
// b.ptx: 12.9 -arch=compute_75 -DLIBRARY=linear_algebra_for_small_dense_matrices
// lesson shows: \.entry|ld\.param

namespace LIBRARY {
__global__ void saxpy(float *y, const float *x, float a, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
}

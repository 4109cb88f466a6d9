// The first thread has no neighbour on its left.
// kernel.ptx: 12.9 -arch=compute_75 -lineinfo
// lesson shows: \.shared

__global__ void differences(float *x) {
    __shared__ float row[256];
    row[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] -= row[(int)threadIdx.x - 1];
}

// The barrier stands inside a test that only half of the block passes.
// kernel.ptx: 12.9 -arch=compute_75 -lineinfo
// lesson shows: setp|bra|bar\.sync

__global__ void fold(float *x) {
    __shared__ float sums[128];
    sums[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 64) {
        sums[threadIdx.x] += sums[threadIdx.x + 64];
        __syncthreads();
    }
    x[threadIdx.x] = sums[0];
}

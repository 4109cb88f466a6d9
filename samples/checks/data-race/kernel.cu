// A block reverses its elements, and reads before all have written.
// kernel.ptx: 12.9 -arch=compute_75 -lineinfo
// lesson shows: (ld|st)\.shared

__global__ void reverse(float *x) {
    __shared__ float tile[256];
    tile[threadIdx.x] = x[threadIdx.x];
    x[threadIdx.x] = tile[255 - threadIdx.x];
}

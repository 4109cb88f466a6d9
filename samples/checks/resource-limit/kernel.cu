// A tile of 64 KiB, which the GPU has room for but a kernel may not declare.
// kernel.ptx: 12.9 -arch=compute_80
// lesson shows: \.target|\.shared \.align

extern "C" __global__ void transpose(float *data)
{
    __shared__ float tile[128][128];
    for (int row = 0; row < 128; row++)
        tile[row][threadIdx.x] = data[row * 128 + threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = tile[threadIdx.x][0];
}

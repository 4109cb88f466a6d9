// Padding against bank conflicts moves each row off the 16 bytes that a float4 needs.
// kernel.ptx: 12.9 -arch=compute_75 -lineinfo
// lesson shows: , 132|ld\.shared

__global__ void first_columns(const float *x, float4 *y) {
    __shared__ __align__(16) float tile[32][33];
    for (int row = 0; row < 32; row++)
        tile[row][threadIdx.x] = x[row * 32 + threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = *(float4 *)tile[threadIdx.x];
}

// Each thread makes one element of a matrix product, where it made a tile of 4 x 4.
// a.ptx: 12.9 -arch=compute_90 -DSIDE=4
// b.ptx: 12.9 -arch=compute_90 -DSIDE=1
// lesson shows: ld\.global
// timed with: grid=32x32 block=32x8 int=4096

extern "C" __global__ void product(const float *a, const float *b, float *c, int n)
{
    for (int row = blockIdx.y * 8 + threadIdx.y; row < 1024; row += 256 * SIDE)
        for (int column = blockIdx.x * 32 + threadIdx.x; column < n; column += 1024 * SIDE) {
            float sums[SIDE][SIDE] = {};
#pragma unroll 4
            for (int k = 0; k < n; k++)
                for (int i = 0; i < SIDE; i++)
                    for (int j = 0; j < SIDE; j++)
                        sums[i][j] += a[(row + 256 * i) * n + k] * b[k * n + column + 1024 * j];
            for (int i = 0; i < SIDE; i++)
                for (int j = 0; j < SIDE; j++)
                    c[(row + 256 * i) * n + column + 1024 * j] = sums[i][j];
        }
}

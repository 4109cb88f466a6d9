// Kernels that the rules were tuned on. -DK_name picks one, and other macros make the edit.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>
#define KERNEL extern "C" __global__ void
#define PRAGMA(text) _Pragma(#text)
#define UNROLLED(n) PRAGMA(unroll n)

#ifdef K_product
KERNEL product(const float *__restrict__ a, const float *__restrict__ b, float *c, int n)
{
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float sum = 0;
#if STAGED
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + col];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; k++) {
            sum += left[y][k] * right[k][x];
            if (BARRIERS)
                __syncthreads();
        }
        __syncthreads();
    }
#else
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
#endif
    c[row * n + col] = sum;
}
#endif

#ifdef K_blend
KERNEL blend(const float4 *__restrict__ x, const float4 *__restrict__ y, float4 *out, int n)
{
    float scale = 1.5f + n * 1e-12f;
    for (INDEX i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {
        float4 p = x[i], q = y[i];
        auto mix = [&](float u, float v) { return (float)(MIX == 0   ? u * scale + v
                                                          : MIX == 1 ? u / (1 / scale) + v
                                                                     : 0); };
        auto wide = [&](float u, float v) { return MIX == 2 ? (float)(u * 1.5001 + v) : mix(u, v); };
        out[i] = make_float4(wide(p.x, q.x), wide(p.y, q.y), wide(p.z, q.z), wide(p.w, q.w));
    }
}
#endif

#ifdef K_total
__device__ float sum_of(float v) { return v; }
__device__ float sum_of(float4 v) { return v.x + v.y + v.z + v.w; }
KERNEL total(const ITEM *__restrict__ x, float *out, int n)
{
    const int count = n / (sizeof(ITEM) / 4);
    x += (size_t)blockIdx.x * count;
    float sum = 0;
    UNROLLED(COPIES)
    for (int i = threadIdx.x; i < count; i += 256)
        sum += sum_of(x[i]);
    for (int d = 16; d; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x % 32 == 0)
        atomicAdd(&out[blockIdx.x], sum);
}
#endif

#ifdef K_filter
KERNEL filter(const float *__restrict__ x, float *out, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
#if STAGED
    __shared__ float window[256 + 8];
    window[threadIdx.x] = x[i];
    if (threadIdx.x < 8)
        window[256 + threadIdx.x] = x[i + 256];
    __syncthreads();
    const float *from = window + threadIdx.x;
#else
    const float *from = x + i;
#endif
    float sum = 0;
#pragma unroll
    for (int k = 0; k < 9; k++)
        sum += from[k] * (0.1f + k);
    out[i] = sum;
}
#endif

#ifdef K_largest
KERNEL largest(const float *__restrict__ x, float *out, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    float v = fabsf(x[i]);
    for (int d = 16; d && ONE_LANE; d /= 2)
        v += __shfl_down_sync(~0u, v, d);
    if (ONE_LANE && threadIdx.x % 32)
        return;
    int *at = (int *)&out[blockIdx.x], seen = *at, guess;
    do {
        guess = seen;
        seen = atomicCAS(at, guess, __float_as_int(__int_as_float(guess) + v));
    } while (seen != guess);
}
#endif

#ifdef K_paths
KERNEL paths(const float *__restrict__ x, float *out, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    REAL v = x[i], sum = 0;
    for (int step = 0; step < n; step++) {
        REAL t = v + step * (REAL)0.01f;
        sum += WAVES ? exp(-t * t) * cos(t) + log(1 + t * t) : (t * t + 2) * t * t + sum * -0.01f;
    }
    out[i] = sum;
}
#endif

#ifdef K_tensor // 128x128x32 tiles, eight warps of 32x64
using namespace nvcuda::wmma;
KERNEL __launch_bounds__(256) tensor(const half *a, const half *b, float *c, int n)
{
    __shared__ __align__(32) half tiles[2][2][128][32 + PAD];
    int t = threadIdx.x, row = t / 64 * 32, col = t / 32 % 2 * 64;
    const half *from[2] = {a + blockIdx.y * 128 * n, b + blockIdx.x * 128 * n};
    auto fetch = [&](int start) {
#pragma unroll
        for (int i = 0; i < 4; i++)
            __pipeline_memcpy_async(&tiles[start / 32 % 2][i / 2][i % 2 * 64 + t / 4][t % 4 * 8],
                                    from[i / 2] + (i % 2 * 64 + t / 4) * n + start + t % 4 * 8, 16);
        __pipeline_commit();
    };
    fragment<accumulator, 16, 16, 16, float> sums[2][4];
    for (int i = 0; i < 8; i++)
        fill_fragment(sums[i / 4][i % 4], 0);
    if (AHEAD)
        fetch(0);
#pragma unroll 1
    for (int start = 0; start < n; start += 32) {
        if (!AHEAD)
            fetch(start);
        __pipeline_wait_prior(0);
        __syncthreads();
        if (AHEAD && start + 32 < n)
            fetch(start + 32);
        if (FENCED)
            __threadfence();
#pragma unroll
        for (int k = 0; k < 32; k += 16) {
            fragment<matrix_a, 16, 16, 16, half, row_major> left[2];
            fragment<matrix_b, 16, 16, 16, half, col_major> right[4];
            for (int i = 0; i < 2; i++)
                load_matrix_sync(left[i], &tiles[start / 32 % 2][0][row + 16 * i][k], 32 + PAD);
            for (int i = 0; i < 4; i++)
                load_matrix_sync(right[i], &tiles[start / 32 % 2][1][col + 16 * i][k], 32 + PAD);
            for (int i = 0; i < 8; i++)
                mma_sync(sums[i / 4][i % 4], left[i / 4], right[i % 4], sums[i / 4][i % 4]);
        }
        if (BARRIERS)
            __syncthreads();
    }
    c += (blockIdx.y * 128 + row) * n + blockIdx.x * 128 + col;
    for (int i = 0; i < 8; i++)
        store_matrix_sync(c + i / 4 * 16 * n + i % 4 * 16, sums[i / 4][i % 4], n, mem_row_major);
}
#endif

#ifdef K_rows // each iteration sums one row of 256
KERNEL rows(const float *__restrict__ x, float *out, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x;
    for (int row = blockIdx.x; row < n; row += gridDim.x) {
        float v = x[row * 256 + t];
        for (int d = 16; d && !TREE; d /= 2)
            v += __shfl_down_sync(~0u, v, d);
        if (TREE || t % 32 == 0)
            part[TREE ? t : t / 32] = v;
        __syncthreads();
        for (int d = 128; d && TREE; d /= 2) {
            if (t < d)
                part[t] += part[t + d];
            __syncthreads();
        }
        if (t == 0) {
            for (int w = 1; w < 8 && !TREE; w++)
                v += part[w];
            out[row] = TREE ? part[0] : v;
        }
        if (FENCED)
            __threadfence();
        __syncthreads();
    }
}
#endif

// Kernels that no rule was tuned on. -DK_name picks one, and other macros make the edit.
#define KERNEL extern "C" __global__ void
#define PRAGMA(text) _Pragma(#text)
#define UNROLLED(n) PRAGMA(unroll n)

#ifdef K_nearest // the squared distance to the nearest of n centres, for POINTS points a thread
KERNEL __launch_bounds__(128) nearest(const float4 *__restrict__ points,
                                      const float4 *__restrict__ centres, float *out, int n)
{
    __shared__ float4 tile[128];
    int first = blockIdx.x * 128 * POINTS + threadIdx.x;
    float4 own[POINTS];
    float best[POINTS];
    for (int p = 0; p < POINTS; p++)
        own[p] = points[first + 128 * p], best[p] = 1e30f;
    for (int start = 0; start < n; start += 128) {
        tile[threadIdx.x] = centres[start + threadIdx.x];
        __syncthreads();
        UNROLLED(COPIES)
        for (int j = 0; j < 128; j++)
            for (int p = 0; p < POINTS; p++) {
                float x = own[p].x - tile[j].x, y = own[p].y - tile[j].y, z = own[p].z - tile[j].z;
                float square = x * x + y * y + z * z;
                best[p] = fminf(best[p], ROOT_INSIDE ? sqrtf(square) : square);
            }
        __syncthreads();
    }
    for (int p = 0; p < POINTS; p++)
        out[first + 128 * p] = ROOT_INSIDE ? best[p] : sqrtf(best[p]);
}
#endif

#ifdef K_syrk // C = At * A, with a SIDE x SIDE tile for each of 256 threads
KERNEL __launch_bounds__(256) syrk(const float *__restrict__ a, float *c, int n)
{
    constexpr int WIDE = 16 * SIDE;
    __shared__ __align__(16) float left[DEPTH][WIDE], right[DEPTH][WIDE];
    int x = threadIdx.x % 16 * SIDE, y = threadIdx.x / 16 * SIDE;
    float sums[SIDE][SIDE] = {};
    for (int start = 0; start < n; start += DEPTH) {
#pragma unroll
        for (int at = 0; at < DEPTH * WIDE; at += 256) {
            int k = (at + threadIdx.x) / WIDE, i = (at + threadIdx.x) % WIDE;
            left[k][i] = a[(start + k) * n + blockIdx.y * WIDE + i];
            right[k][i] = a[(start + k) * n + blockIdx.x * WIDE + i];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < SIDE * SIDE; i++)
                sums[i / SIDE][i % SIDE] += left[k][y + i / SIDE] * right[k][x + i % SIDE];
        __syncthreads();
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        c[(blockIdx.y * WIDE + y + i / SIDE) * n + blockIdx.x * WIDE + x + i % SIDE] =
            sums[i / SIDE][i % SIDE];
}
#endif

#ifdef K_bags // sums 64 rows of a table of 128 columns
KERNEL bags(const float *__restrict__ table, const int *__restrict__ rows, float *out, int n)
{
    int t = blockIdx.x * 128 + threadIdx.x;
    int bag = BY_BAG ? t % n : t / 128, column = BY_BAG ? t / n : t % 128;
    float sum = 0;
    for (int j = 0; j < 64; j++)
        sum += table[(INDEX)rows[bag * 64 + j] * 128 + column];
    out[bag * 128 + column] = MEAN ? sum / (64 + n * 1e-12f) : sum * (1.f / 64);
}
#endif

#ifdef K_deposit // each block adds its particles to 512 cells
KERNEL deposit(const float *__restrict__ places, float *cells, int n)
{
#if PRIVATE
    __shared__ float own[512];
    own[threadIdx.x] = 0;
    __syncthreads();
#else
    float *own = cells;
#endif
    for (int i = blockIdx.x * 512 + threadIdx.x; i < n; i += gridDim.x * 512)
        atomicAdd(&own[(int)(fabsf(places[i]) * 4096) % 512], 1.f);
#if PRIVATE
    __syncthreads();
    atomicAdd(&cells[threadIdx.x], own[threadIdx.x]);
#endif
}
#endif

#ifdef K_diffuse // n steps on rings of 32 cells
KERNEL diffuse(const float *__restrict__ x, float *out, int n)
{
    __shared__ float ring[256];
    int t = threadIdx.x, before = (t & ~31) | ((t - 1) & 31), after = (t & ~31) | ((t + 1) & 31);
    float v = x[blockIdx.x * 256 + t];
    for (int step = 0; step < n; step++) {
        ring[t] = v;
        WAIT();
        v = HALF * v + 0.25f * (ring[before] + ring[after]);
        WAIT();
    }
    out[blockIdx.x * 256 + t] = v;
}
#endif

#ifdef K_adam
KERNEL adam(const float *__restrict__ gradient, float *__restrict__ mean,
            float *__restrict__ square, float *__restrict__ weight, int n)
{
    int i = blockIdx.x * 256 + threadIdx.x;
    if (CHECKED && i >= n)
        return;
    float g = gradient[i];
    mean[i] = 0.9f * mean[i] + 0.1f * g;
    square[i] = 0.99f * square[i] + 0.01f * g * g;
    weight[i] -= 0.001f * mean[i] / (sqrtf(square[i]) + 1e-4f);
}
#endif

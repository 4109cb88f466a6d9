// Tuned kernels. -DK_name picks one; other macros make the edit.
#include <cuda_fp16.h>
#include <stdint.h>
#ifndef RESTRICT
#define RESTRICT __restrict__
#endif
#define KERNEL extern "C" __global__ void
#define STR(x) #x
#define UNROLL(n) _Pragma(STR(unroll n))

#ifdef K_sgemm  // 256 threads, each a TT x TT register tile; global loads are prefetched
#ifndef TT
#define TT 8
#endif
#ifndef MINB
#define MINB 2
#endif
#ifndef VOL
#define VOL
#endif
#ifndef KU
#define KU 16
#endif
constexpr int BT = 16 * TT, BK = 16, V = TT < 4 ? TT : 4, LD = BT * BK / 4;
KERNEL __launch_bounds__(256, MINB) sgemm(const float* RESTRICT A, const float* RESTRICT B, float* RESTRICT C, int n) {
  __shared__ __align__(16) float sa[BK][BT + 4], sb[BK][BT];
  const int t = threadIdx.x, tx = t % 16, ty = t / 16;
  constexpr int R = (LD + 255) / 256;
  A += blockIdx.y * BT * n; B += blockIdx.x * BT;
  float acc[TT][TT] = {}; float4 pa[R], pb[R];
  auto fetch = [&](int k0) {
#pragma unroll
    for (int r = 0; r < R; r++) { int i = t + r * 256; if (LD >= 256 || i < LD) {
      pa[r] = *(const float4*)&A[(i / 4) * n + k0 + (i % 4) * 4];
      pb[r] = *(const float4*)&B[(k0 + i / (BT / 4)) * n + (i % (BT / 4)) * 4]; } } };
  fetch(0);
  for (int k0 = 0; k0 < n; k0 += BK) {
#pragma unroll
    for (int r = 0; r < R; r++) { int i = t + r * 256; if (LD >= 256 || i < LD) {
      int c = (i % 4) * 4; sa[c][i / 4] = pa[r].x; sa[c + 1][i / 4] = pa[r].y; sa[c + 2][i / 4] = pa[r].z; sa[c + 3][i / 4] = pa[r].w;
      *(float4*)&sb[i / (BT / 4)][(i % (BT / 4)) * 4] = pb[r]; } }
    __syncthreads();
    if (k0 + BK < n) fetch(k0 + BK);
    UNROLL(KU)
    for (int k = 0; k < BK; k++) {
      float a[TT], b[TT];
#pragma unroll
      for (int i = 0; i < TT; i++) { a[i] = *(VOL float*)&sa[k][(i / V) * 16 * V + ty * V + i % V]; b[i] = *(VOL float*)&sb[k][(i / V) * 16 * V + tx * V + i % V]; }
#pragma unroll
      for (int i = 0; i < TT; i++)
#pragma unroll
        for (int j = 0; j < TT; j++) acc[i][j] += a[i] * b[j];
#ifdef BAR
      __syncthreads();
#endif
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < TT; i++)
#pragma unroll
    for (int j = 0; j < TT; j++)
      C[(blockIdx.y * BT + (i / V) * 16 * V + ty * V + i % V) * n + blockIdx.x * BT + (j / V) * 16 * V + tx * V + j % V] = acc[i][j];
}
#endif

#ifdef K_hgemm  // C = A * Bt^T; 128x128x64 tiles, cp.async ring, ldmatrix, XOR swizzle, mma.m16n8k16
#ifndef ST
#define ST 3
#endif
#ifndef SWZ
#define SWZ 7
#endif
#ifndef WAIT
#define WAIT (ST - 2)
#endif
__device__ __forceinline__ uint32_t slot(int row, int chunk) { return row * 128 + ((chunk ^ (row & SWZ)) << 4); }
KERNEL __launch_bounds__(256) hgemm(const half* RESTRICT A, const half* RESTRICT B, float* RESTRICT C, int n) {
  extern __shared__ __align__(128) char ring[];
  const uint32_t s0 = __cvta_generic_to_shared(ring);
  const int t = threadIdx.x, lane = t & 31, wm = (t >> 7) * 64, wn = ((t >> 5) & 3) * 32;
  A += blockIdx.y * 128 * n; B += blockIdx.x * 128 * n;
  auto issue = [&](int kt) {
    if (kt * 64 < n) {
      uint32_t s = s0 + (kt % ST) * 32768;
#pragma unroll
      for (int r = 0; r < 4; r++) { int row = (t >> 3) + r * 32, ch = t & 7;
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(s + slot(row, ch)), "l"(A + row * n + kt * 64 + ch * 8));
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(s + 16384 + slot(row, ch)), "l"(B + row * n + kt * 64 + ch * 8)); }
    }
    asm volatile("cp.async.commit_group;"); };
  float acc[4][4][4] = {};
  for (int s = 0; s < ST - 1; s++) issue(s);
  for (int kt = 0; kt < n / 64; kt++) {
    asm volatile("cp.async.wait_group %0;" ::"n"(WAIT)); __syncthreads();
    issue(kt + ST - 1);
#ifdef DRAIN
    asm volatile("cp.async.wait_group 0;");
#endif
    uint32_t s = s0 + (kt % ST) * 32768;
#pragma unroll
    for (int k = 0; k < 4; k++) {
      uint32_t a[4][4], b[2][4];
#pragma unroll
      for (int i = 0; i < 4; i++) asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(a[i][0]), "=r"(a[i][1]), "=r"(a[i][2]), "=r"(a[i][3]) : "r"(s + slot(wm + i * 16 + (lane & 15), k * 2 + (lane >> 4))));
#pragma unroll
      for (int j = 0; j < 2; j++) asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(b[j][0]), "=r"(b[j][1]), "=r"(b[j][2]), "=r"(b[j][3]) : "r"(s + 16384 + slot(wn + j * 16 + (lane & 7) + (lane >> 4) * 8, k * 2 + ((lane >> 3) & 1))));
#pragma unroll
      for (int i = 0; i < 4; i++)
#pragma unroll
        for (int j = 0; j < 4; j++) { float* c = acc[i][j];
          asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
            : "r"(a[i][0]), "r"(a[i][1]), "r"(a[i][2]), "r"(a[i][3]), "r"(b[j / 2][j % 2 * 2]), "r"(b[j / 2][j % 2 * 2 + 1])); }
    }
  }
#pragma unroll
  for (int i = 0; i < 4; i++)
#pragma unroll
    for (int j = 0; j < 4; j++) { float* p = C + (blockIdx.y * 128 + wm + i * 16 + lane / 4) * n + blockIdx.x * 128 + wn + j * 8 + lane % 4 * 2;
      *(float2*)p = make_float2(acc[i][j][0], acc[i][j][1]); *(float2*)(p + 8 * n) = make_float2(acc[i][j][2], acc[i][j][3]); }
}
#endif

#ifdef K_reduce  // persistent sum of squares: 2 blocks an SM, UNR independent float4 loads in flight
#ifndef UNR
#define UNR 8
#endif
KERNEL __launch_bounds__(256) reduce(const float4* RESTRICT x, float* RESTRICT out, int n) {
  __shared__ float part[256]; float s = 0; const int t = threadIdx.x;
#pragma unroll 1
  for (int i = blockIdx.x * 256 * UNR + t; i < n; i += gridDim.x * 256 * UNR) {
    float4 v[UNR];
#pragma unroll
    for (int u = 0; u < UNR; u++) v[u] = x[i + u * 256];
#pragma unroll
    for (int u = 0; u < UNR; u++) s += v[u].x * v[u].x + v[u].y * v[u].y + v[u].z * v[u].z + v[u].w * v[u].w;
  }
#ifdef TREE
  part[t] = s; __syncthreads();
  for (int d = 1; d < 256; d *= 2) { if (2 * d * t < 256) part[2 * d * t] += part[2 * d * t + d]; __syncthreads(); }
  if (t == 0) atomicAdd(out, part[0]);
#else
  for (int d = 16; d; d /= 2) s += __shfl_xor_sync(~0u, s, d);
  if (t % 32 == 0) part[t / 32] = s;
  __syncthreads();
  if (t == 0) { for (int w = 1; w < 8; w++) s += part[w]; atomicAdd(out, s); }
#endif
}
#endif

#ifdef K_scan  // inclusive scan of each row, 512 elements a turn
KERNEL __launch_bounds__(512) scan(const int* RESTRICT x, int* RESTRICT y, int n) {
  __shared__ int buf[512]; const int t = threadIdx.x; int carry = 0;
  x += (size_t)blockIdx.x * n; y += (size_t)blockIdx.x * n;
  for (int i = t; i < n; i += 512) {
    int v = x[i];
#ifdef SMEM
    buf[t] = v; __syncthreads();
#pragma unroll
    for (int d = 1; d < 512; d *= 2) { if (t >= d) v += buf[t - d]; __syncthreads(); buf[t] = v; __syncthreads(); }
    y[i] = v + carry; carry += buf[511];
#else
#pragma unroll
    for (int d = 1; d < 32; d *= 2) { int o = __shfl_up_sync(~0u, v, d); if (t % 32 >= d) v += o; }
    if (t % 32 == 31) buf[t / 32] = v;
    __syncthreads();
    int w = t % 32 < 16 ? buf[t % 32] : 0;
    y[i] = v + carry + __reduce_add_sync(~0u, t % 32 < t / 32 ? w : 0); carry += __reduce_add_sync(~0u, w);
#endif
#ifdef FENCE
    __threadfence();
#endif
    __syncthreads();
  }
}
#endif

#ifdef K_stencil  // 7-point, marching along z with the column in registers
KERNEL __launch_bounds__(256) stencil(const float* RESTRICT u, float* RESTRICT v, int n) {
  int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, p = n * n;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = p + y * n + x; float lo = u[i - p], mid = u[i];
#pragma unroll 4
  for (int z = 1; z < n - 1; z++, i += p) { float hi = u[i + p];
    v[i] = 0.4f * mid + 0.1f * (lo + hi + u[i - 1] + u[i + 1] + u[i - n] + u[i + n]); lo = mid; mid = hi; }
}
#endif

#ifdef K_hist
KERNEL __launch_bounds__(256) hist(const uint32_t* RESTRICT x, int* RESTRICT out, int n) {
#ifdef GLOBAL
  int* h = out;
#else
  __shared__ int h[256]; h[threadIdx.x] = 0; __syncthreads();
#endif
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) { uint32_t v = x[i];
#pragma unroll
    for (int b = 0; b < 4; b++) atomicAdd(&h[(v >> 8 * b) & 255], 1); }
#ifndef GLOBAL
  __syncthreads(); atomicAdd(&out[threadIdx.x], h[threadIdx.x]);
#endif
}
#endif

#ifdef K_spmv  // CSR, LANES lanes a row
#ifndef LANES
#define LANES 32
#endif
KERNEL __launch_bounds__(256) spmv(const int* RESTRICT ptr, const int* RESTRICT col, const float* RESTRICT val, const float* RESTRICT x, float* RESTRICT y, int rows) {
  int g = blockIdx.x * 256 + threadIdx.x, r = g / LANES; if (r >= rows) return;
  float s = 0;
  for (int j = ptr[r] + g % LANES, e = ptr[r + 1]; j < e; j += LANES) s += val[j] * x[col[j]];
  for (int d = LANES / 2; d; d /= 2) s += __shfl_xor_sync(~0u, s, d);
  if (g % LANES == 0) y[r] = s;
}
#endif

#ifdef K_gemv  // LANES lanes a row
#ifndef LANES
#define LANES 32
#endif
KERNEL __launch_bounds__(128) gemv(const float* RESTRICT W, const float* RESTRICT x, float* RESTRICT y, int n) {
  int g = blockIdx.x * 128 + threadIdx.x, r = g / LANES; float s = 0;
#pragma unroll 8
  for (int j = g % LANES; j < n; j += LANES) s += W[(size_t)r * n + j] * x[j];
  for (int d = LANES / 2; d; d /= 2) s += __shfl_xor_sync(~0u, s, d);
  if (g % LANES == 0) y[r] = s;
}
#endif

#ifdef K_nbody
#ifndef UNR
#define UNR 16
#endif
KERNEL __launch_bounds__(256) nbody(const float4* RESTRICT p, float4* RESTRICT f, int n) {
  __shared__ float4 tile[256]; int i = blockIdx.x * 256 + threadIdx.x; float4 me = p[i]; float ax = 0, ay = 0, az = 0;
  for (int j0 = 0; j0 < n; j0 += 256) {
    tile[threadIdx.x] = p[j0 + threadIdx.x]; __syncthreads();
    UNROLL(UNR)
    for (int j = 0; j < 256; j++) { float4 o = tile[j]; float dx = o.x - me.x, dy = o.y - me.y, dz = o.z - me.z, d2 = dx * dx + dy * dy + dz * dz + 1e-2f;
#ifdef DIV
      float r = 1.f / sqrtf(d2);
#else
      float r = rsqrtf(d2);
#endif
      float w = o.w * r * r * r; ax += dx * w; ay += dy * w; az += dz * w; }
    __syncthreads();
  }
  f[i] = make_float4(ax, ay, az, 0);
}
#endif

#ifdef K_cheb  // small batch of queries (one warp a scheduler): CH independent Chebyshev recurrences interleaved
#ifndef CH
#define CH 8
#endif
KERNEL __launch_bounds__(128) cheb(const float* RESTRICT x, float* RESTRICT y, int degree) {
  int base = blockIdx.x * 1024 + threadIdx.x;
#pragma unroll 1
  for (int g = 0; g < 8; g += CH) {
    float a[CH], b[CH], w[CH];
#pragma unroll
    for (int c = 0; c < CH; c++) { b[c] = x[base + (g + c) * 128]; w[c] = 2 * b[c]; a[c] = 1; }
#pragma unroll 16
    for (int k = 1; k < degree; k++)
#pragma unroll
      for (int c = 0; c < CH; c++) { float nx = fmaf(w[c], b[c], -a[c]); a[c] = b[c]; b[c] = nx; }
#pragma unroll
    for (int c = 0; c < CH; c++) y[base + (g + c) * 128] = b[c];
  }
}
#endif

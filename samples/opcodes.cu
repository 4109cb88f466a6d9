// The examples in the lessons on opcodes. tools/make_examples.py compiles them, and takes each
// paragraph as one example, named after its function.

__device__ int arithmetic(int a, int b) { return abs(a * b - 3); }

__device__ float fused(float a, float b, float c) { return a * b + c; }

__device__ float division(float a, float b) { return a / b + __fdividef(b, a); }

__device__ int modulo(int a, int b) { return a % b; }

__device__ float roots(float x) { return 1 / x + sqrtf(x) + rsqrtf(x); }

__device__ float special(float x) { return __sinf(x) + __expf(x); }

__device__ __int128 carry(__int128 a, __int128 b) { return a + b; }

__device__ int packed(int a, int b) { return __dp4a(a, b, 0); }

__device__ unsigned logic(unsigned a, unsigned b) { return (a << 3 | b) & 0xff; }

__device__ int bits(unsigned x) { return __popc(x) + __clz(x); }

__device__ float choice(float a, float b) { return a < b ? 2 * a : b; }

__device__ unsigned movement() { return threadIdx.x; }

__device__ int conversion(float x) { return x * 0.1; }

__global__ void address(float *p) { *p = 1; }

__global__ void memory(float2 *out, const float2 *in) { *out = *in; }

__device__ float atomic(float *sum, float x) { return atomicAdd(sum, x); }

__device__ void branch(volatile int *flag) { while (*flag == 0) {} }

__device__ int defined_elsewhere(int);
__device__ int calling(int x) { return defined_elsewhere(x); }

__device__ void stopping(int x) { if (x < 0) __trap(); }

__device__ void waiting() { __syncthreads(); }

__device__ void ordering() { __threadfence(); }

__device__ int warp(int x) { return __shfl_down_sync(~0u, x, 1); }

__device__ float sampling(cudaTextureObject_t image, float x) { return tex1D<float>(image, x); }

// Loops that were unrolled, split or lightened.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define ROLLED _Pragma("unroll 1")

// results: same
KERNEL unrolled(float *o, const float *x)
{
    __shared__ float s[8];
    s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    OLD(ROLLED) for (int d = 4; d > 0; d >>= 1) {
        if (threadIdx.x < d) s[threadIdx.x] += s[threadIdx.x + d];
        __syncthreads();
    }
    if (threadIdx.x == 0) *o = s[OLD(threadIdx.x) NEW(0)];
}

// results: same
KERNEL long_and_partly_unrolled(float *o, const float *x)
{
    float s = 0;
    OLD(ROLLED) NEW(_Pragma("unroll 2")) for (int j = 0; j < 1024; j++) s += x[j];
    o[THREAD] = s;
}

// results: same
KERNEL split(float *o, const float *x, int n)
{
    float s = 0;
    OLD(ROLLED) for (int j = 0; j < n; j++) s += x[j];
    o[THREAD] = s;
}

// results: same
KERNEL split_with_stores(float *o, const float *x, int n)
{
    OLD(ROLLED) for (int j = 0; j < n; j++) o[(size_t)j * 64 + threadIdx.x] = 2 * x[j];
}

// results: unknown
KERNEL split_and_shortened(float *o, const float *x, int n)
{
    float s = 0;
    OLD(ROLLED) for (int j = 0; j < n NEW(- 1); j++) s += x[j];
    o[THREAD] = s;
}

// results: same
KERNEL hoisted(float *o, const float *x, const float *w, int n)
{
    float s = 0 NEW(, c = w[THREAD]);
    ROLLED for (int j = 0; j < n; j++) s = fmaf(x[j], OLD(w[THREAD]) NEW(c), s);
    o[THREAD] = s;
}

// The loop may write what the load reads.
// results: unknown; same when no two pointers overlap
KERNEL hoisted_past_a_store(float *o, const float *w, int n)
{
    NEW(float c = *w;)
    ROLLED for (int j = 0; j < n; j++) o[j] += OLD(*w) NEW(c);
}

// Both sums start at 0, and only their steps tell them apart.
// results: unknown
KERNEL exchanged_sums(float *o, const float *x, int n)
{
    float p = 0, q = 0;
    ROLLED for (int j = 0; j < n; j++) { p += x[j]; q = fmaf(q, q, x[j]); }
    o[0] = OLD(p) NEW(q);
    o[1] = OLD(q) NEW(p);
}

// results: unknown
KERNEL test_of_an_earlier_loop(int *o, const int *x, int n, int m)
{
    int last = 0;
    ROLLED for (int i = 0; i < n; i++) last = NEW(i >= m ? x[i + 1] :) x[i];
    ROLLED for (int j = 0; j < n; j++) if (j < m) o[j] = last;
}

// p and q start alike, and the length depends on how they part.
// results: unknown
KERNEL split_and_moving_bound(int *o, const int *x, int n)
{
    int p = 0, q = 0;
    NEW(ROLLED) for (int j = 0; j < n NEW(+ p - q); j++) { p += x[j]; q ^= x[j]; }
    o[0] = p;
    o[1] = q;
}

// The same in exact arithmetic.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

// results: rounding
KERNEL regrouped(float *o, float p, float q)
{
    o[THREAD] = OLD((o[THREAD] + p) + q) NEW(o[THREAD] + (p + q));
}

// results: rounding
KERNEL expanded(float *o, float p, float q)
{
    float x = o[THREAD];
    o[THREAD] = OLD((x + p) * (x - p) / q) NEW(x * x / q - p * (p / q));
}

// results: rounding
KERNEL double_literal(float *o)
{
    o[THREAD] *= OLD(0.044715) NEW(0.044715f);
}

// results: rounding
KERNEL wider_sum(float *o, const float *x, int n)
{
    OLD(float) NEW(double) s = 0;
    _Pragma("unroll 1") for (int j = 0; j < n; j++) s += x[j];
    o[THREAD] = s / n;
}

// results: unknown
KERNEL nearly_one(double *o)
{
    o[THREAD] *= OLD(1.0000000001) NEW(1.0000000002);
}

// results: unknown
KERNEL added_epsilon(float *o, float p)
{
    o[THREAD] /= p NEW(+ 1e-30f);
}

// A float could hold the one, but both are doubles.
// results: unknown
KERNEL just_below_one(double *o)
{
    o[THREAD] = fmin(o[THREAD], 1.0 NEW(- 1e-10));
}

// Edits to constants, operators and indices.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

#include <cfloat>

// A constant is decoded, and its two uses are one row.
extern "C" __global__ void constant_used_twice(float *out, float x, float y)
{
    const float least = OLD(-10000.0f) NEW(-FLT_MAX);
    *out = fmaxf(x, least) + fmaxf(y, least);
}

// Rounding a float to a float is no cast.
extern "C" __global__ void floor_to_trunc(float *out, float x)
{
    *out = OLD(floorf) NEW(truncf)(x);
}

// Another operator.
extern "C" __global__ void minus_to_plus(float *out, float x, float y)
{
    *out = x OLD(-) NEW(+) __fmul_rn(x, y);
}

// Another coordinate of the block.
extern "C" __global__ void other_index(float *out, float x, float y)
{
    out[blockIdx.OLD(y) NEW(x)] = x;
}

// Another rounding mode.
extern "C" __global__ void rounding(float *out, float x, float y)
{
    *out = OLD(__fadd_rz) NEW(__fadd_rd)(x, y);
}

// The same address, by other instructions.
extern "C" __global__ void regrouped_index(float *out, float x)
{
    out[OLD((threadIdx.x + blockIdx.x) * 6) NEW(threadIdx.x * 6 + blockIdx.x * 6)] = x;
}

// It looks regrouped, but is another address.
extern "C" __global__ void regrouped_other_index(float *out, float x)
{
    out[OLD((threadIdx.x + blockIdx.x) * 2) NEW(threadIdx.x * 2 + blockIdx.x * 3)] = x;
}

// A sum of floats in another order rounds differently.
extern "C" __global__ void reassociated_sum(float *out, const float *in)
{
    *out = OLD((in[0] + in[1]) + in[2]) NEW(in[0] + (in[1] + in[2]));
}

// Two independent statements changed places.
extern "C" __global__ void order_alone(int *ints, int n, int m)
{
    OLD(int sum = n + 1; int product = m * 5;)
    NEW(int product = m * 5; int sum = n + 1;)
    ints[0] = sum;
    ints[1] = product;
}

// The count of a shift.
extern "C" __global__ void shift_count(unsigned *words, unsigned u)
{
    *words = u >> OLD(2) NEW(3);
}

// An argument is one use, however often the routine reads it.
extern "C" __global__ void routine_argument(float *out, float x, float y)
{
    *out = expf(x NEW(+ y)) + 1;
}

// The sum was fused into the last instruction of expf.
extern "C" __global__ void fused_into_routine(float *out, float x, float y)
{
    *out = NEW(sqrtf)(expf(x + y) + 1);
}

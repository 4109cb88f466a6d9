// Edits to a loop that the compiler has split into copies and a remainder.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// A bound that is off by one is one row.
extern "C" __global__ void one_more(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n NEW(+ 1); i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// The other way round.
extern "C" __global__ void one_fewer(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n OLD(+ 1); i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// The compiler may clamp the number of iterations to one.
extern "C" __global__ void inclusive_bound(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i OLD(<) NEW(<=) n; i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// Another parameter.
extern "C" __global__ void other_bound(float *out, const float *in, int n, int m)
{
    float sum = 0;
    for (int i = 0; i < OLD(n) NEW(m); i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// A signed division reads as one.
extern "C" __global__ void divided_bound(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n / OLD(2) NEW(8); i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// A shifted bound is no step.
extern "C" __global__ void shifted_bound(float *out, const float *in, unsigned u)
{
    float sum = 0;
    for (int i = 0; i < (int)(u >> OLD(1) NEW(2)) + 1; i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

// The step is the source's, and takes the offsets of the copies with it.
extern "C" __global__ void step(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i += OLD(256) NEW(128))
        sum += in[i] * 0.5f;
    *out = sum;
}

// The number of iterations is divided out by multiplying.
extern "C" __global__ void odd_step(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i += OLD(2) NEW(3))
        sum += in[i] * 0.5f;
    *out = sum;
}

// One more element need not be one more iteration.
extern "C" __global__ void range_with_long_steps(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n NEW(+ 1); i += 32)
        sum += in[i] * 0.5f;
    *out = sum;
}

// An edit to the body is told beside that to the bound.
extern "C" __global__ void bound_and_body(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n NEW(+ 1); i++)
        sum += in[i] * OLD(0.5f) NEW(0.25f);
    *out = sum;
}

// Nothing is said of the loop.
extern "C" __global__ void body_alone(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += in[i] * OLD(0.5f) NEW(0.25f);
    *out = sum;
}

// The test is not lost when the copies go.
extern "C" __global__ void test_as_unrolling_stops(float *out, const float *in, int n, int m)
{
    float sum = 0;
    NEW(_Pragma("unroll 1"))
    for (int i = m; i OLD(<) NEW(<=) n; i++)
        sum += in[i];
    *out = sum;
}

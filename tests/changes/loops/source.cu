// Edits to loops that the compiler leaves in one piece.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// The counter's step, which a pointer follows.
extern "C" __global__ void step(float *out, int n, float x)
{
    #pragma unroll 1
    for (int i = 0; i < n; i += OLD(64) NEW(32))
        out[i] = x;
}

// From every element to every fourth.
extern "C" __global__ void unit_step(float *out, int n, float x)
{
    #pragma unroll 1
    for (int i = 0; i < n; i += OLD(1) NEW(4))
        out[i] = x;
}

// The test reads as it holds for the next iteration.
extern "C" __global__ void inclusive_bound(float *out, int n, float x)
{
    #pragma unroll 1
    for (int i = 0; i OLD(<) NEW(<=) n; i++)
        out[i] = x;
}

// The loop was not unrolled before either.
extern "C" __global__ void pragma_alone(float *out, int *ints, int n, float x)
{
    NEW(_Pragma("unroll 1"))
    for (int i = n; i != 0; i = ints[i])
        out[i] = x;
}

// A load left the loop.
extern "C" __global__ void hoisted_load(float *out, const float *in, int n)
{
    NEW(float value = *in;)
    #pragma unroll 1
    for (int i = 0; i < n; i++) {
        OLD(float value = *in;)
        out[i] = value;
    }
}

// A while loop with no counter ends at another value.
extern "C" __global__ void float_threshold(float *out, float x, float y)
{
    while (x > OLD(1.0f) NEW(0.125f))
        x *= y;
    *out = x;
}

// The same loop shrinks its value by another factor.
extern "C" __global__ void float_factor(float *out, float x, float y)
{
    while (x > y)
        x *= OLD(0.5f) NEW(0.75f);
    *out = x;
}

// The step is no longer that of the grid, and the counter has 64 bits.
extern "C" __global__ void wider_counter_and_other_step(float *out, const float *in, int n)
{
    int t = threadIdx.x;
    for (OLD(int) NEW(size_t) i = blockIdx.x * blockDim.x + t; i < n;
         i += OLD(gridDim.x *) blockDim.x)
        out[i] = in[i];
}

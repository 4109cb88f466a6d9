// Fast math hides no edit, and is none itself.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80 --use_fast_math

// Another factor.
extern "C" __global__ void constant(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = in[t] * OLD(0.5f) NEW(0.25f);
}

// An inclusive bound.
extern "C" __global__ void condition(float *out, int n)
{
    int t = threadIdx.x;
    if (t OLD(<) NEW(<=) n)
        out[t] = 1;
}

// Another element.
extern "C" __global__ void address(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = in[t + OLD(1) NEW(2)];
}

// A barrier is gone.
extern "C" __global__ void barrier(float *out, const float *in)
{
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    OLD(__syncthreads();)
    out[t] = s[t ^ 1];
}

// Nothing else differs.
extern "C" __global__ void no_edit(float *out, const float *in, int n)
{
    int t = threadIdx.x;
    out[t] = in[t] + in[n];
}

// The routine is another, and so is its argument.
extern "C" __global__ void exponent(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = powf(in[t], OLD(2.5f) NEW(3.5f));
}

// The precise routine holds the new exponent among its own numbers.
extern "C" __global__ void square(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = powf(in[t], OLD(2.2f) NEW(2.f));
}

// The division is approximate, and its dividend is another.
extern "C" __global__ void dividend(float *out, float x, float y)
{
    *out = (x OLD(+) NEW(-) 1) / y;
}

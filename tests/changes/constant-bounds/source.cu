// Unrolled loops whose number of iterations is known.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// Another number of copies does not hide the bound.
extern "C" __global__ void bound_and_copies(float *out, const float *in)
{
    float sum = 0;
    OLD(_Pragma("unroll 4")) NEW(_Pragma("unroll 8"))
    for (int i = 0; i < OLD(1000) NEW(2000); i++)
        sum += in[i];
    *out = sum;
}

// As many copies on each side.
extern "C" __global__ void bound_alone(float *out, const float *in)
{
    float sum = 0;
    #pragma unroll 8
    for (int i = 0; i < OLD(256) NEW(512); i++)
        sum += in[i];
    *out = sum;
}

// More copies are no edit.
extern "C" __global__ void copies_alone(float *out, const float *in)
{
    float sum = 0;
    OLD(_Pragma("unroll 4")) NEW(_Pragma("unroll 8"))
    for (int i = 0; i < 1000; i++)
        sum += in[i];
    *out = sum;
}

// A counter of bytes is no longer range.
extern "C" __global__ void counter_of_bytes(float *out, const float *in)
{
    float sum = 0;
    OLD(_Pragma("unroll 4")) NEW(_Pragma("unroll 8"))
    for (int i = 0; i < OLD(1000) NEW(4000); i += OLD(1) NEW(4))
        sum += OLD(in[i]) NEW(*(const float *)((const char *)in + i));
    *out = sum;
}

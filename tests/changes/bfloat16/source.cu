// bfloat16 is not half.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// The same sum in the other format.
extern "C" __global__ void half_to_bfloat(OLD(__half) NEW(__nv_bfloat16) *values)
{
    values[0] = __hadd(values[1], values[2]);
}

// A float is rounded to the other format and back.
extern "C" __global__ void conversion(float *out, float x)
{
    *out = OLD(__half2float(__float2half(x))) NEW(__bfloat162float(__float2bfloat16(x)));
}

// On this target both operations are an fma with a constant.
extern "C" __global__ void add_to_subtract(__nv_bfloat162 *pairs, int n)
{
    pairs[threadIdx.x] = OLD(__hadd2) NEW(__hsub2)(pairs[threadIdx.x], pairs[n]);
}

// A legacy OptiX program that calls a function which was not inlined.
// kernel.ptx: 9.2 -arch=compute_30
// lesson shows: \.func|\.entry|call\.uni|squaref, 

// What rtDeclareVariable leaves in a module for OptiX 6 or older.
namespace rti_internal_typename { __device__ char result[] = "float"; }
__device__ float result;

__device__ __noinline__ float square(float x)
{
    return x * x;
}

__global__ void shade()
{
    result = square(result);
}

// An atomic in a legacy OptiX program.
// kernel.ptx: 9.2 -arch=compute_30
// lesson shows: atom

// What rtDeclareVariable leaves in a module for OptiX 6 or older.
namespace rti_internal_typename { __device__ char result[] = "float"; }
__device__ float result;

__global__ void shade()
{
    atomicAdd(&result, 1);
}

// Double sin in a legacy OptiX program. Fast math leaves it alone.
// kernel.ptx: 9.2 -arch=compute_30 --use_fast_math
// lesson shows: madc\.hi|slowpathd\(

// What rtDeclareVariable leaves in a module for OptiX 6 or older.
namespace rti_internal_typename { __device__ char result[] = "float"; }
__device__ float result;

__global__ void shade()
{
    result = sin(result * 0.1);
}

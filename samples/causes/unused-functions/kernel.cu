// Relocatable code keeps each function that another file might call.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -rdc=true
// lesson shows: \.entry|\.func

__device__ float smoothstep(float t)
{
    return t * t * (3 - 2 * t);
}

extern "C" __global__ void ease(float *values)
{
    values[threadIdx.x] = smoothstep(values[threadIdx.x]);
}

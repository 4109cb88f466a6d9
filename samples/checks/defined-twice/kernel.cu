// Two OptiX modules include a header that defines a function without `inline`.
// kernel.ptx: 12.9 -arch=compute_75 -rdc=true
// modules: 2
// lesson shows: \.visible \.(func|entry)

__device__ float brighten(float x) { return 2 * x; } // from the header

#if MODULE == 1
extern "C" __global__ void __raygen__camera() {}
#else
extern "C" __global__ void __miss__sky() {}
#endif

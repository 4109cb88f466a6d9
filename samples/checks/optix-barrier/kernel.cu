// A barrier in an OptiX program.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: bar\.|st\.global

__constant__ float *image;

extern "C" __global__ void __raygen__main()
{
    image[0] = 1;
    __syncthreads();
}

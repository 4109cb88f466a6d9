// A shuffle in an OptiX program.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: shfl|activemask

__constant__ float *image;

extern "C" __global__ void __raygen__main()
{
    image[0] += __shfl_down_sync(__activemask(), image[0], 1);
}

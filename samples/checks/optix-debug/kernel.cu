// An OptiX program built with -G.
// kernel.ptx: 12.9 -arch=compute_75 -G
// lesson shows: \.target|\.section

__constant__ float *image;

extern "C" __global__ void __raygen__main()
{
    image[0] = 1;
}

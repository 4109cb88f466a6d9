// Shared memory in an OptiX program.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: \.shared

__shared__ float brightest;
__constant__ float *image;

extern "C" __global__ void __raygen__main()
{
    brightest = fmaxf(brightest, image[0]);
    image[1] = brightest;
}

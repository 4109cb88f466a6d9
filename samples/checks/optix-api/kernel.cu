// A program for OptiX 6. Check it with --optix 7.0.0.
// kernel.ptx: 9.2 -arch=compute_30
// lesson shows: \.entry|call

__global__ void any_hit()
{
    asm volatile("call _rt_terminate_ray, ();");
}

// An instruction that is newer than the compiler.
// kernel.ptx: 10.2 -arch=compute_75
// lesson shows: \.version|tanh

extern "C" __global__ void activate(float *values)
{
    asm("tanh.approx.f32 %0, %0;" : "+f"(values[threadIdx.x]));
}

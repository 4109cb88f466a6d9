// A FLOPS benchmark that never stores its result. `volatile` keeps the chain in the PTX,
// but not in the machine code.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: mad\.|ret;

extern "C" __global__ void peak_flops(float a, float b)
{
    float x = threadIdx.x;
#pragma unroll
    for (int k = 0; k < 32; k++)
        asm volatile("mad.rn.f32 %0, %0, %1, %2;" : "+f"(x) : "f"(a), "f"(b));
}

// A timed loop whose result is never stored. The PTX has the loop, and the machine code does not.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: ^\$L__BB0_1|%clock|mad\.|bra|st\.global

extern "C" __global__ void latency(long long *cycles, float a)
{
    float x = threadIdx.x;
    long long start = clock64();
#pragma unroll 1
    for (int k = 0; k < 1000; k++)
        asm volatile("mad.rn.f32 %0, %0, %1, %1;" : "+f"(x) : "f"(a));
    *cycles = clock64() - start;
}

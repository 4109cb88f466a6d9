// Inline assembly that packs four 16-bit registers into one of 32 bits. Check with --ptxas.
// kernel.ptx: 12.9 -arch=compute_75
// lesson shows: \.reg \.b16|mov\.b32

extern "C" __global__ void pack(unsigned *out, short a, short b, short c, short d)
{
    asm("mov.b32 %0, {%1, %2, %3, %4};" : "=r"(*out) : "h"(a), "h"(b), "h"(c), "h"(d));
}

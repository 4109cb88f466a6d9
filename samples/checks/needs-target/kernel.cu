// A double atomic, which the target does not have.
// kernel.ptx: 12.9 -arch=compute_52
// lesson shows: \.target|red\.

extern "C" __global__ void total(double *sum, double value)
{
    asm volatile("red.add.f64 [%0], %1;" : : "l"(sum), "d"(value));
}

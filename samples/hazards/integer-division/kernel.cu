// Division by a constant, and by a number that is known only at run time.
// a.ptx: 12.9 -arch=compute_75 -DWIDTH=640
// b.ptx: 12.9 -arch=compute_75 -DWIDTH=width
// lesson shows: div|mul\.(hi|wide)|shr

extern "C" __global__ void row_of(unsigned *pixels, unsigned width)
{
    pixels[threadIdx.x] /= WIDTH;
}

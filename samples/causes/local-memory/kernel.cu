// An array stays in registers only while every index into it is a constant.
// a.ptx: 12.9 -arch=compute_75 -DCHOICE=5
// b.ptx: 12.9 -arch=compute_75 -DCHOICE=choice
// lesson shows: local|div

extern "C" __global__ void pick(float *out, const float *in, int choice)
{
    float sums[8], total = 0;
    for (int k = 0; k < 8; k++)
        sums[k] = total += in[threadIdx.x + 32 * k];
    out[threadIdx.x] = sums[CHOICE] / total;
}

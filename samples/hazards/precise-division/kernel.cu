// One line of PTX either way, but the assembler expands the rounded forms.
// a.ptx: 12.9 -arch=compute_75 --use_fast_math
// b.ptx: 12.9 -arch=compute_75
// lesson shows: div|sqrt

extern "C" __global__ void normalise(float *values, const float *variance)
{
    values[threadIdx.x] /= sqrtf(variance[threadIdx.x]) + 1e-5f;
}

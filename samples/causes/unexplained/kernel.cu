// An ordinary edit: the new code is no waste, and no flag would remove it.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -DCLAMP
// lesson shows: (mul|min|max)\.f32

extern "C" __global__ void brighten(float *values, float gain, float ceiling)
{
    float value = values[threadIdx.x] * gain;
#ifdef CLAMP
    value = fminf(fmaxf(value, 0), ceiling);
#endif
    values[threadIdx.x] = value;
}

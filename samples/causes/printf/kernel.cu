// A debugging printf that was left in.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -DTRACE
// lesson shows: cvt\.f64|st\.local|vprintf,|call\.uni|st\.global

extern "C" __global__ void scale(float *values, float factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] *= factor;
#ifdef TRACE
    printf("values[%d] = %f\n", i, values[i]);
#endif
}

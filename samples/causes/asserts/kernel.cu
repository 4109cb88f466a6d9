// An assertion, compiled out and compiled in.
// a.ptx: 12.9 -arch=compute_75 -DNDEBUG
// b.ptx: 12.9 -arch=compute_75
// lesson shows: setp|__assertfail,|assertfail$|\$str\[|st\.global

extern "C" __global__ void gather(float *out, const float *table, const int *index, int size)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    assert(index[i] < size);
    out[i] = table[index[i]];
}

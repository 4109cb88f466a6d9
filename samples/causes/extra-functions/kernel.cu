// Each instance of a template is a kernel of its own.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -DALL_TYPES
// lesson shows: \.entry

template <class T> __global__ void twice(T *values)
{
    values[threadIdx.x] *= 2;
}

template __global__ void twice(float *);
#ifdef ALL_TYPES
template __global__ void twice(int *);
template __global__ void twice(short *);
#endif

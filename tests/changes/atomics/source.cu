// Edits to atomics and to ordered loads.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// The sum became atomic, and also a difference.
extern "C" __global__ void atomic_with_other_sign(float *out, const float *in)
{
    int t = threadIdx.x;
    OLD(out[t] += in[t];)
    NEW(atomicAdd(out + t, -in[t]);)
}

// The wait for a flag no longer orders the load behind it.
extern "C" __global__ void acquire_to_relaxed(float *out, const float *in, int *ints)
{
    int t = threadIdx.x;
    int flag;
    do {
        asm volatile(OLD("ld.acquire") NEW("ld.relaxed") ".gpu.b32 %0, [%1];"
                     : "=r"(flag) : "l"(ints) : "memory");
    } while (!flag);
    out[t] = in[t];
}

// What is expected and what is written changed places.
extern "C" __global__ void swapped_compare_and_swap(float *out, int *ints)
{
    int t = threadIdx.x;
    out[t] = atomicCAS(ints, OLD(0, 1) NEW(1, 0));
}

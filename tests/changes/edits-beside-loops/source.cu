// An edit to a loop hides no edit outside it, even one to the same values.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// The guard that went is the loop's first test too.
extern "C" __global__ void guard_gone_and_step(float *out, const float *in, int *ints, int n)
{
    int t = threadIdx.x;
    OLD(if (t < n))
        ints[t] = 1;
    __syncthreads();
    for (int i = t; i < n; i += OLD(32) NEW(64))
        out[i] = in[i];
}

// The lane became the thread, in a guard and in the start.
extern "C" __global__ void guard_and_start(float *out, const float *in, int n)
{
    int t = threadIdx.x;
    int first = t OLD(& 31);
    if (first == 0)
        out[0] = 1;
    for (int i = first; i < n; i += 32)
        out[i + 1] = in[i];
}

// The lane became the thread, in an address and in the start.
extern "C" __global__ void address_and_start(float *out, const float *in, int *ints, int n)
{
    int t = threadIdx.x;
    int first = t OLD(& 31);
    ints[first] = 1;
    for (int i = first; i < n; i += 32)
        out[i + 1] = in[i];
}

// Both tests became inclusive.
extern "C" __global__ void bound_and_guard(float *out, const float *in, int *ints, int n)
{
    int t = threadIdx.x;
    for (int i = t; i OLD(<) NEW(<=) n; i += 32)
        out[i] = in[i];
    __syncthreads();
    if (t OLD(<) NEW(<=) n)
        ints[t] = 1;
}

// A mean of one element fewer.
extern "C" __global__ void bound_and_divisor(float *out, const float *in, int n)
{
    int t = threadIdx.x;
    float sum = 0;
    for (int i = 0; i < n NEW(- 1); i++)
        sum += in[i];
    out[t] = sum / (n NEW(- 1));
}

// Edits among values that look alike, where a wrong partner would make a false row.
// a.ptx: nvcc -arch=sm_80 -lineinfo
// b.ptx: nvcc -arch=sm_80 -lineinfo

// Three values go round in a ring, and all start from the one that was edited.
extern "C" __global__ void ring(float *out, float start, int n)
{
    float a = start NEW(+ threadIdx.x), b = a + 3, c = a + 5;
    #pragma unroll 1
    for (int i = 0; i < n; i++) {
        a = a * a + b;
        b = b * b + c;
        c = c * c + a;
    }
    *out = a + b + c;
}

// Two quotients of one form in one index, and only the margin changes.
extern "C" __global__ void quotients(float *out, int width, int height, int step, int margin)
{
    int t = threadIdx.x, shift = margin NEW(/ 2);
    int x = (t % width + shift) / step, y = (t / width % height + shift) / step;
    out[(t / width / height * height + y) * width + x] = 1;
}

// The barrier's line is the same, but it now has copies.
extern "C" __global__ void barrier_repeated(float *out)
{
    __shared__ float s[64];
    for (int round = 0; round < OLD(1) NEW(3); round++) {
        s[threadIdx.x] = out[round];
        __syncthreads();
        out[64 * round + threadIdx.x] = s[threadIdx.x ^ 1];
    }
}

// Nothing in the PTX says which of the integers is the new one.
extern "C" __global__ void parameter_among_its_like(int *out, NEW(int depth,) int width, int height)
{
    *out = width * height NEW(* depth);
}

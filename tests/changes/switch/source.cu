// Edits to a switch.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// One case has another number.
extern "C" __global__ void other_label(float *out, int *ints, unsigned *words, int n, float x, float y)
{
    switch (n) {
    case 0: out[0] = x; break;
    case 1: out[3] = x * y; break;
    case OLD(2) NEW(5): ints[1] = 4; break;
    default: words[2] = 9;
    }
}

// One case computes something else.
extern "C" __global__ void other_body(float *out, int *ints, unsigned *words, int n, float x, float y)
{
    switch (n) {
    case 0: out[0] = x; break;
    case 1: out[3] = x OLD(*) NEW(+) y; break;
    case 2: ints[1] = 4; break;
    default: words[2] = 9;
    }
}

// One more case.
extern "C" __global__ void new_case(float *out, int *ints, unsigned *words, int n, float x, float y)
{
    switch (n) {
    case 0: out[0] = x; break;
    case 1: out[3] = x * y; break;
    case 2: ints[1] = 4; break;
    NEW(case 3: ints[7] = 6; break;)
    default: words[2] = 9;
    }
}

// A break is gone.
extern "C" __global__ void falls_through(float *out, int *ints, unsigned *words, int n, float x, float y)
{
    switch (n) {
    case 0: out[0] = x; OLD(break;)
    case 1: out[3] = x * y; break;
    case 2: ints[1] = 4; break;
    default: words[2] = 9;
    }
}

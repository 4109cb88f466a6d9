// Older compilers choose between the copies and the remainder by other tests.
// a.ptx: nvrtc 10.2 -arch=compute_70
// b.ptx: nvrtc 10.2 -arch=compute_70

// A bound that is off by one.
extern "C" __global__ void one_more(float *out, const float *in, int n)
{
    float sum = 0;
    for (int i = 0; i < n NEW(+ 1); i++)
        sum += in[i] * 0.5f;
    *out = sum;
}

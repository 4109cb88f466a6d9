// Without __restrict__, a store to `out` might change `in`.
// a.ptx: 12.9 -arch=compute_75 -DRESTRICT=__restrict__
// b.ptx: 12.9 -arch=compute_75 -DRESTRICT=
// lesson shows: ld\.global

extern "C" __global__ void blur(float *RESTRICT out, const float *RESTRICT in)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] + in[i + 1] + in[i + 2];
}

// A fence that is needed once, after the last store, stands in the loop.
// a.ptx: 12.9 -arch=compute_90 -DEACH_TIME=0
// b.ptx: 12.9 -arch=compute_90 -DEACH_TIME=1
// lesson shows: membar|bra
// timed with: grid=2048 block=256 int=67108864

extern "C" __global__ void __launch_bounds__(256) halve(const float *in, float *out, int n)
{
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {
        out[i] = 0.5f * in[i];
        if (EACH_TIME)
            __threadfence();
    }
    if (!EACH_TIME)
        __threadfence();
}

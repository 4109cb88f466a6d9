// A literal without its f makes the product, and then the call, double.
// a.ptx: 12.9 -arch=compute_75 -DRATE=0.1f
// b.ptx: 12.9 -arch=compute_75 -DRATE=0.1
// lesson shows: cvt.*f64|mul\.f|ex2

extern "C" __global__ void decay(float *out, const float *time)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = exp(time[i] * -RATE);
}

// Without launch bounds the assembler ignores setmaxnreg, and says so. Compare with --ptxas.
// a.ptx: 12.9 -arch=compute_90a -DBOUNDS=__launch_bounds__(256,1)
// b.ptx: 12.9 -arch=compute_90a -DBOUNDS=
// lesson shows: maxntid|minnctapersm|setmaxnreg

extern "C" __global__ void BOUNDS share(float *out, const float *in)
{
    if (threadIdx.x < 128) {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
        out[threadIdx.x] = in[threadIdx.x];
    } else {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 200;");
        out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x + 256];
    }
}

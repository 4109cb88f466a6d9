// A pointer that may lead to either of two memories needs a generic load.
// a.ptx: 12.9 -arch=compute_75 -DSOURCE=tile
// b.ptx: 12.9 -arch=compute_75 -DSOURCE=(use_tile?tile:in)
// lesson shows: ld(\.shared)?\.f32|cvta\.shared|selp

extern "C" __global__ void reverse(float *out, const float *in, bool use_tile)
{
    __shared__ float tile[256];
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    const float *source = SOURCE;
    out[threadIdx.x] = source[255 - threadIdx.x];
}

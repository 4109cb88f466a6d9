// A struct that is not aligned to its size is moved one member at a time.
// a.ptx: 12.9 -arch=compute_75 -DALIGNMENT=16
// b.ptx: 12.9 -arch=compute_75 -DALIGNMENT=4
// lesson shows: (ld|st)\.global

struct __align__(ALIGNMENT) Pixel {
    float r, g, b, a;
};

extern "C" __global__ void dim(Pixel *out, const Pixel *in, float k)
{
    Pixel p = in[threadIdx.x];
    out[threadIdx.x] = Pixel{p.r * k, p.g * k, p.b * k, p.a * k};
}

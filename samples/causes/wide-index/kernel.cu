// The same index arithmetic in 32 and in 64 bits.
// a.ptx: 12.9 -arch=compute_75 -DINDEX=unsigned
// b.ptx: 12.9 -arch=compute_75 -DINDEX=size_t
// lesson shows: div\.|rem\.|or\.b64|and\.b64

extern "C" __global__ void transpose(float *out, const float *in, INDEX width, INDEX height)
{
    INDEX i = INDEX(blockIdx.x) * blockDim.x + threadIdx.x;
    INDEX x = i % width, y = i / width % height, z = i / width / height;
    out[(z * width + x) * height + y] = in[i];
}

// One function with four callers, called and inlined.
// a.ptx: 12.9 -arch=compute_75 -DLINKAGE=__noinline__
// b.ptx: 12.9 -arch=compute_75 -DLINKAGE=__forceinline__
// lesson shows: \.func|call\.uni|mul\.lo.*, 73244475

__device__ LINKAGE unsigned scramble(unsigned x)
{
    for (int round = 0; round < 6; round++)
        x = (x ^ x >> 16) * 73244475 + round;
    return x;
}

extern "C" __global__ void seed(uint4 *state)
{
    uint4 s = state[threadIdx.x];
    state[threadIdx.x] = make_uint4(scramble(s.x), scramble(s.y), scramble(s.z), scramble(s.w));
}

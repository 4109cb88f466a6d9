// A table that the host fills in, and one that is spelled out in the file.
// a.ptx: 12.9 -arch=compute_75
// b.ptx: 12.9 -arch=compute_75 -DINITIALISED
// lesson shows: \.const \.align

#ifdef INITIALISED
__constant__ int primes[16] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
#else
__constant__ int primes[16];
#endif

extern "C" __global__ void look_up(int *values)
{
    values[threadIdx.x] = primes[values[threadIdx.x] & 15];
}

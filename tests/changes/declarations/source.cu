// Edits to parameters, attributes and shared arrays.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// Two parameters of one type changed places.
extern "C" __global__ void swapped(unsigned *out, OLD(unsigned w, unsigned h)
                                   NEW(unsigned h, unsigned w))
{
    *out = w * 3 + (h >> 1);
}

// Three parameters changed places.
extern "C" __global__ void rotated(OLD(unsigned *out,) unsigned w, unsigned h NEW(, unsigned *out))
{
    *out = w * 3 + (h >> 1);
}

// Another order hides no edit.
extern "C" __global__ void swapped_and_edited(unsigned *out, OLD(unsigned w, unsigned h)
                                              NEW(unsigned h, unsigned w))
{
    *out = w * OLD(3) NEW(5) + (h >> 1);
}

// The mangled name gives the type of the new parameter.
__global__ void new_parameter(float *out NEW(, int n))
{
    *out = 1;
}

// A parameter is no longer read.
extern "C" __global__ void parameter_unread(float *out, float x)
{
    *out = OLD(x) NEW(1);
}

// Launch bounds are new.
extern "C" __global__ void NEW(__launch_bounds__(256)) launch_bounds(float *out)
{
    *out = 2;
}

// A larger tile.
extern "C" __global__ void shared_bytes(float *out, const float *in)
{
    int t = threadIdx.x;
    __shared__ float tile[OLD(256) NEW(1024)];
    tile[t] = in[t];
    __syncthreads();
    out[t] = tile[t ^ 1];
}

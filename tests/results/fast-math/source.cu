// Routines against what fast math leaves of them.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80 --use_fast_math
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define OF_X(name, value) KERNEL name(float *o, float p) { float x = o[threadIdx.x]; o[threadIdx.x] = value; }

// results: rounding
OF_X(sine_and_exponential, sinf(x) / p + expf(p))
// results: rounding
OF_X(sigmoid, 1 / (1 + expf(-0.3f * x)))
// results: rounding
OF_X(power, powf(x, p))
// results: rounding
OF_X(logarithm, logf(x / 3))
// results: unknown
OF_X(other_function, OLD(log2f) NEW(logf)(x))
// results: unknown
OF_X(other_sign, expf(NEW(-) x))
// results: unknown
OF_X(other_factor, expf(OLD(0.3f) NEW(0.30001f) * x))

// A synthesiser: C++ names, a struct with methods, and a loop that the compiler unrolls in part.
#include "switches.h"

namespace audio {
__device__ float wave[] = TABLE;

struct Filter { float a1, a2, b0, z1, z2; };

HELPER float step(Filter &f, float x) {
    float y = f.b0 * x + f.z1;
    f.z1 = f.z2 - f.a1 * y + F(1.97) * f.b0 * x;
    f.z2 = f.b0 * x - f.a2 * y;
    return y;
}

HELPER float gain(float decibels) { return powf(10.f, decibels * F(0.05)); }

__global__ void filter(const float *in, float *out, index_t length, float cutoff) {
    index_t channel = THREAD;
    float s, c;
    sincosf(cutoff * F(6.2831853), &s, &c);
    Filter f = {F(-2.0) * c, F(1.0) - s * F(0.707), (F(1.0) - c) * F(0.49), 0, 0};
    CHECK(length > 0);
#ifdef UNROLLED
    _Pragma("unroll 8")
#else
    _Pragma("unroll 1")
#endif
    for (index_t t = 0; t < length; t++) out[channel * length + t] = step(f, in[channel * length + t]);
}

template <int Voices> __global__ void mix(const quad *notes, quad *out, index_t rate) {
    index_t i = THREAD;
    float left = 0, right = 0, time = (float)(i % rate) / rate;
    LOOP for (int v = 0; v < Voices; v++) {
        quad note = notes[v];
        float tone = MATH(sin, note.x * time + LOOKUP(wave, i + v)) * gain(note.y);
        left += tone * note.z, right += tone * note.w;
    }
    TRACE("%f %f\n", left, right);
    CHECK(left == left);
    out[i] = {MATH(tanh, left), MATH(tanh, right), gain(left), time};
}
template __global__ void mix<2>(const quad *, quad *, index_t);
#ifdef MORE_KERNELS
template __global__ void mix<7>(const quad *, quad *, index_t);
#endif
}

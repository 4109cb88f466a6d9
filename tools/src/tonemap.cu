// A bilateral filter with nested loops, and a tone curve.
#include "switches.h"

__device__ float curve[] = TABLE;

HELPER float luminance(quad c) { return F(0.2126) * c.x + F(0.7152) * c.y + F(0.0722) * c.z; }

HELPER float encode(float c) { return c <= F(0.018) ? F(4.5) * c : F(1.099) * powf(c, 0.45f) - F(0.099); }

KERNEL bilateral(const quad *in, quad *out, index_t width, float sharpness) {
    index_t i = THREAD, x = i % width, y = i / width;
    CHECK(x > 0 && y > 0);
    float centre = luminance(in[i]);
    quad sum = {0, 0, 0, 0};
    _Pragma("unroll 1") for (int dy = -1; dy <= 1; dy++) {
        LOOP for (int dx = -1; dx <= 1; dx++) {
            quad c = in[(y + dy) * width + x + dx];
            float d = luminance(c) - centre, w = MATH(exp, -d * d * sharpness - F(0.3) * (dx * dx + dy * dy));
            sum = {sum.x + w * c.x, sum.y + w * c.y, sum.z + w * c.z, sum.w + w};
        }
    }
    out[i] = {sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, 1};
}

KERNEL grade(quad *image, index_t pixels, float exposure) {
    _Pragma("unroll 1") for (index_t i = THREAD; i < pixels; i += (index_t)gridDim.x * blockDim.x) {
        quad c = image[i];
        float key = exposure / (F(1.0) + luminance(c)) * LOOKUP(curve, (int)(MATH(log2, c.w) * 9));
        CHECK(key >= 0);
        if (key > 100) TRACE("pixel %d is too bright: %f\n", (int)i, key);
        image[i] = {encode(c.x * key), encode(c.y * key), encode(c.z * key), c.w};
    }
}

#ifdef MORE_KERNELS
KERNEL grey(const quad *in, float *out) { out[THREAD] = encode(luminance(in[THREAD])); }
#endif

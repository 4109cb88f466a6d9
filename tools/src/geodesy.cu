// Distances, bearings and map projections: many routines, few of which have a fast form.
#include "switches.h"

__device__ float heights[] = TABLE;

HELPER float radians(float degrees) { return degrees * F(0.017453292); }

HELPER float haversine(quad p) {
    float a = MATH(sin, radians(p.z - p.x) * F(0.5)), b = MATH(sin, radians(p.w - p.y) * F(0.5));
    return F(12742.1) * asinf(sqrtf(a * a + MATH(cos, radians(p.x)) * MATH(cos, radians(p.z)) * b * b));
}

KERNEL route(const quad *legs, float *length, index_t count) {
    index_t i = THREAD;
    CHECK(i < count);
    float sum = 0;
    LOOP for (int k = 0; k < 3; k++) sum += haversine(legs[i * 3 + k]);
    TRACE("route %d is %f km\n", (int)i, sum);
    length[i] = sum + LOOKUP(heights, i);
}

KERNEL mercator(quad *points, index_t width) {
    index_t i = THREAD, row = i / width;
    quad p = points[i];
    CHECK(p.x < 90);
    float y = MATH(log, MATH(tan, F(0.7853982) + radians(p.x) * F(0.5)));
    points[i] = {radians(p.y), y, atan2f(p.z, p.w) + row, haversine(p)};
}

#ifdef MORE_KERNELS
template <int Zoom> __global__ void tiles(const quad *points, int *out) {
    out[THREAD] = (int)(asinhf(tanf(radians(points[THREAD].x))) * (1 << Zoom));
}
template __global__ void tiles<4>(const quad *, int *);
template __global__ void tiles<9>(const quad *, int *);
#endif

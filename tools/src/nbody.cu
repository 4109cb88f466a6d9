// Gravity with softening, a leapfrog step and a Morse potential.
#include "switches.h"

__constant__ float masses[] = TABLE;

HELPER quad pull(quad self, quad other, quad sum) {
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float r2 = dx * dx + dy * dy + dz * dz + F(0.0137), s = other.w / (r2 * sqrtf(r2));
    return {sum.x + s * dx, sum.y + s * dy, sum.z + s * dz, sum.w + s * r2};
}

HELPER float morse(float r) {
    float e = MATH(exp, F(-1.83) * (r - F(0.74)));
    return F(4.52) * (e * e - F(2.0) * e);
}

KERNEL forces(const quad *bodies, quad *out, index_t n) {
    __shared__ quad tile[64];
    index_t i = THREAD;
    CHECK(n % 64 == 0);
    quad self = bodies[i], sum = {0, 0, 0, 0};
    _Pragma("unroll 1") for (index_t base = 0; base < n; base += 64) {
        tile[threadIdx.x] = bodies[(base + i) % n];
        __syncthreads();
        LOOP for (int j = 0; j < 6; j++) sum = pull(self, tile[j], sum);
        __syncthreads();
    }
    TRACE("body %d: %g\n", (int)i, sum.w);
    out[i] = sum;
}

KERNEL bonds(const quad *atoms, float *energy, index_t stride, int first) {
    index_t i = THREAD;
    float r[8], total = 0;
    UNROLL for (int k = 0; k < 8; k++) r[k] = atoms[i + k * stride].w;
    CHECK(r[0] > 0);
    total = morse(r[SLOT(1, first)]) + morse(r[SLOT(4, first)]) * morse(r[SLOT(6, first)]);
    energy[i / stride] = total * LOOKUP(masses, i) + MATH(log, r[2] + r[3] + r[5] + r[7]) + MATH(cos, r[0]);
}

#ifdef MORE_KERNELS
KERNEL drift(quad *bodies, const quad *speed, float dt) {
    quad b = bodies[THREAD], v = speed[THREAD];
    bodies[THREAD] = pull(b, v, {b.x + dt * v.x, b.y + dt * v.y, b.z + dt * v.z, b.w});
}
#endif

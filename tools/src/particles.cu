// Monte Carlo transport: random numbers, branches and an early exit from a loop.
#include "switches.h"

__constant__ float sections[] = TABLE;

HELPER float uniform(unsigned &state) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    return (state | 1) * F(2.3283064e-10);
}

HELPER float gaussian(unsigned &state) {
    float radius = sqrtf(F(-2.0) * MATH(log, uniform(state)));
    return radius * MATH(cos, F(6.2831853) * uniform(state));
}

KERNEL transport(quad *particles, float *dose, index_t cells, unsigned seed) {
    index_t i = THREAD;
    unsigned state = seed + i * 2654435761u;
    quad p = particles[i];
    LOOP for (int flight = 0; flight < 4; flight++) {
        p.x += -MATH(log, uniform(state)) / LOOKUP(sections, (int)p.w) * p.y;
        if (p.x < 0) break;
        CHECK(p.w > 0);
        if (uniform(state) < F(0.3)) atomicAdd(&dose[(index_t)p.x % cells], p.w * F(0.21));
        else p.y = F(0.9) * p.y + F(0.1) * uniform(state);
    }
    TRACE("particle %d ends at %f\n", (int)i, p.x);
    particles[i] = p;
}

KERNEL thermalise(quad *particles, index_t count, float heat, int axis) {
    index_t i = THREAD;
    CHECK(i < count);
    unsigned state = i * count + 1;
    quad p = particles[i], q = particles[(i + 1) % count];
    float v[8] = {p.x, p.y, p.z, p.w, q.x, q.y, q.z, q.w};
    particles[i] = {v[SLOT(0, axis)] + heat * gaussian(state), v[SLOT(5, axis)] + heat * gaussian(state),
                    v[SLOT(2, axis)] * erfcf(heat), v[SLOT(7, axis)] * MATH(exp, -heat)};
}

#ifdef MORE_KERNELS
KERNEL noise(float *out, unsigned seed) { out[THREAD] = gaussian(seed += THREAD); }
#endif

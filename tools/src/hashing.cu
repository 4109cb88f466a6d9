// Integer work only: a hash, a checksum and a histogram.
#include "switches.h"

__constant__ float salts[] = TABLE;

HELPER unsigned stir(unsigned h, unsigned word) {
    word *= 0x9E3779B1u;
    h ^= word << 15 | word >> 17;
    return (h << 13 | h >> 19) * 5 + 0x6B43A9B5u;
}

KERNEL digest(const unsigned *words, unsigned *out, index_t stride, index_t buckets) {
    index_t i = THREAD;
    unsigned h = __float_as_uint(LOOKUP(salts, i));
    CHECK(buckets > 0);
    LOOP for (int k = 0; k < 12; k++) h = stir(h, words[i + k * stride]);
    out[(h >> 1) % buckets] = stir(stir(h, i), h >> 16);
}

KERNEL checksum(unsigned *data, index_t n) {
    index_t i = THREAD;
    if (i >= n) return;
    unsigned crc = ~data[i];
    LOOP for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xEDB88320u & -(crc & 1));
    TRACE("crc %u\n", crc);
    data[i] = ~crc;
}

KERNEL histogram(const quad *pixels, unsigned *bins, index_t width, index_t pitch, int turn) {
    index_t i = THREAD;
    quad p = pixels[i / width * pitch + i % width];
    CHECK(p.w >= 0 && p.w <= 1);
    unsigned level[8] = {(unsigned)p.x, (unsigned)p.y, (unsigned)p.z, (unsigned)p.w, 1, 2, 3, 4};
    UNROLL for (int k = 0; k < 4; k++) atomicAdd(&bins[level[SLOT(k, turn)] & 255], 1);
}

#ifdef MORE_KERNELS
KERNEL scatter(const unsigned *keys, unsigned *slots) { slots[stir(7, keys[THREAD]) & 1023] = THREAD; }
#endif

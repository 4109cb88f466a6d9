#include "support/array.h"
#include "support/hash.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static size_t line_start(const uint8_t *data, size_t at)
{
    while (at && data[at - 1] != '\n')
        at--;
    return at;
}

/* Random bytes seldom parse, so most mutations delete or copy whole lines. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint64_t dice = hash_mix(1, seed);
    if (size < 2 || dice % 8 < 3)
        return LLVMFuzzerMutate(data, size, room);
    size_t from = line_start(data, hash_mix(2, seed) % size),
           to = line_start(data, hash_mix(3, seed) % size);
    size_t length = line_start(data, MIN(from + hash_mix(4, seed) % 160, size)) - from;
    if (dice % 8 < 5 || size + length > room) {
        memmove(data + from, data + from + length, size - from - length);
        return size - length;
    }
    memmove(data + to + length, data + to, size - to);
    memmove(data + to, data + from + (from >= to ? length : 0), length);
    return size + length;
}

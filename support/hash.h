/* Fast 64-bit hashes for tables and likeness. Not proof of equality, and not cryptographic. */
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash * 0xD6E8FEB86659FD93U + value + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = length, word;
    bool has_words = length >= sizeof word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    word = 0;
    if (has_words) /* the last eight bytes, in one step */
        memcpy(&word, bytes + length - sizeof word, sizeof word);
    for (; !has_words && length > 0; length--)
        word = word << 8 | (unsigned char)*bytes++;
    return hash_mix(hash, word);
}

static inline uint64_t hash_string(const char *string)
{
    return hash_bytes(string, strlen(string));
}

#endif

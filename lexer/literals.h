/* The values of numeric tokens. Each function returns false for a malformed or oversized one. */
#ifndef LEXER_LITERALS_H
#define LEXER_LITERALS_H

#include <stdbool.h>
#include <stdint.h>

/* Reads digits in `base` up to the NUL or a final U. */
bool read_digits(const char *digits, unsigned base, uint64_t *value);

/* Reads "1.5e3" into the bits of a double. */
bool read_decimal_float(const char *text, uint64_t *bits);

/* For digits that are too few to overflow. They end at a ';'. */
static inline uint64_t read_short_decimal(const char *digit)
{
    uint64_t value = 0;
    for (; *digit != ';'; digit++)
        value = value * 10 + (uint64_t)(*digit - '0');
    return value;
}

#endif

#include "lexer/literals.h"

#include <stdlib.h>
#include <string.h>

static unsigned digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

bool read_digits(const char *digits, unsigned base, uint64_t *value)
{
    const char *digit = digits;
    for (*value = 0; *digit && *digit != 'U'; digit++)
        if (digit_value(*digit) >= base || __builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit_value(*digit), value))
            return false;
    return digit > digits;
}

bool read_decimal_float(const char *text, uint64_t *bits)
{
    char *end;
    double value = strtod(text, &end);
    memcpy(bits, &value, sizeof *bits);
    return *end == '\0';
}

#include "analyze/values/literal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    LARGEST_DECIMAL = 1 << 20,
    LARGEST_PLAIN = 100000000,
    LARGEST_DECIMAL_MASK = 4096,
    DOUBLE_DIGITS = 17
};

static const char *float_text(Arena *arena, double value, bool is_single)
{
    static const struct {
        double value;
        const char *name;
    } NAMED[] = {{FLT_MAX, "FLT_MAX"},  {FLT_MIN, "FLT_MIN"}, {FLT_EPSILON, "FLT_EPSILON"},
                 {DBL_MAX, "DBL_MAX"},  {DBL_MIN, "DBL_MIN"}, {DBL_EPSILON, "DBL_EPSILON"},
                 {INFINITY, "INFINITY"}};
    double magnitude = value < 0 ? -value : value;
    if (isnan(value))
        return "NAN";
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (magnitude == NAMED[i].value)
            return arena_format(arena, "%s%s", value < 0 ? "-" : "", NAMED[i].name);
    /* The fewest digits that give the same number back. */
    for (int digits = FLT_DIG;; digits++) {
        const char *text = arena_format(arena, "%.*g", digits, value);
        double back = strtod(text, NULL);
        if (digits == DOUBLE_DIGITS || (is_single ? (float)back == (float)value : back == value))
            return text;
    }
}

static const char *integer_text(Arena *arena, const Value *constant, TypeKind kind)
{
    int64_t value = constant->number;
    uint64_t bits = unsigned_number(constant);
    bool is_mask = kind == KIND_BITS || (value > 0 && !(bits & (bits + 1)));
    int64_t largest = is_mask ? LARGEST_DECIMAL_MASK : LARGEST_DECIMAL;
    if (value == INT32_MAX || (value == INT32_MIN && kind == KIND_SIGNED))
        return value > 0 ? "INT_MAX" : "INT_MIN";
    if ((value >= -largest && value <= largest) || value % 1000 == 0 ||
        (!is_mask && value > 0 && value < LARGEST_PLAIN))
        return arena_format(arena, "%" PRId64, value);
    return arena_format(arena, "0x%" PRIx64, bits);
}

const char *literal_text(Arena *arena, const Value *constant, TypeKind kind)
{
    unsigned bits = constant->type.bits;
    bool is_float = constant->type.kind == KIND_FLOAT || kind == KIND_FLOAT ||
                    (kind == KIND_NONE && is_likely_float((uint64_t)constant->number, bits));
    if (bits == 1)
        return constant->number ? "true" : "false";
    return is_float && (bits == 32 || bits == 64)
               ? float_text(arena, float_of(constant), bits == 32)
               : integer_text(arena, constant, kind);
}

const char *half_text(Arena *arena, const Value *constant, bool is_bfloat)
{
    uint64_t bits = unsigned_number(constant), low = bits & UINT16_MAX;
    int fraction_bits = is_bfloat ? 7 : 10, bias = is_bfloat ? 127 : 15;
    int exponent = (int)((low & INT16_MAX) >> fraction_bits);
    if ((constant->type.bits > 16 && bits >> 16 != low) || exponent > 2 * bias)
        return arena_format(arena, "0x%" PRIx64, bits);
    uint64_t digits = (low & mask_of((unsigned)fraction_bits)) | (uint64_t)(exponent > 0)
                                                                     << fraction_bits;
    return arena_format(arena, "%s%.4g", low >> 15 ? "-" : "",
                        ldexp((double)digits, MAX(exponent, 1) - bias - fraction_bits));
}

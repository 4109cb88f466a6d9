#include "analyze/lanes/bit_rules.h"

#include "support/hash.h"

/* Compilers clear the high bits of a mask that cannot matter, as in `i & 0x3FFFFFE0`. */
enum { INDEX_BITS = 24 };

typedef struct {
    const Sum *high; /* a multiple of 2^bits */
    int64_t low[WARP_SIZE];
} Parts;

static void split(Algebra *algebra, const Sum *sum, int bits, Parts *parts)
{
    int64_t high[WARP_SIZE], mask = (INT64_C(1) << bits) - 1;
    FOR_EACH_LANE (lane) {
        parts->low[lane] = row_at(sum->constant, lane) & mask;
        high[lane] = row_at(sum->constant, lane) & ~mask;
    }
    parts->high = with_constant(algebra, sum, high);
}

static bool is_zero(const Sum *sum)
{
    return is_single_number(sum) && !sum->constant.first;
}

static bool keeps_all_above(const Sum *mask, int bits)
{
    int64_t wanted = (INT64_C(1) << MAX(INDEX_BITS, bits + 1)) - (INT64_C(1) << bits);
    return is_single_number(mask) && (mask->constant.first & wanted) == wanted;
}

static const Sum *and_high_parts(Algebra *algebra, const Sum *a, const Sum *b, int bits)
{
    if (is_zero(a) || keeps_all_above(b, bits))
        return a;
    if (is_zero(b) || keeps_all_above(a, bits))
        return b;
    return is_uniform(a) && is_uniform(b)
               ? sum_derived(algebra, OP_AND, a, b, MAX(zeros_of_sum(a), zeros_of_sum(b)))
               : NULL;
}

static const Sum *join_high_parts(Algebra *algebra, Opcode opcode, const Sum *a, const Sum *b)
{
    if (is_zero(a) || is_zero(b))
        return is_zero(a) ? b : a;
    if (is_uniform(a) && is_uniform(b))
        return sum_derived(algebra, opcode, a, b, MIN(zeros_of_sum(a), zeros_of_sum(b)));
    /* In an index, `or` is how compilers add what they know to have no bit in common. */
    return opcode == OP_OR ? as_typical(algebra, sum_add(algebra, a, b)) : NULL;
}

const Sum *sum_logic(Algebra *algebra, Opcode opcode, const Sum *a, const Sum *b)
{
    if (!a || !b)
        return NULL;
    if (opcode == OP_XOR && is_single_number(b) && b->constant.first == -1)
        return sum_subtract(algebra, b, a);
    int bits = MIN(zeros_of_terms(a), zeros_of_terms(b));
    Parts x, y;
    split(algebra, a, bits, &x);
    split(algebra, b, bits, &y);
    FOR_EACH_LANE (lane)
        x.low[lane] = opcode == OP_AND  ? x.low[lane] & y.low[lane]
                      : opcode == OP_OR ? x.low[lane] | y.low[lane]
                                        : x.low[lane] ^ y.low[lane];
    const Sum *high = opcode == OP_AND ? and_high_parts(algebra, x.high, y.high, bits)
                                       : join_high_parts(algebra, opcode, x.high, y.high);
    const Sum *sum = sum_add(algebra, high, sum_of_lanes(algebra, x.low));
    return a->is_typical || b->is_typical ? as_typical(algebra, sum) : sum;
}

const Sum *sum_high_bits(Algebra *algebra, const Sum *sum, int from)
{
    if (!sum)
        return NULL;
    int bits = zeros_of_terms(sum);
    if (from <= bits)
        return sum_shift_right(algebra, sum, from);
    Parts parts;
    split(algebra, sum, bits, &parts);
    return is_uniform(parts.high)
               ? sum_derived(algebra, OP_SHR, parts.high, sum_of_number(algebra, from), 0)
               : NULL;
}

const Sum *sum_low_bits(Algebra *algebra, const Sum *sum, int count)
{
    return sum_logic(algebra, OP_AND, sum,
                     sum_of_number(algebra, (int64_t)((UINT64_C(1) << MIN(count, 63)) - 1)));
}

/* -1 unless it is a power of two. */
static int exponent_of(const Sum *sum)
{
    int64_t number = is_single_number(sum) ? sum->constant.first : 0;
    return number > 0 && !(number & (number - 1)) ? __builtin_ctzll((uint64_t)number) : -1;
}

static bool spans_one_warp(LaneVector row)
{
    FOR_EACH_LANE (lane)
        if (row.spread && (row.spread[lane] <= -4 * WARP_SIZE || row.spread[lane] >= 4 * WARP_SIZE))
            return false;
    return true;
}

/* An index into the whole grid is divided by the length of a row, and most warps lie within one. */
static const Sum *row_of_index(Algebra *algebra, const Sum *index, const Sum *length)
{
    int64_t start[WARP_SIZE];
    FOR_EACH_LANE (lane)
        start[lane] = index->constant.first;
    const Sum *first = with_constant(algebra, index, start);
    if (!is_uniform(first) || !(flags_of_sum(algebra, index) & COUNTS) ||
        !spans_one_warp(index->constant))
        return NULL;
    uint64_t key = hash_mix(hash_mix(pattern_hash(first), (uint64_t)first->constant.first),
                            hash_mix(pattern_hash(length), (uint64_t)length->constant.first));
    return as_typical(algebra, sum_of_symbol(algebra, (Symbol){key, .flags = COUNTS}, 1));
}

const Sum *sum_divide(Algebra *algebra, const Sum *a, const Sum *b)
{
    if (!a || !is_uniform(b))
        return NULL;
    if (exponent_of(b) >= 0)
        return sum_high_bits(algebra, a, exponent_of(b));
    if (is_uniform(a))
        return sum_derived(algebra, OP_DIV, a, b, 0);
    return is_known(b) && b->constant.first < WARP_SIZE ? NULL : row_of_index(algebra, a, b);
}

const Sum *sum_remainder(Algebra *algebra, const Sum *a, const Sum *b)
{
    if (exponent_of(b) >= 0)
        return sum_low_bits(algebra, a, exponent_of(b));
    if (is_uniform(a) && is_uniform(b))
        return sum_derived(algebra, OP_REM, a, b, 0);
    return sum_subtract(algebra, a, sum_multiply(algebra, sum_divide(algebra, a, b), b));
}

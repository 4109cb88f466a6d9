#include "analyze/lanes/exact_rules.h"

typedef struct {
    Type type;
    bool is_high;
    int64_t a, b; /* read as the type says */
    uint64_t raw[MOST_SOURCES];
} Inputs;

/* The upper 64 bits of a product of 64-bit numbers. */
static uint64_t upper_product(const Inputs *in)
{
    uint64_t a = (uint64_t)in->a, b = (uint64_t)in->b;
    uint64_t left = (a >> 32) * (uint32_t)b + ((a & UINT32_MAX) * (uint32_t)b >> 32);
    uint64_t right = (b >> 32) * (uint32_t)a + (uint32_t)left;
    uint64_t upper = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
    return in->type.kind == KIND_SIGNED ? upper - (in->a < 0 ? b : 0) - (in->b < 0 ? a : 0) : upper;
}

static uint64_t product(const Inputs *in)
{
    if (in->is_high && in->type.bits >= 64)
        return upper_product(in);
    uint64_t whole = (uint64_t)in->a * (uint64_t)in->b;
    return in->is_high ? whole >> in->type.bits : whole;
}

static uint64_t bit_field(const Inputs *in)
{
    unsigned from = MIN(in->raw[1] & 0xFF, 63), length = in->raw[2] & 0xFF;
    uint64_t field = (uint64_t)(in->a >> from) & mask_of(length);
    return in->type.kind == KIND_SIGNED ? (uint64_t)sign_extended(field, length) : field;
}

static uint64_t inserted_field(const Inputs *in)
{
    uint64_t at = MIN(in->raw[2] & 0xFF, 63), mask = mask_of(in->raw[3] & 0xFF) << at;
    return (in->raw[1] & ~mask) | (in->raw[0] << at & mask);
}

static uint64_t reversed(const Inputs *in)
{
    uint64_t result = 0;
    for (int bit = 0; bit < MIN(in->type.bits, 64); bit++)
        result = result << 1 | (in->raw[0] >> bit & 1);
    return result;
}

static uint64_t looked_up(const Inputs *in)
{
    uint64_t result = 0;
    for (int row = 0; row < 8; row++)
        if (in->raw[3] >> row & 1)
            result |= (row & 4 ? in->raw[0] : ~in->raw[0]) & (row & 2 ? in->raw[1] : ~in->raw[1]) &
                      (row & 1 ? in->raw[2] : ~in->raw[2]);
    return result;
}

static bool is_less(const Inputs *in)
{
    return in->type.kind == KIND_SIGNED ? in->a < in->b : (uint64_t)in->a < (uint64_t)in->b;
}

static uint64_t leading_zeros(const Inputs *in)
{
    return in->a ? (uint64_t)(__builtin_clzll((uint64_t)in->a) - (64 - in->type.bits))
                 : in->type.bits;
}

static uint64_t divided(Opcode opcode, const Inputs *in)
{
    if (in->type.kind == KIND_SIGNED)
        return (uint64_t)(opcode == OP_DIV ? in->a / in->b : in->a % in->b);
    return opcode == OP_DIV ? (uint64_t)in->a / (uint64_t)in->b : (uint64_t)in->a % (uint64_t)in->b;
}

static inline __attribute__((always_inline)) bool compute_lane(Opcode opcode, const Inputs *in,
                                                               uint64_t *out)
{
    uint64_t shift = in->raw[1] & UINT32_MAX;
    switch (opcode) {
    // clang-format off
    case OP_CVT: *out = (uint64_t)in->a; return true;
    case OP_ADD: *out = in->raw[0] + in->raw[1]; return true;
    case OP_SUB: *out = in->raw[0] - in->raw[1]; return true;
    case OP_MUL: case OP_MUL24: *out = product(in); return true;
    case OP_MAD: case OP_MAD24: *out = product(in) + in->raw[2]; return true;
    case OP_NEG: *out = -in->raw[0]; return true;
    case OP_ABS: *out = in->a < 0 ? -in->raw[0] : in->raw[0]; return true;
    case OP_MIN: *out = (uint64_t)(is_less(in) ? in->a : in->b); return true;
    case OP_MAX: *out = (uint64_t)(is_less(in) ? in->b : in->a); return true;
    case OP_AND: *out = in->raw[0] & in->raw[1]; return true;
    case OP_OR: *out = in->raw[0] | in->raw[1]; return true;
    case OP_XOR: *out = in->raw[0] ^ in->raw[1]; return true;
    case OP_NOT: *out = ~in->raw[0]; return true;
    case OP_SHL: *out = shift < 64 ? in->raw[0] << shift : 0; return true;
    case OP_POPC: *out = (uint64_t)__builtin_popcountll((uint64_t)in->a); return true;
    case OP_CLZ: *out = leading_zeros(in); return true;
    case OP_BREV: *out = reversed(in); return true;
    case OP_BFE: *out = bit_field(in); return true;
    case OP_BFI: *out = inserted_field(in); return true;
    case OP_LOP3: *out = looked_up(in); return true;
    // clang-format on
    case OP_SHR:
        *out = in->type.kind == KIND_SIGNED ? (uint64_t)(in->a >> MIN(shift, 63))
               : shift < 64                 ? (uint64_t)in->a >> shift
                                            : 0;
        return true;
    case OP_DIV:
    case OP_REM:
        *out = in->b <= 0 ? 0 : divided(opcode, in);
        return in->b > 0;
    default:
        return false;
    }
}

static inline __attribute__((always_inline)) bool compute_lanes(Opcode opcode, const Form *form,
                                                                const LaneVector *sources,
                                                                int count, int64_t *restrict result)
{
    Inputs in = {.type = opcode == OP_CVT ? form->source_type : form->type,
                 .is_high = form->modifiers & MOD_HI};
    unsigned bits = result_bits(form);
    for (int lane = 0; lane < count; lane++) {
        uint64_t out = 0;
        in.raw[0] = (uint64_t)row_at(sources[0], lane);
        in.raw[1] = (uint64_t)row_at(sources[1], lane);
        in.raw[2] = (uint64_t)row_at(sources[2], lane);
        in.raw[3] = (uint64_t)row_at(sources[3], lane);
        in.a = read_as(in.type, (int64_t)in.raw[0]);
        in.b = read_as(in.type, (int64_t)in.raw[1]);
        if (!compute_lane(opcode, &in, &out))
            return false;
        result[lane] = sign_extended(out, bits);
    }
    return true;
}

/* The most frequent instructions get loops of their own, without a switch in them. */
static bool compute_first_lanes(const Form *form, const LaneVector *sources, int count,
                                int64_t *result)
{
    switch (form->opcode) {
    // clang-format off
    case OP_ADD: return compute_lanes(OP_ADD, form, sources, count, result);
    case OP_AND: return compute_lanes(OP_AND, form, sources, count, result);
    case OP_OR: return compute_lanes(OP_OR, form, sources, count, result);
    case OP_XOR: return compute_lanes(OP_XOR, form, sources, count, result);
    case OP_SHR: return compute_lanes(OP_SHR, form, sources, count, result);
    default: return compute_lanes(form->opcode, form, sources, count, result);
        // clang-format on
    }
}

bool compute_number(const Form *form, const int64_t sources[MOST_SOURCES], int64_t *result)
{
    LaneVector rows[MOST_SOURCES];
    for (int i = 0; i < MOST_SOURCES; i++)
        rows[i] = (LaneVector){sources[i], NULL};
    return compute_first_lanes(form, rows, 1, result);
}

bool compute_exactly(const Form *form, const LaneVector sources[MOST_SOURCES],
                     int64_t result[WARP_SIZE])
{
    bool varies = false;
    for (int i = 0; i < MOST_SOURCES; i++)
        varies |= sources[i].spread != NULL;
    if (!compute_first_lanes(form, sources, varies ? WARP_SIZE : 1, result))
        return false;
    for (int lane = 1; !varies && lane < WARP_SIZE; lane++)
        result[lane] = result[0];
    return true;
}

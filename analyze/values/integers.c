/* The integer operations that are no polynomials: shifts, masks, bounds and divisions. */
#include "analyze/values/algebra.h"

/* Signed and unsigned agree where no operand is negative, and then it is called unsigned. */
static TypeKind sign_that_matters(TypeKind kind, const Value *a, const Value *b)
{
    return kind == KIND_SIGNED && !(is_non_negative(a) && is_non_negative(b)) ? KIND_SIGNED
                                                                              : KIND_UNSIGNED;
}

static const Value *plain(ValueTable *table, Opcode opcode, TypeKind kind, const Value *a,
                          const Value *b)
{
    return operation(table, opcode, (Type){kind, a->type.bits}, a, b);
}

const Value *high_product(ValueTable *table, TypeKind kind, const Value *a, const Value *b)
{
    const Value *operands[] = {a, b};
    sort_values(operands, 2);
    return intern(table,
                  (Value){VALUE_OPERATION, .type = {kind, a->type.bits}, .operation = OP_MUL,
                          .count = 2, .number = MOD_HI, .name = "mulhi", .operands = operands});
}

static const Value *shifted_left(ValueTable *table, const Value *a, const Value *places)
{
    if (!is_constant(places))
        return plain(table, OP_SHL, KIND_BITS, a, places);
    uint64_t count = unsigned_number(places);
    return scaled(table, a, count < 64 ? (int64_t)(UINT64_C(1) << count) : 0);
}

static const Value *shifted_right(ValueTable *table, TypeKind kind, const Value *a,
                                  const Value *places)
{
    unsigned bits = a->type.bits;
    kind = sign_that_matters(kind, a, a);
    if (!is_constant(places))
        return plain(table, OP_SHR, kind, a, places);
    uint64_t count = MIN(unsigned_number(places), bits - (kind == KIND_SIGNED));
    if (kind != KIND_SIGNED && (count >= MIN(bits, 64) || !(a->highest >> count)))
        return constant(table, bits, 0);
    if (is_constant(a))
        return constant(table, bits,
                        kind == KIND_SIGNED ? ~(~a->number >> MIN(count, 63))
                                            : (int64_t)(unsigned_number(a) >> count));
    if (is_with_constant(a, OP_SHR) && a->type.kind == kind)
        return shifted_right(table, kind, a->operands[0],
                             constant(table, 32, (int64_t)count + a->operands[1]->number));
    const Value *division = division_from_shift(table, kind, a, (int)count);
    if (division || !count)
        return division ? division : a;
    return plain(table, OP_SHR, kind, a, constant(table, 32, (int64_t)count));
}

/* (x * 4) & 124 is (x & 31) * 4. */
static const Value *mask_before_scaling(ValueTable *table, const Value *a, const Value *mask)
{
    const Value *unscaled;
    if (a->kind != VALUE_POLYNOMIAL || !a->zeros || a->zeros >= MIN(a->type.bits, 63))
        return NULL;
    const Value *scale = constant(table, a->type.bits, INT64_C(1) << a->zeros);
    if (!equals_number(divide_terms(table, a, scale, &unscaled), 0))
        return NULL;
    mask = constant(table, a->type.bits, (int64_t)(unsigned_number(mask) >> a->zeros));
    return times(table, integer_operation(table, OP_AND, KIND_BITS, unscaled, mask), scale);
}

static const Value *masked(ValueTable *table, const Value *a, const Value *mask)
{
    unsigned bits = a->type.bits;
    uint64_t possible =
        a->highest ? UINT64_MAX >> __builtin_clzll(a->highest) & ~mask_of(a->zeros) : 0;
    if (is_constant(a) || !(possible & unsigned_number(mask)))
        return constant(table, bits, is_constant(a) ? a->number & mask->number : 0);
    if (!(possible & ~unsigned_number(mask)))
        return a;
    if (is_with_constant(a, OP_AND))
        return masked(table, a->operands[0],
                      constant(table, bits, mask->number & a->operands[1]->number));
    if (a->kind == VALUE_EXTEND && mask->highest <= mask_of(a->source.bits))
        return resized(table,
                       masked(table, a->operands[0], constant(table, a->source.bits, mask->number)),
                       bits, KIND_UNSIGNED);
    const Value *other = division_from_mask(table, a, mask);
    other = other ? other : mask_before_scaling(table, a, mask);
    return other ? other
                 : plain(table, OP_AND, KIND_BITS, a,
                         constant(table, bits, (int64_t)(possible & unsigned_number(mask))));
}

static bool lies_below(const Value *low, const Value *high)
{
    return low->highest <= mask_of(high->zeros);
}

static const Value *bitwise(ValueTable *table, Opcode opcode, const Value *a, const Value *b)
{
    unsigned bits = a->type.bits;
    if (opcode == OP_AND)
        return is_constant(b) ? masked(table, a, b)
               : a == b       ? a
                              : plain(table, OP_AND, KIND_BITS, a, b);
    if (is_constant(a))
        return constant(table, bits,
                        opcode == OP_OR ? a->number | b->number : a->number ^ b->number);
    /* Compilers write a sum so where no bit can carry. */
    if (lies_below(a, b) || lies_below(b, a))
        return plus(table, a, b);
    if (equals_number(b, -1))
        return opcode == OP_OR ? b : minus(table, b, a);
    const Value *ones = constant(table, bits, -1);
    if (opcode == OP_OR && is_constant(b) && a->kind == VALUE_POLYNOMIAL &&
        minus(table, ones, a)->kind != VALUE_POLYNOMIAL) /* ~x | ~m is ~(x & m) */
        return minus(table, ones,
                     bitwise(table, OP_AND, minus(table, ones, a), minus(table, ones, b)));
    if (a == b)
        return opcode == OP_OR ? a : constant(table, bits, 0);
    return plain(table, opcode, KIND_BITS, a, b);
}

static const Value *extreme(ValueTable *table, Opcode opcode, TypeKind kind, const Value *a,
                            const Value *b)
{
    kind = sign_that_matters(kind, a, b);
    if (!is_constant(a) && a != b)
        return plain(table, opcode, kind, a, b);
    bool is_less = kind == KIND_SIGNED ? a->number < b->number : a->highest < b->highest;
    return is_less == (opcode == OP_MIN) ? a : b;
}

static const Value *divided(ValueTable *table, Opcode opcode, TypeKind kind, const Value *a,
                            const Value *b)
{
    unsigned bits = a->type.bits;
    bool is_quotient = opcode == OP_DIV;
    kind = sign_that_matters(kind, a, b);
    if (is_constant(a) && is_constant(b) && b->number > 0) {
        uint64_t x = unsigned_number(a), y = unsigned_number(b);
        return kind == KIND_SIGNED
                   ? constant(table, bits,
                              is_quotient ? a->number / b->number : a->number % b->number)
                   : constant(table, bits, (int64_t)(is_quotient ? x / y : x % y));
    }
    if (kind != KIND_SIGNED && is_constant(b) && is_power_of_two(b->highest))
        return is_quotient ? shifted_right(table, kind, a, constant(table, 32, b->zeros))
                           : masked(table, a, offset_by(table, b, -1));
    return intern(table,
                  (Value){is_quotient ? VALUE_DIVIDE : VALUE_REMAINDER,
                          .type = {KIND_BITS, (uint8_t)bits}, .source = {kind, (uint8_t)bits},
                          .count = 2, .operands = (const Value *[]){a, b}});
}

const Value *integer_operation(ValueTable *table, Opcode opcode, TypeKind kind, const Value *a,
                               const Value *b)
{
    const Value *sorted[] = {a, b};
    sort_values(sorted, 2);
    switch (opcode) {
    case OP_ADD:
        return plus(table, a, b);
    case OP_SUB:
        return minus(table, a, b);
    case OP_MUL:
        return times(table, a, b);
    case OP_SHL:
        return shifted_left(table, a, b);
    case OP_SHR:
        return shifted_right(table, kind, a, b);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return bitwise(table, opcode, sorted[0], sorted[1]);
    case OP_MIN:
    case OP_MAX:
        return extreme(table, opcode, kind, sorted[0], sorted[1]);
    case OP_DIV:
    case OP_REM:
        return divided(table, opcode, kind, a, b);
    default:
        return plain(table, opcode, kind, a, b);
    }
}

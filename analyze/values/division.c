/* Division by a constant, read back from the products and shifts that compilers write for it. The
 * test of a factor is that of Granlund and Montgomery, "Division by invariant integers using
 * multiplication", so a factor that is slightly off stays a product. */
#include "analyze/values/algebra.h"

typedef unsigned __int128 Wide;

enum { LONGEST_SHIFT = 126 };

/* The d for which x * factor >> places is x / d for all x up to `highest`; 0 if there is none. */
static uint64_t divisor_for(Wide factor, int places, uint64_t highest)
{
    if (factor < 2 || places > LONGEST_SHIFT)
        return 0;
    Wide power = (Wide)1 << places, divisor = (power + factor - 1) / factor;
    if (divisor < 3 || divisor > highest || is_power_of_two((uint64_t)divisor))
        return 0;
    Wide excess = divisor * factor - power;
    Wide worst = highest - ((Wide)highest + 1) % divisor; /* the last x one below a multiple */
    return excess < power / worst + (power % worst != 0) ? (uint64_t)divisor : 0;
}

static const Value *quotient(ValueTable *table, TypeKind kind, const Value *x, uint64_t divisor)
{
    if (!divisor)
        return NULL;
    /* An even divisor may be halved first: x / 14 is (x >> 1) / 7. */
    if (kind != KIND_SIGNED && is_with_constant(x, OP_SHR) && x->type.kind != KIND_SIGNED) {
        divisor <<= x->operands[1]->number;
        x = x->operands[0];
    }
    return integer_operation(table, OP_DIV, kind, x,
                             constant(table, x->type.bits, (int64_t)divisor));
}

static bool is_scaled_by(const Value *value, TypeKind kind)
{
    return is_high_product(value) && value->type.kind == kind && is_constant(value->operands[1]);
}

/* A factor of one bit too many: with t = mulhi(x, m), the sum ((x - t) >> 1) + t. */
static const Value *from_long_factor(ValueTable *table, const Value *sum, int places)
{
    if (sum->kind != VALUE_POLYNOMIAL || sum->count != 4 || sum->number ||
        sum->operands[1]->number != 1 || sum->operands[3]->number != 1)
        return NULL;
    bool is_first = is_scaled_by(sum->operands[0], KIND_UNSIGNED);
    const Value *high = sum->operands[is_first ? 0 : 2], *half = sum->operands[is_first ? 2 : 0];
    if (!is_scaled_by(high, KIND_UNSIGNED) || !is_with_constant(half, OP_SHR) ||
        half->type.kind == KIND_SIGNED || half->operands[1]->number != 1 ||
        half->operands[0] != minus(table, high->operands[0], high))
        return NULL;
    int bits = sum->type.bits;
    Wide factor = ((Wide)1 << bits) + high->operands[1]->highest;
    return quotient(table, KIND_UNSIGNED, high->operands[0],
                    divisor_for(factor, bits + places + 1, high->operands[0]->highest));
}

static bool is_shift(const Value *value, TypeKind kind, int64_t places)
{
    return is_with_constant(value, OP_SHR) && value->type.kind == kind &&
           value->operands[1]->number == places;
}

/* The x of `x + (x < 0 ? 2^places - 1 : 0)`, which rounds a signed shift towards 0; or NULL. */
static const Value *unbiased(ValueTable *table, const Value *sum, int places)
{
    int bits = sum->type.bits;
    for (uint32_t i = 0; sum->kind == VALUE_POLYNOMIAL && i < sum->count; i += 2) {
        const Value *bias = sum->operands[i];
        if (sum->operands[i + 1]->number != 1 || !is_shift(bias, KIND_UNSIGNED, bits - places))
            continue;
        const Value *x = minus(table, sum, bias), *sign = bias->operands[0];
        if ((places == 1 && sign == x) ||
            (is_shift(sign, KIND_SIGNED, bits - 1) && sign->operands[0] == x))
            return x;
    }
    return NULL;
}

const Value *division_from_shift(ValueTable *table, TypeKind kind, const Value *value, int places)
{
    if (value->type.bits > 64)
        return NULL;
    if (kind == KIND_SIGNED) {
        const Value *x = places < value->type.bits - 1 ? unbiased(table, value, places) : NULL;
        return x ? quotient(table, kind, x, UINT64_C(1) << places) : NULL;
    }
    if (!is_scaled_by(value, KIND_UNSIGNED))
        return from_long_factor(table, value, places);
    const Value *x = value->operands[0];
    return quotient(
        table, kind, x,
        divisor_for(value->operands[1]->highest, value->type.bits + places, x->highest));
}

const Value *division_from_mask(ValueTable *table, const Value *value, const Value *mask)
{
    if (mask->number >= -1 || !is_power_of_two(-(uint64_t)mask->number))
        return NULL;
    const Value *whole = division_from_shift(table, KIND_SIGNED, value, mask->zeros);
    return whole ? scaled(table, whole, -mask->number) : NULL;
}

/* The high product in t = mulhi(x, m), with x added if m has wrapped to a negative; or NULL. */
static const Value *signed_product_in(ValueTable *table, const Value *t)
{
    if (is_scaled_by(t, KIND_SIGNED))
        return t->operands[1]->number > 0 ? t : NULL;
    for (uint32_t i = 0; t->kind == VALUE_POLYNOMIAL && i < t->count; i += 2) {
        const Value *high = t->operands[i];
        if (is_scaled_by(high, KIND_SIGNED) && high->operands[1]->number < 0 &&
            minus(table, t, high) == high->operands[0])
            return high;
    }
    return NULL;
}

/* Takes `factor` times `part` out of a sum and puts as much of `whole` in, if that shortens it. */
static bool contract(Polynomial *sum, const Value *part, const Value *whole, int64_t factor)
{
    Polynomial shorter = *sum;
    add_multiple(&shorter, part, (int64_t) - (uint64_t)factor);
    add_multiple(&shorter, whole, factor);
    bool is_shorter = !shorter.is_too_long && shorter.count < sum->count;
    if (is_shorter)
        *sum = shorter;
    return is_shorter;
}

static const Value *raw_sum(ValueTable *table, const Value *a, const Value *b, int64_t factor)
{
    Polynomial sum;
    read_polynomial(&sum, a);
    add_multiple(&sum, b, factor);
    return polynomial_value(table, &sum);
}

/* A signed quotient is (t >> s) + (t < 0). */
static bool find_signed_quotient(ValueTable *table, Polynomial *sum, Addend sign)
{
    int bits = (int)sum->bits;
    const Value *t =
        is_shift(sign.monomial, KIND_UNSIGNED, bits - 1) ? sign.monomial->operands[0] : NULL;
    const Value *high = t && bits <= 64 ? signed_product_in(table, t) : NULL;
    for (int places = 0; high && places < bits - 1; places++) {
        uint64_t divisor =
            divisor_for(high->operands[1]->highest, bits + places, mask_of(sum->bits) >> 1);
        if (!divisor)
            continue;
        const Value *shift =
            integer_operation(table, OP_SHR, KIND_SIGNED, t, constant(table, 32, places));
        const Value *part = raw_sum(table, shift, sign.monomial, 1);
        if (part && contract(sum, part, quotient(table, KIND_SIGNED, high->operands[0], divisor),
                             sign.factor))
            return true;
    }
    return false;
}

/* A remainder is x - x / d * d. */
static bool find_remainder(ValueTable *table, Polynomial *sum, Addend term, const Value *whole)
{
    const Value *x = whole->operands[0], *divisor = whole->operands[1];
    const Value *product = times(table, whole, divisor), *part = raw_sum(table, x, product, -1);
    int64_t unit = 0;
    Polynomial expected;
    read_polynomial(&expected, product);
    for (uint32_t i = 0; i < expected.count; i++)
        unit = expected.terms[i].monomial == term.monomial ? expected.terms[i].factor : unit;
    return part && unit && term.factor != INT64_MIN && term.factor % unit == 0 &&
           contract(sum, part, integer_operation(table, OP_REM, whole->source.kind, x, divisor),
                    -(term.factor / unit));
}

static bool find_division(ValueTable *table, Polynomial *sum, Addend term)
{
    Values factors = factors_of(&term.monomial);
    FOR_EACH (const Value *, factor, &factors)
        if ((*factor)->kind == VALUE_DIVIDE && find_remainder(table, sum, term, *factor))
            return true;
    return find_signed_quotient(table, sum, term);
}

void find_divisions_in(ValueTable *table, Polynomial *sum)
{
    if (table->is_finding_divisions)
        return;
    table->is_finding_divisions = true;
    for (uint32_t i = 0; i < sum->count && sum->count > 1;)
        i = find_division(table, sum, sum->terms[i]) ? 0 : i + 1;
    table->is_finding_divisions = false;
}

/* Integers in normal form. Every rule here is exact modulo 2^bits, but for assuming_no_overflow.
 * The operands of one call have one width, except for the count of a shift. */
#ifndef ANALYZE_VALUES_ALGEBRA_H
#define ANALYZE_VALUES_ALGEBRA_H

#include "analyze/values/value.h"

/* Beyond these a sum or product stays an operation, so that no value costs much to make. */
enum { MOST_TERMS = 32, MOST_FACTORS = 6 };

typedef struct {
    const Value *monomial;
    int64_t factor;
} Addend;

/* Any integer, taken apart. */
typedef struct {
    Addend terms[MOST_TERMS];
    uint32_t count;
    int64_t constant;
    unsigned bits;
    bool is_too_long;
} Polynomial;

void read_polynomial(Polynomial *sum, const Value *value);
void add_term(Polynomial *sum, const Value *monomial, int64_t factor);
void add_multiple(Polynomial *sum, const Value *value, int64_t factor);

/* NULL if it is too long. */
const Value *polynomial_value(ValueTable *table, Polynomial *sum);

/* The factors of a monomial. The argument must outlive the answer. */
static inline Values factors_of(const Value *const *monomial)
{
    return (*monomial)->kind == VALUE_PRODUCT
               ? (Values){(const Value **)(*monomial)->operands, (*monomial)->count, 0}
               : (Values){(const Value **)monomial, 1, 0};
}

const Value *plus(ValueTable *table, const Value *a, const Value *b);
const Value *minus(ValueTable *table, const Value *a, const Value *b);
const Value *times(ValueTable *table, const Value *a, const Value *b);
const Value *scaled(ValueTable *table, const Value *value, int64_t factor);
const Value *offset_by(ValueTable *table, const Value *value, int64_t offset);

/* Splits `value` into `*quotient` times `divisor`, which has one term, and the rest, which it
 * returns. */
const Value *divide_terms(ValueTable *table, const Value *value, const Value *divisor,
                          const Value **quotient);

/* Truncated or extended, with the sign for KIND_SIGNED. */
const Value *resized(ValueTable *table, const Value *value, unsigned bits, TypeKind kind);

/* The high half of a product. */
const Value *high_product(ValueTable *table, TypeKind kind, const Value *a, const Value *b);

/* and, or, xor, shl, shr, min, max, div, rem, or any other opcode with two inputs. */
const Value *integer_operation(ValueTable *table, Opcode opcode, TypeKind kind, const Value *a,
                               const Value *b);

/* An address without the `cvta`s that it went through. */
const Value *without_space_changes(ValueTable *table, const Value *address);

/* An address or a bound as the compiler was free to take it: extensions go inside sums, and changes
 * of state space drop out. Only so are a pointer that steps and an index that steps the same. It
 * serves to describe code, and must never feed a proof. */
const Value *assuming_no_overflow(ValueTable *table, const Value *value);

/* The rules that read a division back from its products and shifts. Each returns NULL, or leaves
 * the sum alone, where it finds none. */
const Value *division_from_shift(ValueTable *table, TypeKind kind, const Value *value, int places);
const Value *division_from_mask(ValueTable *table, const Value *value, const Value *mask);
void find_divisions_in(ValueTable *table, Polynomial *sum);

static inline bool is_high_product(const Value *value)
{
    return is_operation(value, OP_MUL) && value->number == MOD_HI && is_integer(value->type);
}

/* Whether it is that operation on an integer and a constant. */
static inline bool is_with_constant(const Value *value, Opcode opcode)
{
    return is_operation(value, opcode) && value->count == 2 && !value->number &&
           is_integer(value->type) && is_constant(value->operands[1]);
}

static inline bool is_power_of_two(uint64_t number)
{
    return number && !(number & (number - 1));
}

#endif

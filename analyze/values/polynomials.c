/* Sums and products as polynomials with sorted monomials, and changes of their width. */
#include "analyze/values/algebra.h"

enum { MOST_PRODUCT_TERMS = 24, DEEPEST_REWRITE = 6 };

static int64_t wrapped_product(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

static int64_t wrapped_sum(int64_t a, int64_t b, unsigned bits)
{
    return sign_extended((uint64_t)a + (uint64_t)b, bits);
}

void add_term(Polynomial *sum, const Value *monomial, int64_t factor)
{
    uint32_t at = sum->count; /* terms mostly come in order */
    while (at && compare_values(sum->terms[at - 1].monomial, monomial) >= 0)
        at--;
    Addend *term = &sum->terms[at];
    if (at == sum->count || term->monomial != monomial) {
        if (sum->count == MOST_TERMS) {
            sum->is_too_long = true;
            return;
        }
        for (uint32_t i = sum->count++; i > at; i--)
            sum->terms[i] = sum->terms[i - 1];
        *term = (Addend){monomial, 0};
    }
    term->factor = wrapped_sum(term->factor, factor, sum->bits);
    if (!term->factor)
        memmove(term, term + 1, (--sum->count - at) * sizeof *term);
}

void add_multiple(Polynomial *sum, const Value *value, int64_t factor)
{
    if (!is_constant(value) && value->kind != VALUE_POLYNOMIAL) {
        add_term(sum, value, factor);
        return;
    }
    sum->constant = wrapped_sum(sum->constant, wrapped_product(value->number, factor), sum->bits);
    for (uint32_t i = 0; i < value->count; i += 2)
        add_term(sum, value->operands[i], wrapped_product(value->operands[i + 1]->number, factor));
}

static void start_polynomial(Polynomial *sum, unsigned bits)
{
    sum->count = 0;
    sum->constant = 0;
    sum->bits = bits;
    sum->is_too_long = false;
}

void read_polynomial(Polynomial *sum, const Value *value)
{
    start_polynomial(sum, value->type.bits);
    add_multiple(sum, value, 1);
}

const Value *polynomial_value(ValueTable *table, Polynomial *sum)
{
    const Value *operands[2 * MOST_TERMS];
    if (sum->is_too_long)
        return NULL;
    if (!sum->count)
        return constant(table, sum->bits, sum->constant);
    if (sum->count == 1 && sum->terms[0].factor == 1 && !sum->constant)
        return sum->terms[0].monomial;
    for (uint32_t i = 0; i < sum->count; i++) {
        operands[2 * i] = sum->terms[i].monomial;
        operands[2 * i + 1] = constant(table, sum->bits, sum->terms[i].factor);
    }
    return intern(table, (Value){VALUE_POLYNOMIAL, .type = {KIND_BITS, (uint8_t)sum->bits},
                                 .count = (uint16_t)(2 * sum->count), .number = sum->constant,
                                 .operands = operands});
}

static Type bits_of(const Value *value)
{
    return (Type){KIND_BITS, value->type.bits};
}

static const Value *plus_multiple(ValueTable *table, const Value *a, const Value *b, int64_t factor)
{
    Polynomial sum;
    read_polynomial(&sum, a);
    add_multiple(&sum, b, factor);
    find_divisions_in(table, &sum);
    const Value *value = polynomial_value(table, &sum);
    return value ? value : operation(table, OP_ADD, bits_of(a), a, scaled(table, b, factor));
}

const Value *plus(ValueTable *table, const Value *a, const Value *b)
{
    return plus_multiple(table, a, b, 1);
}

const Value *scaled(ValueTable *table, const Value *value, int64_t factor)
{
    Polynomial sum;
    start_polynomial(&sum, value->type.bits);
    add_multiple(&sum, value, factor);
    return polynomial_value(table, &sum);
}

const Value *minus(ValueTable *table, const Value *a, const Value *b)
{
    return plus_multiple(table, a, b, -1);
}

const Value *offset_by(ValueTable *table, const Value *value, int64_t offset)
{
    if (!offset)
        return value;
    Polynomial sum;
    read_polynomial(&sum, value);
    sum.constant = wrapped_sum(sum.constant, offset, sum.bits);
    return polynomial_value(table, &sum);
}

static const Value *monomial_of(ValueTable *table, const Value **factors, uint32_t count,
                                unsigned bits)
{
    if (count <= 1)
        return count ? factors[0] : constant(table, bits, 1);
    sort_values(factors, count);
    return intern(table, (Value){VALUE_PRODUCT, .type = {KIND_BITS, (uint8_t)bits},
                                 .count = (uint16_t)count, .operands = factors});
}

static void add_product(ValueTable *table, Polynomial *sum, Addend a, Addend b)
{
    const Value *factors[2 * MOST_FACTORS];
    Values first = factors_of(&a.monomial), second = factors_of(&b.monomial);
    uint32_t count = first.count + second.count;
    sum->is_too_long |= count > MOST_FACTORS;
    if (sum->is_too_long)
        return;
    memcpy(factors, first.items, first.count * sizeof *factors);
    memcpy(factors + first.count, second.items, second.count * sizeof *factors);
    add_term(sum, monomial_of(table, factors, count, sum->bits),
             wrapped_product(a.factor, b.factor));
}

const Value *times(ValueTable *table, const Value *a, const Value *b)
{
    if (is_constant(a) || is_constant(b))
        return is_constant(b) ? scaled(table, a, b->number) : scaled(table, b, a->number);
    Polynomial x, y, product;
    read_polynomial(&x, a);
    read_polynomial(&y, b);
    start_polynomial(&product, x.bits);
    product.is_too_long = x.count * y.count > MOST_PRODUCT_TERMS;
    add_multiple(&product, b, x.constant);
    for (uint32_t i = 0; i < x.count; i++) {
        add_term(&product, x.terms[i].monomial, wrapped_product(x.terms[i].factor, y.constant));
        for (uint32_t j = 0; j < y.count; j++)
            add_product(table, &product, x.terms[i], y.terms[j]);
    }
    const Value *value = polynomial_value(table, &product);
    return value ? value : operation(table, OP_MUL, bits_of(a), a, b);
}

/* NULL unless `divisor` has only factors that `monomial` has. */
static const Value *divide_monomial(ValueTable *table, const Value *monomial, const Value *divisor)
{
    const Value *left[MOST_FACTORS];
    Values all = factors_of(&monomial), wanted = factors_of(&divisor);
    uint32_t count = 0, found = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        if (found < wanted.count && all.items[i] == wanted.items[found])
            found++;
        else
            left[count++] = all.items[i];
    }
    return found == wanted.count ? monomial_of(table, left, count, monomial->type.bits) : NULL;
}

static bool divides(int64_t divisor, int64_t number)
{
    return divisor && number != INT64_MIN && number % divisor == 0;
}

const Value *divide_terms(ValueTable *table, const Value *value, const Value *divisor,
                          const Value **quotient)
{
    Polynomial all, by, whole, rest;
    read_polynomial(&all, value);
    read_polynomial(&by, divisor);
    start_polynomial(&whole, all.bits);
    start_polynomial(&rest, all.bits);
    int64_t factor = !by.count                       ? by.constant
                     : by.count == 1 && !by.constant ? by.terms[0].factor
                                                     : 0;
    if (!by.count && divides(factor, all.constant))
        whole.constant = all.constant / factor;
    else
        rest.constant = all.constant;
    for (const Addend *term = all.terms; term < all.terms + all.count; term++) {
        const Value *part = !divides(factor, term->factor) ? NULL
                            : by.count
                                ? divide_monomial(table, term->monomial, by.terms[0].monomial)
                                : term->monomial;
        if (part)
            add_multiple(&whole, part, term->factor / factor);
        else
            add_term(&rest, term->monomial, term->factor);
    }
    *quotient = polynomial_value(table, &whole);
    return polynomial_value(table, &rest);
}

static const Value *cast(ValueTable *table, ValueKind kind, const Value *value, unsigned bits,
                         TypeKind sign)
{
    return intern(table,
                  (Value){kind, .type = {KIND_BITS, (uint8_t)bits},
                          .source = {sign, value->type.bits}, .count = 1, .operands = &value});
}

/* A sum or a product again, from its parts in another width. */
typedef const Value *PartResizer(ValueTable *table, const Value *part, unsigned bits,
                                 TypeKind kind);

static const Value *resize_parts(ValueTable *table, const Value *value, unsigned bits,
                                 TypeKind kind, PartResizer *resize)
{
    bool is_sum = value->kind == VALUE_POLYNOMIAL;
    const Value *result = constant(table, bits, is_sum ? value->number : 1);
    for (uint32_t i = 0; i < value->count; i += 1 + is_sum) {
        const Value *part = resize(table, value->operands[i], bits, kind);
        result = is_sum ? plus_multiple(table, result, part, value->operands[i + 1]->number)
                        : times(table, result, part);
    }
    return result;
}

/* mul.wide and a shift by the narrow width or more take the high half of a product. */
static const Value *high_half(ValueTable *table, const Value *shift, unsigned bits)
{
    const Value *product = shift->operands[0];
    int64_t places = shift->operands[1]->number - bits;
    if (shift->type.bits != 2 * bits || places < 0 || product->kind != VALUE_POLYNOMIAL ||
        product->count != 2 || product->number)
        return NULL;
    const Value *wide = product->operands[0], *factor = product->operands[1];
    bool is_signed = wide->kind == VALUE_EXTEND && wide->source.kind == KIND_SIGNED &&
                     factor->number == sign_extended((uint64_t)factor->number, bits);
    if (wide->kind != VALUE_EXTEND || wide->operands[0]->type.bits > bits ||
        (!is_signed && MAX(wide->highest, factor->highest) > mask_of(bits)))
        return NULL;
    const Value *high = high_product(table, is_signed ? KIND_SIGNED : KIND_UNSIGNED,
                                     resized(table, wide, bits, KIND_UNSIGNED),
                                     constant(table, bits, factor->number));
    return integer_operation(table, OP_SHR, shift->type.kind, high, constant(table, 32, places));
}

static const Value *truncated(ValueTable *table, const Value *value, unsigned bits)
{
    if (value->kind == VALUE_EXTEND || value->kind == VALUE_TRUNCATE)
        return resized(table, value->operands[0], bits, value->source.kind);
    if (value->kind == VALUE_POLYNOMIAL || value->kind == VALUE_PRODUCT)
        return resize_parts(table, value, bits, KIND_UNSIGNED, resized);
    if (is_with_constant(value, OP_AND))
        return integer_operation(table, OP_AND, KIND_BITS,
                                 resized(table, value->operands[0], bits, KIND_UNSIGNED),
                                 constant(table, bits, value->operands[1]->number));
    const Value *high = is_with_constant(value, OP_SHR) ? high_half(table, value, bits) : NULL;
    return high ? high : cast(table, VALUE_TRUNCATE, value, bits, KIND_UNSIGNED);
}

static const Value *extended(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    kind = kind == KIND_SIGNED && !is_non_negative(value) ? KIND_SIGNED : KIND_UNSIGNED;
    if (value->kind == VALUE_EXTEND && (kind == KIND_SIGNED || value->source.kind != KIND_SIGNED))
        return extended(table, value->operands[0], bits, value->source.kind);
    if (value->kind == VALUE_TRUNCATE && kind != KIND_SIGNED &&
        value->operands[0]->highest <= mask_of(value->type.bits))
        return resized(table, value->operands[0], bits, kind);
    return cast(table, VALUE_EXTEND, value, bits, kind);
}

const Value *resized(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    if (value->type.bits == bits)
        return value;
    if (is_constant(value))
        return constant(table, bits,
                        kind == KIND_SIGNED ? value->number : (int64_t)unsigned_number(value));
    if (bits > value->type.bits)
        return extended(table, value, bits, kind);
    /* The rules go down a tree, which a chain of hashing makes as deep as it likes. */
    if (table->rewrite_depth == DEEPEST_REWRITE)
        return cast(table, VALUE_TRUNCATE, value, bits, KIND_UNSIGNED);
    table->rewrite_depth++;
    value = truncated(table, value, bits);
    table->rewrite_depth--;
    return value;
}

/* Of a product only the count of iterations comes out: `(long)(a * b)` is not `(long)a * b`, and a
 * programmer who changes the one into the other means it. */
static const Value *widened(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    if (value->kind == VALUE_POLYNOMIAL)
        return resize_parts(table, value, bits, kind, widened);
    if (value->kind == VALUE_TRUNCATE && value->operands[0]->type.bits == bits &&
        (value->operands[0]->kind == VALUE_ITERATION ||
         is_symbol(value->operands[0], SYMBOL_VARIABLE)))
        return value->operands[0];
    for (uint32_t i = 0; value->kind == VALUE_PRODUCT && i < value->count; i++)
        if (without_casts(value->operands[i])->kind == VALUE_ITERATION)
            return times(
                table, widened(table, value->operands[i], bits, kind),
                widened(table, divide_monomial(table, value, value->operands[i]), bits, kind));
    return resized(table, value, bits, kind);
}

static bool is_space_change(const Value *value)
{
    return is_operation(value, OP_CVTA) && value->count;
}

static const Value *unspaced(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    for (uint32_t i = 0; value->kind == VALUE_POLYNOMIAL && i < value->count; i += 2)
        if (is_space_change(value->operands[i]))
            return resize_parts(table, value, bits, kind, unspaced);
    if (!is_space_change(value) || table->rewrite_depth == DEEPEST_REWRITE)
        return value;
    table->rewrite_depth++;
    value = unspaced(table, resized(table, value->operands[0], bits, kind), bits, kind);
    table->rewrite_depth--;
    return value;
}

const Value *without_space_changes(ValueTable *table, const Value *address)
{
    return unspaced(table, address, address->type.bits, KIND_UNSIGNED);
}

static const Value *relaxed(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    if (value->kind == VALUE_POLYNOMIAL || value->kind == VALUE_PRODUCT)
        return resize_parts(table, value, bits, kind, relaxed);
    return value->kind == VALUE_EXTEND
               ? widened(table, value->operands[0], bits, value->source.kind)
               : value;
}

const Value *assuming_no_overflow(ValueTable *table, const Value *value)
{
    return relaxed(table, without_space_changes(table, value), value->type.bits, KIND_UNSIGNED);
}

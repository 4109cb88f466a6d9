#include "analyze/results/tidying.h"

enum { DEEPEST_EXTENSION = 4, LONGEST_CHAIN = 16 };

/* ---- Extensions ---- */

static const Value *extension(TermTable *terms, const Value *value, unsigned bits, TypeKind kind,
                              bool is_assumed, int depth);

/* Some low bits of a wider value, extended again, are that value under a mask. */
static const Value *extended_field(ValueTable *table, const Value *value, unsigned bits,
                                   TypeKind kind)
{
    bool has_mask = is_with_constant(value, OP_AND);
    const Value *field = has_mask ? value->operands[0] : value;
    if (field->kind != VALUE_TRUNCATE || field->source.bits < bits ||
        (kind == KIND_SIGNED && !is_non_negative(value)))
        return resized(table, value, bits, kind);
    uint64_t mask = has_mask ? value->operands[1]->highest : mask_of(value->type.bits);
    return integer_operation(table, OP_AND, KIND_BITS,
                             resized(table, field->operands[0], bits, KIND_UNSIGNED),
                             constant(table, bits, (int64_t)mask));
}

static const Value *extend_parts(TermTable *terms, const Value *value, unsigned bits,
                                 bool is_assumed, int depth)
{
    ValueTable *table = &terms->table;
    bool is_sum = value->kind == VALUE_POLYNOMIAL;
    const Value *whole = constant(table, bits, is_sum ? value->number : 1);
    for (uint32_t i = 0; i < value->count; i += 1 + is_sum) {
        const Value *part =
            extension(terms, value->operands[i], bits, KIND_SIGNED, is_assumed, depth + 1);
        whole = is_sum ? plus(table, whole, scaled(table, part, value->operands[i + 1]->number))
                       : times(table, whole, part);
    }
    return whole;
}

static const Value *extension(TermTable *terms, const Value *value, unsigned bits, TypeKind kind,
                              bool is_assumed, int depth)
{
    ValueTable *table = &terms->table;
    bool has_parts = value->kind == VALUE_POLYNOMIAL || value->kind == VALUE_PRODUCT;
    if (has_parts && depth < DEEPEST_EXTENSION && (is_assumed || is_non_negative(value)))
        return extend_parts(terms, value, bits, is_assumed, depth);
    if (is_assumed && value->kind == VALUE_TRUNCATE && value->operands[0]->type.bits == bits &&
        is_term(value->operands[0], TERM_ITERATION))
        return value->operands[0];
    if (value->kind != VALUE_POLYNOMIAL)
        return extended_field(table, value, bits, is_assumed ? KIND_SIGNED : kind);
    /* What is added below the lowest bit of the other terms cannot carry. */
    const Value *terms_alone = offset_by(table, value, (int64_t) - (uint64_t)value->number);
    int64_t low = value->number & (int64_t)mask_of(MIN(terms_alone->zeros, value->type.bits - 1));
    return offset_by(table, resized(table, offset_by(table, value, -low), bits, kind), low);
}

/* ---- Bits ---- */

/* A shift to the right goes inside masks and truncations. */
static const Value *shifted_field(ValueTable *table, const Value *shift)
{
    const Value *field = shift->operands[0], *places = shift->operands[1];
    bool has_mask = is_with_constant(field, OP_AND);
    uint64_t mask = has_mask ? field->operands[1]->highest : mask_of(field->type.bits);
    const Value *whole = has_mask ? field->operands[0] : field;
    if (shift->type.kind == KIND_SIGNED || places->highest >= shift->type.bits ||
        (!has_mask && whole->kind != VALUE_TRUNCATE))
        return shift;
    whole = whole->kind == VALUE_TRUNCATE ? whole->operands[0] : whole;
    whole = integer_operation(table, OP_SHR, KIND_UNSIGNED, whole, places);
    return integer_operation(table, OP_AND, KIND_BITS,
                             resized(table, whole, shift->type.bits, KIND_UNSIGNED),
                             constant(table, shift->type.bits, (int64_t)(mask >> places->highest)));
}

static bool is_link_of(const Value *value, const Value *chain)
{
    return is_operation(value, chain->operation) && value->count == 2 && !value->number &&
           value->type.kind == chain->type.kind;
}

/* Operations that associate and commute take their operands in one order. */
static const Value *regrouped(ValueTable *table, const Value *chain)
{
    const Value *members[LONGEST_CHAIN] = {chain};
    uint32_t count = 1;
    for (uint32_t i = 0; i < count; i += !is_link_of(members[i], chain)) {
        if (!is_link_of(members[i], chain))
            continue;
        if (count == LONGEST_CHAIN)
            return chain;
        members[count++] = members[i]->operands[1];
        members[i] = members[i]->operands[0];
    }
    sort_values(members, count);
    while (count > 1 && is_constant(members[count - 2])) {
        count--;
        members[count - 1] = integer_operation(table, chain->operation, chain->type.kind,
                                               members[count - 1], members[count]);
    }
    for (uint32_t i = 1; i < count; i++)
        members[0] =
            integer_operation(table, chain->operation, chain->type.kind, members[0], members[i]);
    return members[0];
}

static bool is_chain(const Value *value)
{
    static const bool ASSOCIATES[OP_UNKNOWN + 1] = {
        [OP_AND] = true, [OP_OR] = true, [OP_XOR] = true, [OP_MIN] = true, [OP_MAX] = true};
    return value->kind == VALUE_OPERATION && ASSOCIATES[value->operation] &&
           is_integer(value->type) && is_link_of(value, value) &&
           (is_link_of(value->operands[0], value) || is_link_of(value->operands[1], value));
}

/* A mask sees nothing of what is added above its highest bit. */
static const Value *masked_sum(ValueTable *table, const Value *sum, const Value *mask)
{
    unsigned bits = 64 - (unsigned)__builtin_clzll(mask->highest | 1);
    const Value *low = constant(table, sum->type.bits, sum->number & (int64_t)mask_of(bits));
    for (uint32_t i = 0; i < sum->count; i += 2) {
        int64_t factor = sum->operands[i + 1]->number & (int64_t)mask_of(bits);
        if (sum->operands[i]->zeros + sum->operands[i + 1]->zeros < bits)
            low = plus(table, low, scaled(table, sum->operands[i], factor));
    }
    return integer_operation(table, OP_AND, KIND_BITS, low, mask);
}

static const Value *constant_high_product(ValueTable *table, const Value *product)
{
    unsigned bits = product->type.bits;
    TypeKind kind = product->type.kind;
    const Value *wide = times(table, resized(table, product->operands[0], 2 * bits, kind),
                              resized(table, product->operands[1], 2 * bits, kind));
    return constant(table, bits, (int64_t)(unsigned_number(wide) >> bits));
}

/* ---- All of them ---- */

const Value *tidied(TermTable *terms, const Value *value, bool assumes_no_overflow)
{
    ValueTable *table = &terms->table;
    if (value->kind == VALUE_EXTEND)
        return extension(terms, value->operands[0], value->type.bits, value->source.kind,
                         assumes_no_overflow && value->source.bits == 32, 0);
    if (is_with_constant(value, OP_AND) && value->operands[0]->kind == VALUE_POLYNOMIAL)
        return masked_sum(table, value->operands[0], value->operands[1]);
    if (is_with_constant(value, OP_SHR))
        return shifted_field(table, value);
    if (is_chain(value))
        return regrouped(table, value);
    if (is_high_product(value) && is_constant(value->operands[0]) && value->type.bits <= 32)
        return constant_high_product(table, value);
    if (value->kind == VALUE_TRUNCATE)
        return bits_of_term(terms, value->operands[0], 0, value->type.bits);
    if (value->kind != VALUE_POLYNOMIAL && value->kind != VALUE_PRODUCT)
        return value;
    const Value *parts[2 * MOST_TERMS];
    bool differs = false;
    for (uint32_t i = 0; i < value->count; i++) {
        parts[i] = tidied(terms, value->operands[i], assumes_no_overflow);
        differs |= parts[i] != value->operands[i];
    }
    return differs ? rebuild(table, value, parts) : value;
}

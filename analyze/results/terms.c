#include "analyze/results/terms.h"

#include "analyze/values/logic.h"

enum { MOST_VALUES = 1 << (ID_BITS - 1), DEEPEST_TERM_RECURSION = 1500, DEEPEST_EXTENSION = 4 };

void open_terms(Terms *terms, Arena *arena, int64_t steps)
{
    *terms = (Terms){arena, .table.arena = arena, .steps_left = steps};
    terms->always = truth(&terms->table, true);
    terms->never = truth(&terms->table, false);
}

bool give_up(Terms *terms, Obstacle obstacle)
{
    terms->obstacle = terms->obstacle ? terms->obstacle : obstacle;
    return false;
}

bool spend(Terms *terms, int64_t steps)
{
    terms->steps_left -= steps;
    if (terms->steps_left < 0 || terms->table.values.count > MOST_VALUES)
        give_up(terms, OBSTACLE_SIZE);
    return !terms->obstacle;
}

bool enter_recursion(Terms *terms)
{
    if (terms->depth == DEEPEST_TERM_RECURSION)
        return give_up(terms, OBSTACLE_SIZE);
    terms->depth += spend(terms, 1);
    return !terms->obstacle;
}

const Value *leave_recursion(Terms *terms, const Value *result)
{
    terms->depth--;
    return result;
}

const Value *term(Terms *terms, TermKind kind, unsigned bits, int64_t number,
                  const Value *const *operands, uint32_t count)
{
    if (count > UINT16_MAX)
        count = give_up(terms, OBSTACLE_SIZE);
    return intern(&terms->table,
                  (Value){VALUE_TERM, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                          .operation = kind, .count = (uint16_t)count, .number = number,
                          .operands = operands});
}

const Value *term_list(Terms *terms, const Values *members)
{
    return term(terms, TERM_LIST, 0, 0, members->items, members->count);
}

uint32_t mnemonic_number(Terms *terms, const char *spelling)
{
    Name name = names_intern(terms->arena, &terms->spellings, spelling, strlen(spelling));
    if (name == terms->mnemonics.count)
        ARRAY_PUSH(terms->arena, &terms->mnemonics,
                   decode_form(names_text(&terms->spellings, name)));
    return name;
}

/* ---- Parts of values ---- */

/* The term of a sum such as `low + 65536 * high` that alone has any of those bits, or NULL. */
static const Value *field_of_sum(Terms *terms, const Value *sum, unsigned first, unsigned bits)
{
    uint64_t wanted = mask_of(bits) << first, taken = (uint64_t)sum->number;
    const Value *field = NULL;
    if (taken & wanted)
        return NULL;
    for (uint32_t i = 0; i < sum->count; i += 2) {
        const Value *part = sum->operands[i], *factor = sum->operands[i + 1];
        uint64_t own = (UINT64_MAX >> __builtin_clzll(part->highest | 1)) << factor->zeros;
        if (!is_power_of_two(factor->highest) || own & taken ||
            (own & wanted && (field || factor->zeros > first)))
            return NULL;
        taken |= own;
        field = own & wanted ? bits_of_term(terms, part, first - factor->zeros, bits) : field;
    }
    return field;
}

static const Value *simpler_bits(Terms *terms, const Value *value, unsigned first, unsigned bits)
{
    const Value *inner = value->count ? value->operands[0] : value;
    unsigned half = value->type.bits / 2;
    if (is_term(value, TERM_PACK) && (first >= half || first + bits <= half))
        return bits_of_term(terms, value->operands[first >= half], first % half, bits);
    if (is_cast(value) && first + bits <= inner->type.bits)
        return bits_of_term(terms, inner, first, bits);
    if (is_with_constant(value, OP_SHR) &&
        value->operands[1]->highest + first + bits <= value->type.bits)
        return bits_of_term(terms, inner, first + (unsigned)value->operands[1]->number, bits);
    if (is_with_constant(value, OP_AND) &&
        (value->operands[1]->highest >> first & mask_of(bits)) == mask_of(bits))
        return bits_of_term(terms, inner, first, bits);
    return value->kind == VALUE_POLYNOMIAL ? field_of_sum(terms, value, first, bits) : NULL;
}

const Value *bits_of_term(Terms *terms, const Value *value, unsigned first, unsigned bits)
{
    ValueTable *table = &terms->table;
    if (!first && bits == value->type.bits)
        return value;
    if (!enter_recursion(terms))
        return constant(table, bits, 0);
    const Value *simpler = leave_recursion(terms, simpler_bits(terms, value, first, bits));
    if (simpler)
        return simpler;
    value = integer_operation(table, OP_SHR, KIND_UNSIGNED, value, constant(table, 32, first));
    return resized(table, value, bits, KIND_UNSIGNED);
}

const Value *packed(Terms *terms, const Value *low, const Value *high)
{
    ValueTable *table = &terms->table;
    unsigned half = low->type.bits;
    if (is_constant(high) && (is_constant(low) || !high->number))
        return offset_by(table, resized(table, low, 2 * half, KIND_UNSIGNED),
                         (int64_t)(unsigned_number(high) << half));
    /* The upper half says which value the two may have been cut from, and where. */
    const Value *shift = high->kind == VALUE_TRUNCATE ? high->operands[0] : high;
    if (is_with_constant(shift, OP_SHR) && shift->operands[1]->number >= half &&
        shift->operands[1]->number + half <= shift->type.bits) {
        unsigned first = (unsigned)shift->operands[1]->number - half;
        if (low == bits_of_term(terms, shift->operands[0], first, half))
            return bits_of_term(terms, shift->operands[0], first, 2 * half);
    }
    return term(terms, TERM_PACK, 2 * half, 0, OPERANDS(low, high));
}

/* ---- Extensions ---- */

static const Value *extension(Terms *terms, const Value *value, unsigned bits, TypeKind kind,
                              bool is_assumed, int depth);

static const Value *extend_parts(Terms *terms, const Value *value, unsigned bits, bool is_assumed,
                                 int depth)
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

static const Value *extension(Terms *terms, const Value *value, unsigned bits, TypeKind kind,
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
        return resized(table, value, bits, is_assumed ? KIND_SIGNED : kind);
    /* What is added below the lowest bit of the other terms cannot carry. */
    const Value *terms_alone = offset_by(table, value, (int64_t) - (uint64_t)value->number);
    int64_t low = value->number & (int64_t)mask_of(MIN(terms_alone->zeros, value->type.bits - 1));
    return offset_by(table, resized(table, offset_by(table, value, -low), bits, kind), low);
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

const Value *tidied(Terms *terms, const Value *value, bool assumes_no_overflow)
{
    ValueTable *table = &terms->table;
    if (value->kind == VALUE_EXTEND)
        return extension(terms, value->operands[0], value->type.bits, value->source.kind,
                         assumes_no_overflow && value->source.bits == 32, 0);
    if (is_with_constant(value, OP_AND) && value->operands[0]->kind == VALUE_POLYNOMIAL)
        return masked_sum(table, value->operands[0], value->operands[1]);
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

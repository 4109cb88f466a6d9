#include "analyze/results/terms.h"

#include "analyze/values/logic.h"

enum { MOST_VALUES = 1 << (ID_BITS - 1), DEEPEST_TERM_RECURSION = 1500 };

void open_terms(TermTable *terms, Arena *arena, int64_t steps)
{
    *terms = (TermTable){arena, .table.arena = arena, .steps_left = steps};
    terms->always = truth(&terms->table, true);
    terms->never = truth(&terms->table, false);
}

bool give_up(TermTable *terms, Obstacle obstacle)
{
    terms->obstacle = terms->obstacle ? terms->obstacle : obstacle;
    return false;
}

bool spend(TermTable *terms, int64_t steps)
{
    terms->steps_left -= steps;
    if (terms->steps_left < 0 || terms->table.values.count > MOST_VALUES)
        give_up(terms, OBSTACLE_SIZE);
    return !terms->obstacle;
}

bool enter_recursion(TermTable *terms)
{
    if (terms->depth == DEEPEST_TERM_RECURSION)
        return give_up(terms, OBSTACLE_SIZE);
    terms->depth += spend(terms, 1);
    return !terms->obstacle;
}

const Value *leave_recursion(TermTable *terms, const Value *result)
{
    terms->depth--;
    return result;
}

const Value *term(TermTable *terms, TermKind kind, unsigned bits, int64_t number,
                  const Value *const *operands, uint32_t count)
{
    if (count > UINT16_MAX)
        count = give_up(terms, OBSTACLE_SIZE);
    return intern(&terms->table,
                  (Value){VALUE_TERM, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                          .operation = kind, .count = (uint16_t)count, .number = number,
                          .operands = operands});
}

const Value *term_list(TermTable *terms, const Values *members)
{
    return term(terms, TERM_LIST, 0, 0, members->items, members->count);
}

uint32_t mnemonic_number(TermTable *terms, const char *spelling)
{
    Name name = names_intern(terms->arena, &terms->spellings, spelling, strlen(spelling));
    if (name == terms->mnemonics.count)
        ARRAY_PUSH(terms->arena, &terms->mnemonics,
                   decode_form(names_text(&terms->spellings, name)));
    return name;
}

/* ---- Parts of values ---- */

/* The term of a sum such as `low + 65536 * high` that alone has any of those bits, or NULL. */
static const Value *field_of_sum(TermTable *terms, const Value *sum, unsigned first, unsigned bits)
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

static const Value *simpler_bits(TermTable *terms, const Value *value, unsigned first,
                                 unsigned bits)
{
    const Value *inner = value->count ? value->operands[0] : value;
    unsigned half = value->type.bits / 2;
    if (is_term(value, TERM_PACK) && (first >= half || first + bits <= half))
        return bits_of_term(terms, value->operands[first >= half],
                            first >= half ? first - half : first, bits);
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

const Value *bits_of_term(TermTable *terms, const Value *value, unsigned first, unsigned bits)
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

const Value *packed(TermTable *terms, const Value *low, const Value *high)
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

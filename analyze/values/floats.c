#include "analyze/values/floats.h"

const Value *float_constant(ValueTable *table, Type type, double number)
{
    float single = (float)number;
    int32_t narrow;
    int64_t wide;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &number, sizeof wide);
    return intern(table,
                  (Value){VALUE_CONSTANT, .type = type, .number = type.bits == 32 ? narrow : wide});
}

const Value *float_operation(ValueTable *table, Type type, Opcode opcode, unsigned rounding,
                             const Value *a, const Value *b)
{
    const Value *operands[] = {a, b};
    Value pattern = {VALUE_OPERATION,     .rounding = (uint8_t)rounding,
                     .type = type,        .operation = opcode,
                     .count = b ? 2 : 1,  .name = opcode_spelling(opcode),
                     .operands = operands};
    if (commutes(&pattern))
        sort_values(operands, 2);
    return intern(table, pattern);
}

const Value *float_negation(ValueTable *table, Type type, const Value *value)
{
    if (is_constant(value))
        return float_constant(table, type, -float_of(value));
    if (is_float_operation(value, OP_NEG))
        return value->operands[0];
    if (is_float_operation(value, OP_MUL) && value->count == 2 && is_constant(value->operands[1]))
        return float_operation(table, type, OP_MUL, value->rounding, value->operands[0],
                               float_negation(table, type, value->operands[1]));
    const Value *inner =
        value->kind == VALUE_CONVERT && !value->rounding ? value->operands[0] : NULL;
    if (inner && is_float_operation(inner, OP_MUL) && inner->count == 2 &&
        is_constant(inner->operands[1]))
        return rebuild(table, value, (const Value *[]){float_negation(table, inner->type, inner)});
    return float_operation(table, type, OP_NEG, 0, value, NULL);
}

const Value *float_product(ValueTable *table, Type type, Opcode opcode, unsigned rounding,
                           const Value *a, const Value *b)
{
    if (opcode == OP_DIV && is_constant(a) && a->type.bits >= 32 && float_of(a) < 0)
        return float_negation(
            table, type,
            float_product(table, type, opcode, rounding, float_negation(table, type, a), b));
    bool is_negated[] = {is_float_operation(a, OP_NEG), is_float_operation(b, OP_NEG)};
    const Value *product =
        float_operation(table, type, opcode, rounding, is_negated[0] ? a->operands[0] : a,
                        is_negated[1] ? b->operands[0] : b);
    return is_negated[0] != is_negated[1] ? float_negation(table, type, product) : product;
}

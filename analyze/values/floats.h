/* Floats of 32 and 64 bits. They are never regrouped: the only rules for them are those that hold
 * to the last bit, and a fused or approximate form is marked as that. */
#ifndef ANALYZE_VALUES_FLOATS_H
#define ANALYZE_VALUES_FLOATS_H

#include "analyze/values/value.h"

const Value *float_constant(ValueTable *table, Type type, double number);

/* `b` is NULL for an operation with one input. */
const Value *float_operation(ValueTable *table, Type type, Opcode opcode, unsigned rounding,
                             const Value *a, const Value *b);

/* A sign stands in a product's constant, or else outside the product. */
const Value *float_negation(ValueTable *table, Type type, const Value *value);

/* For OP_MUL or OP_DIV. */
const Value *float_product(ValueTable *table, Type type, Opcode opcode, unsigned rounding,
                           const Value *a, const Value *b);

static inline bool is_float_operation(const Value *value, Opcode opcode)
{
    return is_operation(value, opcode) && value->type.kind == KIND_FLOAT && !value->number &&
           value->count;
}

#endif

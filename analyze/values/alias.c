#include "analyze/values/alias.h"

#include "analyze/values/algebra.h"

static bool is_variable(const Value *value)
{
    return value && is_symbol(value, SYMBOL_VARIABLE);
}

const Value *address_base(const Value *address)
{
    const Value *pointer = NULL;
    uint32_t pointers = 0;
    Polynomial sum;
    read_polynomial(&sum, address);
    for (const Addend *term = sum.terms; term < sum.terms + sum.count; term++) {
        const Value *part = term->monomial;
        if (term->factor == 1 && is_variable(without_casts(part)))
            return without_casts(part);
        if (term->factor == 1 && !is_cast(part) && part->kind != VALUE_PRODUCT &&
            part->kind != VALUE_ITERATION && !is_symbol(part, SYMBOL_SPECIAL)) {
            pointer = part;
            pointers++;
        }
    }
    return pointers == 1 ? pointer : NULL;
}

const Value *without_offset(ValueTable *table, const Value *address, int64_t *offset)
{
    *offset = is_constant(address) || address->kind == VALUE_POLYNOMIAL ? address->number : 0;
    return offset_by(table, address, (int64_t) - (uint64_t)*offset);
}

MemorySpan span_of(Frame *frame, const Statement *instruction)
{
    const Module *module = frame->graph->module;
    const Form *form = form_of(module, instruction);
    bool is_plain = form->opcode == OP_LD || form->opcode == OP_LDU || form->opcode == OP_ST ||
                    form->class == CLASS_ATOMIC;
    FOR_EACH_OPERAND (operand, module, instruction) {
        if (!is_plain || operand->kind != OPERAND_ADDRESS || operand->id != 1)
            continue;
        MemorySpan span = {form->space, address_value(frame, operand + 1),
                           form->type.bits / 8U * form->lanes};
        const Value *base =
            span.space ? NULL : address_base(assuming_no_overflow(frame->table, span.address));
        span.space = is_variable(base) ? base->space : span.space;
        return span;
    }
    return (MemorySpan){SPACE_GENERIC, NULL, 0};
}

bool may_alias(ValueTable *table, MemorySpan a, MemorySpan b)
{
    if (a.space && b.space && a.space != b.space)
        return false;
    if (!a.address || !b.address || !a.bytes || !b.bytes)
        return true;
    const Value *x = assuming_no_overflow(table, a.address),
                *y = assuming_no_overflow(table, b.address);
    const Value *bases[] = {address_base(x), address_base(y)};
    if (is_variable(bases[0]) && is_variable(bases[1]) && bases[0] != bases[1])
        return false;
    /* An overflow moves an address by a multiple of 2^32, and so brings no two near ones together.
     */
    const Value *distance =
        minus(table, resized(table, y, 32, KIND_BITS), resized(table, x, 32, KIND_BITS));
    return !is_constant(distance) ||
           (distance->number < (int64_t)a.bytes && distance->number > -(int64_t)b.bytes);
}

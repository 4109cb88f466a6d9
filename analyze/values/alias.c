#include "analyze/values/alias.h"

#include "analyze/values/algebra.h"

static bool is_variable(const Value *value)
{
    return value && is_symbol(value, SYMBOL_VARIABLE);
}

/* How likely a term of an address is to be its pointer; 0 if it cannot be. */
static int rank_as_pointer(const Value *part)
{
    if (is_variable(without_casts(part)))
        return 3;
    if (is_cast(part) || part->kind == VALUE_PRODUCT || part->kind == VALUE_ITERATION ||
        is_symbol(part, SYMBOL_SPECIAL) || is_symbol(part, SYMBOL_COUNTER))
        return 0;
    return part->kind == VALUE_OPERATION && !is_result_part(part) ? 1 : 2;
}

const Value *address_base(const Value *address)
{
    const Value *base = NULL;
    int best = 0;
    if (address->kind != VALUE_POLYNOMIAL)
        return !is_constant(address) && rank_as_pointer(address) ? without_casts(address) : NULL;
    for (uint32_t i = 0; i < address->count; i += 2) {
        const Value *part = address->operands[i];
        int rank = address->operands[i + 1]->number == 1 ? rank_as_pointer(part) : 0;
        base = rank > best ? without_casts(part) : rank == best ? NULL : base;
        best = MAX(best, rank);
    }
    return base;
}

const Value *without_offset(ValueTable *table, const Value *address, int64_t *offset)
{
    *offset = is_constant(address) || address->kind == VALUE_POLYNOMIAL ? address->number : 0;
    return offset_by(table, address, (int64_t) - (uint64_t)*offset);
}

const Value *address_stem(Frame *frame, const Operand *address, int64_t *offset)
{
    return without_offset(
        frame->table, assuming_no_overflow(frame->table, address_value(frame, address)), offset);
}

/* A shared address of 32 bits is extended as a whole, with its variable inside. */
static const Value *variable_behind(ValueTable *table, const Value *address)
{
    const Value *base = address_base(address);
    base = is_variable(base) ? base : address_base(assuming_no_overflow(table, address));
    return is_variable(base) ? base : NULL;
}

Space space_behind(ValueTable *table, const Value *address)
{
    const Value *variable = variable_behind(table, address);
    return variable ? variable->space : SPACE_GENERIC;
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
        const Value *address = address_value(frame, operand + 1);
        return (MemorySpan){form->space ? form->space : space_behind(frame->table, address),
                            address, form->type.bits / 8U * form->lanes};
    }
    return (MemorySpan){SPACE_GENERIC, NULL, 0};
}

bool may_alias(ValueTable *table, MemorySpan a, MemorySpan b)
{
    if (a.space && b.space && a.space != b.space)
        return false;
    if (!a.address || !b.address || !a.bytes || !b.bytes)
        return true;
    const Value *x = without_space_changes(table, a.address),
                *y = without_space_changes(table, b.address);
    const Value *bases[] = {variable_behind(table, x), variable_behind(table, y)};
    if (bases[0] && bases[1] && bases[0] != bases[1])
        return false;
    /* What lies apart in the low 32 bits lies apart in all, and there extended indices cancel. */
    unsigned bits = MIN(x->type.bits, y->type.bits);
    const Value *distance = resized(
        table, minus(table, resized(table, y, bits, KIND_BITS), resized(table, x, bits, KIND_BITS)),
        MIN(bits, 32), KIND_BITS);
    return !is_constant(distance) ||
           (distance->number < (int64_t)a.bytes && distance->number > -(int64_t)b.bytes);
}

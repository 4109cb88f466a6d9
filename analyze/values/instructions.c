/* What each instruction computes. */
#include "analyze/values/algebra.h"
#include "analyze/values/floats.h"
#include "analyze/values/frame.h"
#include "analyze/values/logic.h"
#include "support/text.h"

#include <ctype.h>

typedef struct {
    ValueTable *table;
    const Form *form;
    const Value **in;
    uint32_t count, index;
    unsigned bits; /* of the register that takes the result */
} Evaluation;

static bool is_type_name(const char *word)
{
    return word[0] && strchr("bsuf", word[0]) && isdigit((unsigned char)word[1]) &&
           word[strspn(word + 1, "0123456789") + 1] != 'x';
}

/* A hash of a mnemonic's modifiers, but for types and those that ROUNDING_ flags stand for. 0 if it
 * has no others. */
static uint64_t modifier_key(const Form *form)
{
    static const char *const IGNORED[] = {"ftz", "rn", "approx", "full", "uni", "pred"};
    uint64_t key = 0;
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = strcspn(dot + 1, ".");
        bool counts = !is_type_name(dot + 1);
        for (size_t i = 0; i < COUNT_OF(IGNORED) && counts; i++)
            counts = length != strlen(IGNORED[i]) || strncmp(dot + 1, IGNORED[i], length) != 0;
        key = counts ? hash_mix(key, hash_bytes(dot + 1, length)) : key;
    }
    return key;
}

static uint8_t rounding_of(const Form *form)
{
    bool may_fuse = form->opcode == OP_ADD || form->opcode == OP_SUB || form->opcode == OP_MUL;
    return (form->modifiers & MOD_FTZ ? ROUNDING_FTZ : 0) |
           (form->modifiers & MOD_APPROX ? ROUNDING_APPROXIMATE : 0) |
           (form->modifiers & MOD_FULL ? ROUNDING_FULL : 0) |
           (may_fuse && form->modifiers & MOD_ROUNDED ? ROUNDING_UNFUSABLE : 0);
}

static const Value *unruled(const Evaluation *e)
{
    const Form *form = e->form;
    bool keeps_type = form->type.bits && form->type.bits <= e->bits && form->lanes == 1 &&
                      form->class != CLASS_COMPARE && !has_modifier(form, "wide");
    Value pattern = {VALUE_OPERATION,
                     .rounding = rounding_of(form),
                     .type = {e->bits == 1 ? KIND_PRED : form->type.kind,
                              (uint8_t)(keeps_type ? form->type.bits : e->bits)},
                     .source = form->source_type,
                     .operation = form->opcode,
                     .count = (uint16_t)e->count,
                     .number = (int64_t)(modifier_key(form) + e->index),
                     .name = form->text,
                     .operands = e->in};
    if (commutes(&pattern))
        sort_values(e->in, 2);
    return intern(e->table, pattern);
}

/* ---- Floats ---- */

/* NULL where there is no rule. */
static const Value *evaluate_float(const Evaluation *e)
{
    unsigned rounding = rounding_of(e->form);
    const Value *a = e->in[0], *b = e->count > 1 ? e->in[1] : NULL;
    switch (e->form->opcode) {
    case OP_NEG:
        return float_negation(e->table, e->form->type, a);
    case OP_RCP:
        return float_product(e->table, e->form->type, OP_DIV, rounding,
                             float_constant(e->table, e->form->type, 1), a);
    case OP_RSQRT:
        return float_operation(
            e->table, e->form->type, OP_DIV, rounding, float_constant(e->table, e->form->type, 1),
            float_operation(e->table, e->form->type, OP_SQRT, rounding, a, NULL));
    case OP_SQRT:
        return float_operation(e->table, e->form->type, OP_SQRT, rounding, a, NULL);
    case OP_ADD:
        return a == b ? float_product(e->table, e->form->type, OP_MUL, rounding, a,
                                      float_constant(e->table, e->form->type, 2))
                      : float_operation(e->table, e->form->type, OP_ADD, rounding, a, b);
    case OP_SUB:
        return b ? float_operation(e->table, e->form->type, OP_ADD, rounding, a,
                                   float_negation(e->table, e->form->type, b))
                 : NULL;
    case OP_MUL:
    case OP_DIV:
        return b ? float_product(e->table, e->form->type, e->form->opcode, rounding, a, b) : NULL;
    case OP_FMA:
    case OP_MAD:
        return e->count != 3
                   ? NULL
                   : float_operation(e->table, e->form->type, OP_ADD, rounding | ROUNDING_FUSED,
                                     float_product(e->table, e->form->type, OP_MUL, rounding, a, b),
                                     e->in[2]);
    default:
        return NULL;
    }
}

static const Value *float_conversion(const Evaluation *e)
{
    static const char *const NAMES[][2] = {
        {".bf16.", "bfloat16"}, {".f16.", "half"}, {".f32.", "float"}, {".f64.", "double"}};
    const Form *form = e->form;
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(NAMES) && !name; i++)
        name = strstr(form->text, NAMES[i][0]) ? NAMES[i][1] : NULL;
    bool is_bfloat = has_modifier(form, "bf16");
    if (!name || form->type.bits == form->source_type.bits ||
        (modifier_key(form) && modifier_key(form) != hash_mix(0, hash_string("bf16"))))
        return NULL;
    bool is_negated = is_float_operation(e->in[0], OP_NEG);
    const Value *converted = intern(
        e->table, (Value){VALUE_CONVERT, .rounding = rounding_of(form), .type = form->type,
                          .source = form->source_type, .count = 1, .number = is_bfloat,
                          .name = name, .operands = is_negated ? e->in[0]->operands : e->in});
    return is_negated ? float_negation(e->table, form->type, converted) : converted;
}

/* ---- Integers ---- */

static const Value *integer_product(const Evaluation *e)
{
    TypeKind kind = e->form->type.kind;
    const Value *a = e->in[0], *b = e->in[1];
    if (e->form->modifiers & MOD_HI)
        return high_product(e->table, kind, a, b);
    unsigned bits = a->type.bits << (a->type.bits <= 32 && has_modifier(e->form, "wide"));
    return times(e->table, resized(e->table, a, bits, kind), resized(e->table, b, bits, kind));
}

static const Value *bit_field(const Evaluation *e)
{
    if (e->count != 3 || e->form->type.kind == KIND_SIGNED || !is_constant(e->in[1]) ||
        !is_constant(e->in[2]) || MAX(e->in[1]->highest, e->in[2]->highest) > 64)
        return NULL;
    const Value *mask =
        constant(e->table, e->in[0]->type.bits, (int64_t)mask_of((unsigned)e->in[2]->number));
    return integer_operation(e->table, OP_AND, KIND_BITS,
                             integer_operation(e->table, OP_SHR, KIND_UNSIGNED, e->in[0], e->in[1]),
                             mask);
}

static const Value *evaluate_integer(const Evaluation *e)
{
    ValueTable *table = e->table;
    const Value *a = e->in[0], *product;
    switch (e->form->opcode) {
    case OP_NEG:
        return scaled(table, a, -1);
    case OP_NOT:
        return offset_by(table, scaled(table, a, -1), -1);
    case OP_MUL:
        return e->count == 2 ? integer_product(e) : NULL;
    case OP_MAD:
        product = e->count == 3 ? integer_product(e) : NULL;
        return product
                   ? plus(table, product, resized(table, e->in[2], product->type.bits, KIND_BITS))
                   : NULL;
    case OP_BFE:
        return bit_field(e);
    case OP_ADD:
    case OP_SUB:
    case OP_SHL:
    case OP_SHR:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_MIN:
    case OP_MAX:
    case OP_DIV:
    case OP_REM:
        return e->count == 2 && !modifier_key(e->form)
                   ? integer_operation(table, e->form->opcode, e->form->type.kind, a, e->in[1])
                   : NULL;
    default:
        return NULL;
    }
}

/* ---- Tests and moves ---- */

static const Value *as_test(const Evaluation *e, uint32_t input)
{
    return resized(e->table, e->in[input], 1, KIND_BITS);
}

static const Value *join_tests(ValueTable *table, Opcode opcode, const Value *a, const Value *b)
{
    if (opcode == OP_XOR)
        return selection(table, a, negation(table, b), b);
    return opcode == OP_AND ? both(table, a, b) : opcode == OP_OR ? either(table, a, b) : NULL;
}

static const Value *evaluate_comparison(const Evaluation *e)
{
    const Form *form = e->form;
    if (e->count < 2 || form->lanes > 1 || e->in[0]->type.bits != e->in[1]->type.bits)
        return NULL;
    const Value *test =
        comparison(e->table, form->relation, form->source_type.kind, e->in[0], e->in[1]);
    test = e->index ? negation(e->table, test) : test;
    if (e->count == 3)
        test = join_tests(e->table,
                          has_modifier(form, "and")  ? OP_AND
                          : has_modifier(form, "or") ? OP_OR
                                                     : OP_XOR,
                          test, as_test(e, 2));
    if (form->opcode == OP_SETP)
        return test;
    const Value *yes = is_float(form->type, 32) ? float_constant(e->table, e->form->type, 1)
                                                : constant(e->table, form->type.bits, -1);
    return selection(e->table, test, yes, constant(e->table, form->type.bits, 0));
}

static const Value *evaluate_logic(const Evaluation *e)
{
    if (e->form->opcode == OP_NOT)
        return negation(e->table, as_test(e, 0));
    return e->count == 2 ? join_tests(e->table, e->form->opcode, as_test(e, 0), as_test(e, 1))
                         : NULL;
}

static const Value *evaluate_move(const Evaluation *e)
{
    const Value *whole = e->in[0];
    Value pattern = {VALUE_OPERATION, .type = {KIND_BITS, (uint8_t)e->bits}, .operation = OP_MOV,
                     .count = (uint16_t)e->count, .operands = e->in};
    if (e->form->lanes > 1 && e->count == e->form->lanes && e->index < e->count)
        return e->in[e->index];
    if (e->count == 1 && whole->type.bits <= e->bits)
        return whole;
    bool is_packed = is_operation(whole, OP_MOV) && whole->count > MAX(e->index, 1) &&
                     whole->operands[e->index]->type.bits == e->bits;
    if (e->count == 1 && (is_packed || !e->index))
        return is_packed ? whole->operands[e->index] : resized(e->table, whole, e->bits, KIND_BITS);
    if (e->count == 2 && e->bits == 32 &&
        equals_number(whole, 0)) /* before sm_90, a bfloat16 is widened so */
        return intern(e->table,
                      (Value){VALUE_CONVERT, .type = {KIND_FLOAT, 32}, .source = {KIND_FLOAT, 16},
                              .count = 1, .number = true, .name = "float", .operands = &e->in[1]});
    pattern.number = e->count == 1 ? (int64_t)e->index : -1;
    pattern.name = e->count == 1 ? "upper_part" : "pack";
    return intern(e->table, pattern);
}

static const Value *evaluate_conversion(const Evaluation *e)
{
    const Form *form = e->form;
    if (e->count != 1 || form->lanes > 1)
        return NULL;
    if (form->type.kind == KIND_FLOAT && form->source_type.kind == KIND_FLOAT)
        return float_conversion(e);
    return is_integer(form->type) && is_integer(form->source_type) && !modifier_key(form)
               ? resized(e->table, e->in[0], form->type.bits, form->source_type.kind)
               : NULL;
}

static const Value *evaluate_by_rule(const Evaluation *e)
{
    const Form *form = e->form;
    switch (form->opcode) {
    case OP_MOV:
        return evaluate_move(e);
    case OP_CVTA: /* a global address is the same in the generic space */
        return form->space == SPACE_GLOBAL ? e->in[0] : NULL;
    case OP_CVT:
        return evaluate_conversion(e);
    case OP_SETP:
    case OP_SET:
        return evaluate_comparison(e);
    case OP_SELP:
        return e->count == 3 ? selection(e->table, as_test(e, 2), e->in[0], e->in[1]) : NULL;
    default:
        break;
    }
    if (form->type.kind == KIND_PRED)
        return evaluate_logic(e);
    if (form->lanes > 1 || e->in[0]->type.bits != form->type.bits || has_modifier(form, "sat"))
        return NULL;
    if (form->type.kind == KIND_FLOAT)
        return form->type.bits >= 32 && !modifier_key(form) ? evaluate_float(e) : NULL;
    return is_integer(form->type) ? evaluate_integer(e) : NULL;
}

/* ---- What is asked from outside ---- */

static bool reads_clock(const Module *module, const Statement *instruction)
{
    FOR_EACH_OPERAND (operand, module, instruction) {
        const char *name = operand->kind == OPERAND_SYMBOL ? name_text(module, operand->id) : "";
        if (starts_with(name, "%clock") || starts_with(name, "%globaltimer"))
            return true;
    }
    return false;
}

static bool loads_own_parameter(const Module *module, const Statement *instruction)
{
    const Operand *address = address_of(module, instruction);
    return form_of(module, instruction)->opcode == OP_LD && address &&
           address->kind == OPERAND_VARIABLE &&
           form_of(module, instruction)->space == SPACE_PARAM &&
           statement_at(module, module->variables.items[address->id].statement)->kind ==
               STATEMENT_FUNCTION;
}

bool is_computation(const Module *module, const Statement *instruction)
{
    const Form *form = form_of(module, instruction);
    if (form->class > CLASS_CONVERT)
        return loads_own_parameter(module, instruction);
    return !form->has_effect && form->opcode != OP_ADDC && form->opcode != OP_SUBC &&
           form->opcode != OP_MADC && !reads_clock(module, instruction);
}

static const Value *load_parameter(Frame *frame, const Statement *load, uint32_t index)
{
    const Operand *address = address_of(frame->graph->module, load);
    unsigned bits = form_of(frame->graph->module, load)->type.bits;
    uint32_t position = address->id - frame->graph->function->parameters.first;
    int64_t offset = (int64_t)((uint64_t)address->value + index * bits / 8);
    if (!bits || position >= frame->graph->function->parameters.count)
        return NULL;
    return frame->hooks
               ? frame->hooks->parameter(frame, position, offset, bits)
               : symbol(frame->table, SYMBOL_PARAMETER, bits, parameter_field(position, offset),
                        parameter_name(frame->table->arena, frame->graph->function, position,
                                       (uint32_t)offset));
}

const Value *evaluate_on(ValueTable *table, const Form *form, Values inputs, uint32_t index,
                         unsigned bits)
{
    Evaluation e = {table, form, inputs.items, inputs.count, index, bits};
    const Value *value = inputs.count ? evaluate_by_rule(&e) : NULL;
    return value ? value : unruled(&e);
}

const Value *evaluate(Frame *frame, const Statement *instruction, uint32_t index, unsigned bits)
{
    const Form *form = form_of(frame->graph->module, instruction);
    if (form->opcode == OP_LD)
        return load_parameter(frame, instruction, index);
    return evaluate_on(frame->table, form, input_values(frame, instruction), index, bits);
}

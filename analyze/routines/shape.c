#include "analyze/routines/shape.h"

#include "analyze/routines/origins.h"
#include "support/hash.h"

#include <ctype.h>

static const char DELIMITERS[] = ":*!<> ";

bool is_libdevice_part(const char *name)
{
    return name[0] == '_' && (starts_with(name, "__internal_") || starts_with(name, "__cudart_"));
}

static uint64_t magnitude(const Operand *literal, bool is_float_bits)
{
    uint64_t bits = (uint64_t)literal->value;
    bool is_narrow = literal->kind == OPERAND_F32 ||
                     (literal->value >= INT32_MIN && literal->value <= UINT32_MAX);
    if (literal->kind == OPERAND_F64 || (is_float_bits && !is_narrow))
        return bits & INT64_MAX;
    if (literal->kind == OPERAND_F32 || is_float_bits)
        return bits & INT32_MAX;
    int64_t value = is_narrow ? (int32_t)(uint32_t)bits : literal->value;
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

bool shape_constant(const Module *module, const Operand *operand, bool is_float_bits,
                    uint64_t *constant)
{
    if (is_number(operand)) {
        *constant = magnitude(operand, is_float_bits);
        return true;
    }
    if (operand->kind != OPERAND_VARIABLE && operand->kind != OPERAND_FUNCTION)
        return false;
    const char *name = name_text(module, operand_name(module, operand));
    if (!is_libdevice_part(name))
        return false;
    *constant = hash_string(name);
    return true;
}

static char type_letter(Type type)
{
    return is_float(type, 32)        ? 'f'
           : is_float(type, 64)      ? 'd'
           : type.kind == KIND_FLOAT ? 'h'
                                     : 'i';
}

static const char *operation_name(const Form *form, ShapePart reading)
{
    if (reading != READ_WHOLE)
        return reading == READ_PRODUCT ? "mul" : "add";
    if (form->opcode == OP_MAD && form->type.kind == KIND_FLOAT)
        return "fma";
    return form->opcode == OP_SUB ? "add" : form->text;
}

static void spell_operation(char *operation, const Form *form, ShapePart reading)
{
    const char *name = operation_name(form, reading);
    for (int i = 0; i < OPERATION_LENGTH - 4 && name[i] && name[i] != '.'; i++)
        *operation++ = name[i];
    bool only_moves_bits =
        form->opcode == OP_SELP || form->class == CLASS_MOVE || form->class == CLASS_MEMORY;
    if (form->opcode == OP_CVT || (form->type.kind == KIND_FLOAT && !only_moves_bits)) {
        *operation++ = '.';
        *operation++ = type_letter(form->type);
    }
    if (form->opcode == OP_CVT)
        *operation = type_letter(form->source_type);
}

static bool is_part_of(ShapePart reading, unsigned position)
{
    return reading == READ_WHOLE || (reading == READ_SUM) == (position == 3);
}

Shape shape_of(const Graph *graph, const Statement *instruction, ShapePart reading)
{
    const Form *form = form_of(graph->module, instruction);
    Shape shape = {0};
    spell_operation(shape.operation, form, reading);
    unsigned position = 0;
    FOR_EACH_OPERAND (operand, graph->module, instruction) {
        bool is_input = !(operand->flags & (IS_WRITTEN | IS_GUARD));
        const Operand *value = is_input ? literal_or_name(graph, operand, THROUGH_COPIES) : NULL;
        if (value && shape.count < MAX_CONSTANTS && is_part_of(reading, position))
            shape.count += shape_constant(graph->module, value, form->type.kind == KIND_FLOAT,
                                          &shape.constants[shape.count]);
        position += !(operand->flags & IS_GUARD);
    }
    return shape;
}

uint64_t shape_hash(Shape shape)
{
    uint64_t constants = 0; /* a sum, since their order does not matter */
    for (uint32_t i = 0; i < shape.count; i++)
        constants += hash_mix(1, shape.constants[i]);
    return hash_mix(hash_bytes(shape.operation, OPERATION_LENGTH), constants);
}

uint64_t parse_constant(const char **text)
{
    const char *word = *text;
    uint64_t value = 0;
    if (*word == '?' || *word == '_') {
        *text += strcspn(word, DELIMITERS);
        return *word == '?' ? ANY_CONSTANT : hash_bytes(word, (size_t)(*text - word));
    }
    /* The keys are read for every module, and strtoull would double the time of a small one. */
    for (; isxdigit((unsigned char)**text); ++*text)
        value = value << 4 | (uint64_t)(**text <= '9' ? **text - '0' : **text - 'A' + 10);
    return value;
}

Shape parse_shape(const char **text)
{
    Shape shape = {0};
    size_t length = strcspn(*text, DELIMITERS);
    memcpy(shape.operation, *text, length);
    for (*text += length; **text == ':';) {
        ++*text;
        shape.constants[shape.count++] = parse_constant(text);
    }
    return shape;
}

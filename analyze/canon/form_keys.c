#include "analyze/canon/form_keys.h"

#include "support/hash.h"
#include "support/text.h"

static bool tests_equality(const Form *form)
{
    return form->opcode == OP_SETP && is_equality(form->relation);
}

/* Compilers write `.b32`, `.u32` or `.f32` at will where only bits are moved. */
static bool type_is_only_width(const Form *form)
{
    if (form->opcode == OP_LD)
        return form->type.kind != KIND_SIGNED || form->type.bits >= 32;
    if (form->opcode == OP_CVT)
        return is_integer(form->type) && is_integer(form->source_type) &&
               form->type.bits <= form->source_type.bits;
    bool wraps = form->opcode == OP_ADD || form->opcode == OP_SUB || has_modifier(form, "lo");
    return is_one_of(opcode_spelling(form->opcode), "mov selp st shl and or xor not cvta") ||
           (is_integer(form->type) &&
            (tests_equality(form) || (wraps && form->class == CLASS_ARITHMETIC)));
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && starts_with(text, word);
}

static bool is_detail(const char *text, size_t length)
{
    static const char *const DETAILS[] = {".ftz", ".rn", ".approx", ".full", ".nc", ".uni"};
    for (size_t i = 0; i < COUNT_OF(DETAILS); i++)
        if (is_word(text, length, DETAILS[i]))
            return true;
    return false;
}

static bool is_type(const char *text)
{
    return text[0] == '.' && text[1] && strchr("bsuf", text[1]) && text[2] >= '1' && text[2] <= '9';
}

FormKeys read_form_keys(const Form *form)
{
    bool is_width = type_is_only_width(form),
         is_on_floats =
             !is_width && (form->type.kind == KIND_FLOAT || form->source_type.kind == KIND_FLOAT);
    FormKeys keys = {.family = hash_mix(form->opcode, form->space << 1 | is_on_floats),
                     .commutes = tests_equality(form) ||
                                 is_one_of(opcode_spelling(form->opcode),
                                           "add mul mad fma and or xor min max mul24 mad24")};
    size_t length;
    for (const char *part = form->text; *part; part += length) {
        length = 1 + strcspn(part + 1, ".");
        size_t letters = is_width && is_type(part) ? 2 : 0;
        if (!is_word(part, length, ".ftz"))
            keys.spelling = hash_mix(keys.spelling, hash_bytes(part, length));
        if (!is_detail(part, length))
            keys.operation = hash_mix(keys.operation, hash_bytes(part + letters, length - letters));
    }
    return keys;
}

#include "parser/form.h"

#include "support/hash.h"

#include <stdlib.h>

enum { PURE, EFFECT };

static const struct {
    const char *spelling;
    OpcodeClass class;
    FirstOperand first_operand;
    bool has_effect;
} OPCODES[] = {
#define OPCODE(id, spelling, class, first, effect) {spelling, CLASS_##class, FIRST_##first, effect},
#include "parser/opcodes.def"
#undef OPCODE
    [OP_UNKNOWN] = {"(unknown)", CLASS_UNKNOWN, FIRST_BOTH, EFFECT},
};

static const struct {
    const char *spelling;
    uint32_t flag;
    Space space;
    uint8_t lanes;
    Type type;
} MODIFIERS[] = {
    {"ftz", .flag = MOD_FTZ},
    {"approx", .flag = MOD_APPROX},
    {"full", .flag = MOD_FULL},
    {"rn", .flag = MOD_ROUNDED},
    {"rz", .flag = MOD_ROUNDED},
    {"rm", .flag = MOD_ROUNDED},
    {"rp", .flag = MOD_ROUNDED},
    {"hi", .flag = MOD_HI},
    {"wide", .flag = MOD_WIDE},
    {"cc", .flag = MOD_CC},
    {"nc", .flag = MOD_NC},
    {"cas", .flag = MOD_CAS},
    {"volatile", .flag = MOD_ORDERED},
    {"relaxed", .flag = MOD_ORDERED},
    {"acquire", .flag = MOD_ORDERED},
    {"mmio", .flag = MOD_ORDERED},
    {"extern", .flag = MOD_EXTERN},
    {"visible", .flag = MOD_EXPORTED},
    {"weak", .flag = MOD_EXPORTED},
    {"common", .flag = MOD_EXPORTED},
    {"reg", .space = SPACE_REG},
    {"param", .space = SPACE_PARAM},
    {"local", .space = SPACE_LOCAL},
    {"shared", .space = SPACE_SHARED},
    {"const", .space = SPACE_CONST},
    {"global", .space = SPACE_GLOBAL},
    {"tex", .space = SPACE_TEX},
    {"v2", .lanes = 2},
    {"v4", .lanes = 4},
    {"v8", .lanes = 8},
    {"pred", .type = {KIND_PRED, 1}},
    {"b8", .type = {KIND_BITS, 8}},
    {"b16", .type = {KIND_BITS, 16}},
    {"b32", .type = {KIND_BITS, 32}},
    {"b64", .type = {KIND_BITS, 64}},
    {"b128", .type = {KIND_BITS, 128}},
    {"s8", .type = {KIND_SIGNED, 8}},
    {"s16", .type = {KIND_SIGNED, 16}},
    {"s32", .type = {KIND_SIGNED, 32}},
    {"s64", .type = {KIND_SIGNED, 64}},
    {"u8", .type = {KIND_UNSIGNED, 8}},
    {"u16", .type = {KIND_UNSIGNED, 16}},
    {"u32", .type = {KIND_UNSIGNED, 32}},
    {"u64", .type = {KIND_UNSIGNED, 64}},
    {"f16", .type = {KIND_FLOAT, 16}},
    {"bf16", .type = {KIND_FLOAT, 16}},
    {"f16x2", .type = {KIND_FLOAT, 16}, .lanes = 2},
    {"bf16x2", .type = {KIND_FLOAT, 16}, .lanes = 2},
    {"f32", .type = {KIND_FLOAT, 32}},
    {"f32x2", .type = {KIND_FLOAT, 32}, .lanes = 2},
    {"f64", .type = {KIND_FLOAT, 64}},
};

/* Whether `text` starts with the whole word, so that "shared" matches "shared::cta". */
static bool starts_with_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && strchr(".: [", text[length]);
}

static Opcode find_opcode(const char *text)
{
    Opcode opcode = 0;
    while (opcode < OP_UNKNOWN && (*text != *OPCODES[opcode].spelling ||
                                   !starts_with_word(text, OPCODES[opcode].spelling)))
        opcode++;
    return opcode;
}

static void apply_modifier(Form *form, const char *text)
{
    form->marks |= modifier_mark(text);
    for (size_t i = 0; i < COUNT_OF(MODIFIERS); i++) {
        if (*text != *MODIFIERS[i].spelling || !starts_with_word(text, MODIFIERS[i].spelling))
            continue;
        form->modifiers |= MODIFIERS[i].flag;
        form->space = form->space ? form->space : MODIFIERS[i].space;
        /* A vector of pairs, as in .v4.bf16x2, has twice as many. */
        bool is_vector_of_pairs = MODIFIERS[i].type.kind && !form->type.kind && MODIFIERS[i].lanes;
        form->lanes = is_vector_of_pairs ? (uint8_t)(form->lanes * MODIFIERS[i].lanes)
                                         : MAX(form->lanes, MODIFIERS[i].lanes);
        if (MODIFIERS[i].type.kind)
            form->source_type = MODIFIERS[i].type;
        if (!form->type.kind)
            form->type = form->source_type;
    }
}

static Relation relation_of(const Form *form)
{
    static const struct {
        const char *ordered, *unsigned_name, *unordered;
        Relation relation;
    } RELATIONS[] = {{"eq", "eq", "equ", IS_EQUAL},   {"ne", "ne", "neu", IS_UNEQUAL},
                     {"lt", "lo", "ltu", IS_LESS},    {"le", "ls", "leu", IS_LESS | IS_EQUAL},
                     {"gt", "hi", "gtu", IS_GREATER}, {"ge", "hs", "geu", IS_GREATER | IS_EQUAL}};
    for (size_t i = 0; i < COUNT_OF(RELATIONS); i++) {
        if (has_modifier(form, RELATIONS[i].ordered) ||
            has_modifier(form, RELATIONS[i].unsigned_name))
            return RELATIONS[i].relation;
        if (has_modifier(form, RELATIONS[i].unordered))
            return RELATIONS[i].relation | IS_UNORDERED;
    }
    return has_modifier(form, "num") ? ANY_ORDER : has_modifier(form, "nan") ? IS_UNORDERED : 0;
}

Form decode_form(const char *text)
{
    Opcode opcode = find_opcode(text);
    Form form = {.text = text,
                 .hash = hash_string(text),
                 .opcode = opcode,
                 .class = OPCODES[opcode].class,
                 .first_operand = OPCODES[opcode].first_operand,
                 .lanes = 1};
    for (const char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.'))
        apply_modifier(&form, dot + 1);
    form.has_effect = OPCODES[opcode].has_effect || form.modifiers & (MOD_ORDERED | MOD_CC);
    if (opcode == OP_SETP || opcode == OP_SET)
        form.relation = (uint8_t)relation_of(&form);
    return form;
}

bool spells_modifier(const Form *form, const char *modifier)
{
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.'))
        if (starts_with_word(dot + 1, modifier))
            return true;
    return false;
}

bool is_access_qualifier(const char *modifier, size_t length)
{
    static const char *const PLAIN[] = {"global", "shared", "shared::cta",
                                        "local",  "const",  "weak"};
    for (size_t i = 0; i < COUNT_OF(PLAIN); i++)
        if (length == strlen(PLAIN[i]) && strncmp(modifier, PLAIN[i], length) == 0)
            return false;
    return length && !(strchr("vbsuf", modifier[0]) && modifier[1] >= '0' && modifier[1] <= '9');
}

bool holds_pairs(const Form *form)
{
    for (const char *x = strchr(form->text + 1, 'x'); x; x = strchr(x + 1, 'x'))
        if (x[-1] >= '0' && x[-1] <= '9' && (x[1] == '2' || x[1] == '4'))
            return true;
    return false;
}

int64_t declared_alignment(const Form *form)
{
    const char *alignment = strstr(form->text, ".align");
    return alignment ? strtoll(alignment + strlen(".align"), NULL, 0) : 0;
}

bool is_matrix_product(const Form *form)
{
    return form->opcode == OP_MMA ||
           (form->class == CLASS_MATRIX &&
            (has_modifier(form, "mma") || has_modifier(form, "mma_async")));
}

const char *opcode_name(Arena *arena, const Form *form)
{
    return arena_copy(arena, form->text, strcspn(form->text, "."));
}

const char *opcode_spelling(Opcode opcode)
{
    return OPCODES[opcode].spelling;
}

const char *class_name(OpcodeClass class)
{
    static const char *const NAMES[CLASS_COUNT] = {
        "arithmetic", "special-function", "logic",   "compare", "move", "convert", "memory",
        "atomic",     "texture",          "control", "sync",    "warp", "matrix",  "unknown",
    };
    return NAMES[class];
}

/* What a mnemonic such as "ld.global.nc.v4.f32" means. Each distinct one is decoded once. */
#ifndef PARSER_FORM_H
#define PARSER_FORM_H

#include "support/array.h"

#include <stdbool.h>

typedef enum {
#define OPCODE(id, spelling, class, first, effect) OP_##id,
#include "parser/opcodes.def"
#undef OPCODE
    OP_UNKNOWN, /* counted, reported, and assumed to have side effects */
} Opcode;

typedef enum {
    CLASS_ARITHMETIC,
    CLASS_SPECIAL_FUNCTION,
    CLASS_LOGIC,
    CLASS_COMPARE,
    CLASS_MOVE,
    CLASS_CONVERT,
    CLASS_MEMORY,
    CLASS_ATOMIC,
    CLASS_TEXTURE,
    CLASS_CONTROL,
    CLASS_SYNC,
    CLASS_WARP,
    CLASS_MATRIX,
    CLASS_UNKNOWN,
    CLASS_COUNT
} OpcodeClass;

typedef enum { FIRST_WRITTEN, FIRST_READ, FIRST_BOTH } FirstOperand;

typedef enum { KIND_NONE, KIND_BITS, KIND_SIGNED, KIND_UNSIGNED, KIND_FLOAT, KIND_PRED } TypeKind;

typedef struct {
    uint8_t kind; /* TypeKind */
    uint8_t bits;
} Type;

typedef enum {
    SPACE_GENERIC,
    SPACE_REG,
    SPACE_PARAM,
    SPACE_LOCAL,
    SPACE_SHARED,
    SPACE_CONST,
    SPACE_GLOBAL,
    SPACE_TEX,
    SPACE_COUNT
} Space;

enum {
    MOD_FTZ = 1 << 0,
    MOD_APPROX = 1 << 1,
    MOD_FULL = 1 << 2,
    MOD_ROUNDED = 1 << 3, /* .rn, .rz, .rm or .rp */
    MOD_HI = 1 << 4,
    MOD_CC = 1 << 5,
    MOD_NC = 1 << 6,
    MOD_CAS = 1 << 7,
    MOD_ORDERED = 1 << 8, /* .volatile, .relaxed, .acquire or .mmio */
    MOD_EXTERN = 1 << 9,
    MOD_EXPORTED = 1 << 10, /* .visible, .weak or .common */
    MOD_WIDE = 1 << 11,
};

/* The orders of two operands in which a comparison holds. */
typedef unsigned Relation;
enum {
    IS_LESS = 1 << 0,
    IS_EQUAL = 1 << 1,
    IS_GREATER = 1 << 2,
    IS_UNORDERED = 1 << 3,
    IS_UNEQUAL = IS_LESS | IS_GREATER,
    ANY_ORDER = IS_LESS | IS_EQUAL | IS_GREATER,
};

/* The qualifiers of a declaration, such as ".global .align 4 .b8", decode the same way. */
typedef struct {
    const char *text;
    uint64_t hash; /* of the text */
    Opcode opcode;
    OpcodeClass class;
    FirstOperand first_operand;
    bool has_effect; /* beyond writing its destination */
    uint32_t modifiers;
    uint64_t marks; /* the modifier_mark of each of them, flagged or not */
    Space space;
    Type type;        /* the first one named: for cvt, that of the result */
    Type source_type; /* the last one named */
    uint8_t lanes;    /* 1, or N for .vN */
    uint8_t relation; /* the Relation that a `setp` or `set` asks for; otherwise 0 */
} Form;

/* `text` must outlive the Form. */
Form decode_form(const char *text);

/* One bit, by the first two characters. Most questions for a modifier end there. */
static inline uint64_t modifier_mark(const char *modifier)
{
    unsigned first = (unsigned char)modifier[0], second = first ? (unsigned char)modifier[1] : 0;
    return UINT64_C(1) << (first * 7 +
                           (second >= '0' && second != ':' && second != '[' ? second : 0)) %
                              64;
}

bool spells_modifier(const Form *form, const char *modifier);

/* For modifiers without a MOD_ flag: has_modifier(form, "async"). */
static inline bool has_modifier(const Form *form, const char *modifier)
{
    return form->marks & modifier_mark(modifier) && spells_modifier(form, modifier);
}

/* Whether a modifier of a load or store says more than its space, width and type: `nc`, `volatile`.
 */
bool is_access_qualifier(const char *modifier, size_t length);

/* Whether it has a type such as .f16x2 or .e4m3x2, of which a register holds several numbers. */
bool holds_pairs(const Form *form);

/* The N of a declaration's `.align N`, or 0. */
int64_t declared_alignment(const Form *form);

/* A product on the tensor cores: mma, and the like among wmma, wgmma and tcgen05. */
bool is_matrix_product(const Form *form);

/* "ld" for "ld.global.f32", also for unknown opcodes. */
const char *opcode_name(Arena *arena, const Form *form);
const char *opcode_spelling(Opcode opcode); /* "(unknown)" for OP_UNKNOWN */
const char *class_name(OpcodeClass class);

static inline bool is_equality(Relation relation)
{
    return relation == IS_EQUAL || relation == IS_UNEQUAL;
}

static inline bool is_float(Type type, unsigned bits)
{
    return type.kind == KIND_FLOAT && type.bits == bits;
}

static inline bool is_integer(Type type)
{
    return type.kind == KIND_BITS || type.kind == KIND_SIGNED || type.kind == KIND_UNSIGNED;
}

static inline bool is_approximate_single(const Form *form)
{
    return is_float(form->type, 32) && form->modifiers & (MOD_APPROX | MOD_FULL);
}

/* ptxas expands these into calls to subroutines of its own, and then keeps the calls. */
static inline bool may_become_call(const Form *form)
{
    return !is_approximate_single(form) &&
           (form->opcode == OP_DIV || form->opcode == OP_REM || form->opcode == OP_RCP ||
            form->opcode == OP_SQRT || form->opcode == OP_RSQRT);
}

#endif

/* What an SSA value is, in one normal form. Values are interned in a table, which both sides of a
 * comparison may share, so that two pointers to one Value mean the same bits. The constructors
 * apply the rewrite rules: algebra.h has those for integers, and logic.h those for tests. */
#ifndef ANALYZE_VALUES_VALUE_H
#define ANALYZE_VALUES_VALUE_H

#include "parser/form.h"
#include "support/array.h"
#include "support/map.h"

typedef enum {
    VALUE_CONSTANT,   /* `number`, sign-extended; the bits of a float */
    VALUE_SYMBOL,     /* `operation` is a SymbolKind, and `number` tells it from its like */
    VALUE_POLYNOMIAL, /* `number` plus terms, modulo 2^bits; operands: monomial, factor, ... */
    VALUE_PRODUCT,    /* a monomial of several factors */
    VALUE_EXTEND,     /* `source` says whether with the sign */
    VALUE_TRUNCATE,
    VALUE_DIVIDE, /* of integers; `source` says whether they are signed */
    VALUE_REMAINDER,
    VALUE_COMPARE, /* `operation` is a Relation, and `source` the type of the operands */
    VALUE_ALL,
    VALUE_ANY,
    VALUE_NOT, /* of a test that is none of those three */
    VALUE_SELECT,
    VALUE_CONVERT,   /* from one float type to another, whose C name is `name` */
    VALUE_ROUTINE,   /* `operation` is a Routine, and `number` says which of its results */
    VALUE_OPERATION, /* `operation` is an Opcode, and `number` a hash of its modifiers */
    VALUE_TERM,      /* an uninterpreted function, for proofs; see results/terms.h */
    /* Each of the rest is made once, and equals only itself. `number` is for its maker's use. */
    VALUE_ITERATION, /* how many iterations a loop has behind it; `operation` is the loop's depth */
    VALUE_CARRIED, /* a phi in a loop's header that is no induction variable; operand: its start */
    VALUE_LOAD,    /* operand: the address. Its place among the accesses is the state of memory */
    VALUE_RESULT,  /* of an atomic, a shuffle, a call and the like; operands: those it was given */
    VALUE_OPAQUE,  /* nothing is known of it */
} ValueKind;

typedef enum {
    SYMBOL_SPECIAL,   /* a special register, or a name that nothing declares */
    SYMBOL_PARAMETER, /* what a parameter holds: `number` is made by parameter_field */
    SYMBOL_VARIABLE,  /* the address of a variable in `space` */
    SYMBOL_FUNCTION,
    SYMBOL_UNDEFINED, /* a register that nothing has written */
    SYMBOL_COUNTER,   /* the counter of a loop, as its source has it; `number` is the depth */
} SymbolKind;

/* How a float operation rounds. It is no part of a value's shape. */
enum {
    ROUNDING_FTZ = 1 << 0,
    ROUNDING_APPROXIMATE = 1 << 1,
    ROUNDING_FULL = 1 << 2,
    ROUNDING_UNFUSABLE = 1 << 3, /* .rn on a sum or product */
    ROUNDING_FUSED = 1 << 4,     /* the sum of an fma */
};

typedef struct Value Value;
struct Value {
    uint8_t kind; /* ValueKind */
    uint8_t rounding, space;
    uint8_t zeros; /* so many of its lowest bits are 0 */
    Type type, source;
    uint16_t operation, count;
    uint32_t id;     /* counts up in its table */
    uint32_t height; /* of its tree */
    uint32_t born;   /* the latest birth of a load, phi or the like in it; 0 if it has none */
    int64_t number;
    uint64_t highest; /* it is no more than this, taken as unsigned */
    /* Equal for values that two builds are likely to mean alike. It is blind to widths, signs and
     * rounding, and to which loop or load is meant, so it guides a search and proves nothing. */
    uint64_t shape;
    uint64_t leaves; /* a bit for each symbol in it, by hash; 0 if it is made of constants alone */
    const char *name;
    const Value *negation; /* of a test, once it was asked for */
    const Value *const *operands;
};

enum { RECENT_CONSTANTS = 64 };

/* Start one with `ValueTable table = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    ARRAY(const Value *) values; /* by id */
    Map by_hash;
    const Value *recent_constants[RECENT_CONSTANTS]; /* each term of a sum asks for its factor */
    uint32_t rewrite_depth;                          /* of the rules that go down a tree */
    bool is_finding_divisions;
} ValueTable;

typedef ARRAY(const Value *) Values;

/* The value with the kind, types, operation, number and operands of `pattern`. No rule is applied.
 */
const Value *intern(ValueTable *table, Value pattern);

const Value *constant(ValueTable *table, unsigned bits, int64_t number);
const Value *symbol(ValueTable *table, SymbolKind kind, unsigned bits, int64_t number,
                    const char *name);

/* An operation that has no rules. The type says whether it is signed, where that matters. */
const Value *operation(ValueTable *table, Opcode opcode, Type type, const Value *first,
                       const Value *second);

/* The order of operands that commute: by shape, with constants last. */
int compare_values(const Value *a, const Value *b);
void sort_values(const Value **values, uint32_t count);

/* Whether the first two operands of a value may change places. */
bool commutes(const Value *value);

/* `old` with other operands, and with the rules applied to them. */
const Value *rebuild(ValueTable *table, const Value *old, const Value *const *operands);

/* A value with each part replaced for which `replace` does not return NULL. NULL if it is large. */
typedef const Value *Replacer(ValueTable *table, const Value *part, void *context);
const Value *substitute(ValueTable *table, const Value *value, Replacer *replace, void *context);

/* A copy that outlives the table, of the top of a value. The rest is VALUE_OPAQUE. NULL for NULL.
 */
const Value *copy_value(Arena *arena, const Value *value);

/* A constant that is taken as a float of its width. */
double float_of(const Value *constant);

/* Whether so many bits are more likely a float than an integer. */
bool is_likely_float(uint64_t number, unsigned bits);

static inline uint64_t mask_of(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline int64_t sign_extended(uint64_t number, unsigned bits)
{
    uint64_t sign = bits && bits < 64 ? UINT64_C(1) << (bits - 1) : 0;
    return (int64_t)(((number & mask_of(bits)) ^ sign) - sign);
}

static inline bool is_constant(const Value *value)
{
    return value->kind == VALUE_CONSTANT;
}

static inline bool equals_number(const Value *value, int64_t number)
{
    return is_constant(value) && value->number == number;
}

static inline uint64_t unsigned_number(const Value *constant)
{
    return (uint64_t)constant->number & mask_of(constant->type.bits);
}

static inline bool is_operation(const Value *value, Opcode opcode)
{
    return value->kind == VALUE_OPERATION && value->operation == opcode;
}

static inline bool is_symbol(const Value *value, SymbolKind kind)
{
    return value->kind == VALUE_SYMBOL && value->operation == kind;
}

static inline bool is_non_negative(const Value *value)
{
    return value->highest <= mask_of(value->type.bits) >> 1;
}

enum { LOOP_LEAVES = 3, THREAD_LEAF = 2 << LOOP_LEAVES };

static inline bool depends_on_thread(const Value *value)
{
    return value && value->leaves & THREAD_LEAF;
}

static inline bool is_made_of_iterations(const Value *value)
{
    return value->leaves && !(value->leaves & ~(mask_of(LOOP_LEAVES) << 1));
}

/* One of the results of a VALUE_RESULT. */
static inline bool is_result_part(const Value *value)
{
    return is_operation(value, OP_UNKNOWN);
}

/* What only changes a value's width or precision. */
static inline bool is_cast(const Value *value)
{
    return value->kind == VALUE_EXTEND || value->kind == VALUE_TRUNCATE ||
           value->kind == VALUE_CONVERT;
}

static inline const Value *without_casts(const Value *value)
{
    while (is_cast(value))
        value = value->operands[0];
    return value;
}

/* A parameter that only the old side of a comparison has is marked with this. */
enum { OLD_PARAMETER = 1 << 24 };

static inline int64_t parameter_field(uint32_t position, int64_t offset)
{
    return (int64_t)position << 32 | (uint32_t)offset;
}

static inline uint32_t parameter_position(const Value *parameter)
{
    return (uint32_t)(parameter->number >> 32);
}

#endif

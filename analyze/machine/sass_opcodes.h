/* What is known of an opcode of machine code. NVIDIA lists their names and no more, so this is
 * little. */
#ifndef ANALYZE_MACHINE_SASS_OPCODES_H
#define ANALYZE_MACHINE_SASS_OPCODES_H

#include "support/text.h"

typedef enum {
    SASS_FLOAT,
    SASS_DOUBLE,
    SASS_HALF,
    SASS_INTEGER,
    SASS_SPECIAL_FUNCTION,
    SASS_CONVERT,
    SASS_MOVE,
    SASS_PREDICATE,
    SASS_UNIFORM,
    SASS_TENSOR,
    SASS_GLOBAL_MEMORY,
    SASS_SHARED_MEMORY,
    SASS_LOCAL_MEMORY,
    SASS_CONSTANT_MEMORY,
    SASS_ATOMIC,
    SASS_TEXTURE,
    SASS_WARP,
    SASS_SYNC,
    SASS_CONTROL,
    SASS_UNKNOWN,
} SassClass;

enum {
    WRITES_NOTHING = 1 << 0,
    WRITES_ONLY_PREDICATES = 1 << 1,
    HAS_TARGET = 1 << 2, /* its last number is an address of code */
    ENDS_BLOCK = 1 << 3,
    IS_SASS_CALL = 1 << 4,
    PINS_REGISTERS = 1 << 5, /* it uses some that it does not name, so none may be renamed */
};

typedef struct {
    const char *opcode; /* "LDG" for "LDG.E.128" */
    SassClass class;
    unsigned traits;
    uint8_t width; /* in registers, of each operand that holds data; at most that if unsure */
    uint8_t bytes; /* of an access to memory; else 0 */
    bool is_wide;  /* its result and its addend are pairs */
    bool has_wide_address;
} SassMnemonic;

SassMnemonic decode_mnemonic(Arena *arena, const char *text);

/* "global-memory" */
const char *sass_class_name(SassClass class);

#endif

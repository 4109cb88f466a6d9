/* One function's machine code without its noise: padding is gone, addresses of code are places in
 * the function, and each instruction's registers stand apart from the rest of it. */
#ifndef ANALYZE_MACHINE_SASS_CODE_H
#define ANALYZE_MACHINE_SASS_CODE_H

#include "analyze/machine/sass_opcodes.h"
#include "parser/sass.h"
#include "support/map.h"

/* R, UR, P, UP and B are numbered in one row. */
enum {
    REGISTERS_OF_FILE = 256,
    REGISTER_FILES = 5,
    SASS_REGISTERS = REGISTER_FILES * REGISTERS_OF_FILE
};

typedef struct {
    uint16_t number;
    uint8_t width; /* it names the first of so many */
    bool is_written;
} SassRegister;

/* What orders two instructions, besides registers. */
typedef enum { STATE_GLOBAL, STATE_SHARED, STATE_LOCAL, STATE_CARRY, STATE_COUNT } HiddenState;

typedef struct {
    const SassInstruction *listed;
    const SassMnemonic *mnemonic;
    uint64_t shape;      /* a hash of all but its registers and its target */
    uint64_t bare_shape; /* and without what only the schedule decides: `.reuse`, and the unit of a
                            move */
    Range registers;
    uint32_t target;       /* the step that it jumps, calls or returns to; or NONE */
    uint32_t target_piece; /* that says so, counted in the listing */
    bool is_target;
    uint8_t reads, writes; /* a bit for each HiddenState */
} SassStep;

/* The mnemonics of one listing, each decoded once. */
typedef struct {
    Arena *arena;
    const SassListing *listing;
    const SassMnemonic **by_name;
} SassDecoder;

typedef struct {
    const SassListing *listing;
    const SassFunction *function;
    ARRAY(SassStep) steps;
    ARRAY(SassRegister) registers;
    Map step_of_label;   /* by Name */
    bool is_excerpt;     /* it starts in the middle, where registers hold something already */
    bool pins_registers; /* code elsewhere, or an opcode, relies on their numbers */
} SassCode;

SassDecoder open_decoder(Arena *arena, const SassListing *listing);
SassCode decode_function(Arena *arena, SassDecoder *decoder, const SassFunction *function);

/* "@P0 BRA 0x410", or with `labels`, which is by step, "@P0 BRA .L3". */
const char *step_text(Arena *arena, const SassCode *code, const SassStep *step,
                      const uint32_t *labels);

/* The function that a call names, or NULL. */
const char *sass_callee(Arena *arena, const SassCode *code, const SassStep *step);

/* A hash of a line of data, without the numbers of labels and the hashes of paths. */
uint64_t data_hash(Arena *scratch, const char *line);

/* A hash of the function's own constants. With `follows_labels`, where its tables of jumps lead
 * counts. */
uint64_t constants_hash(Arena *scratch, const SassCode *code, bool follows_labels);

#endif

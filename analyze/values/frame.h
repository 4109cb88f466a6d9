/* The values of one function's definitions, each worked out when it is first asked for. By itself
 * a frame knows nothing of memory or of which way control came, so loads, results of effects and
 * most phis are opaque. A trace (trace/) fills those in as it goes. */
#ifndef ANALYZE_VALUES_FRAME_H
#define ANALYZE_VALUES_FRAME_H

#include "analyze/graph/operands.h"
#include "analyze/values/value.h"

typedef struct Frame Frame;

/* What a trace decides for its frames. */
typedef struct {
    /* The value of a definition, or NULL to leave it to the frame. */
    const Value *(*define)(Frame *frame, uint32_t definition);
    const Value *(*name)(Frame *frame, const Operand *variable_or_function);
    /* What a parameter of the function holds at an offset. */
    const Value *(*parameter)(Frame *frame, uint32_t position, int64_t offset, unsigned bits);
} FrameHooks;

struct Frame {
    ValueTable *table;
    const Graph *graph;
    const Value **values;     /* by definition; NULL until known */
    const Value **iterations; /* by loop; likewise */
    Map origins;              /* by the id of a value; kept only without hooks */
    const FrameHooks *hooks;  /* may be NULL */
    const uint32_t *clock;    /* gives the births; if NULL, the order of the blocks does */
    uint32_t depth;           /* of the recursion */
};

Frame open_frame(ValueTable *table, const Graph *graph);

/* The frame that a graph keeps for all who ask, with a table of its own. */
Frame *frame_of(const Graph *graph);

const Value *definition_value(Frame *frame, uint32_t definition);

/* The first definition that was found to have a value, and so no copy of another. NONE for a
 * constant or a polynomial, and for a part that only the rules have made. */
uint32_t first_definition(const Frame *frame, const Value *value);

/* Its instruction. NULL if there is none, as for a phi. */
const Statement *maker_of(const Frame *frame, const Value *value);

/* What a register holds where no definition may reach it, and `definition` is NONE. */
const Value *register_value(Frame *frame, uint32_t reg, uint32_t definition);

/* Which of its instruction's results a definition is. A `_` counts as one. */
uint32_t result_index(const Graph *graph, uint32_t definition);

/* What an operand that is no group holds, with its offset, in the width of a type. With a zeroed
 * type, in its own. */
const Value *operand_value(Frame *frame, const Operand *operand, Type type);

/* What a bracketed operand points to. */
const Value *address_value(Frame *frame, const Operand *address);

/* The test under which an instruction runs. */
const Value *guard_value(Frame *frame, const Statement *instruction);

/* What an instruction reads, groups flattened and without the guard. */
Values input_values(Frame *frame, const Statement *instruction);

/* The `index`th result of an instruction that has no effect and reads no memory, guard aside.
 * NULL if it is malformed. */
const Value *evaluate(Frame *frame, const Statement *instruction, uint32_t index, unsigned bits);

/* The same where the inputs are at hand. It may change their order. */
const Value *evaluate_on(ValueTable *table, const Form *form, Values inputs, uint32_t index,
                         unsigned bits);

/* Whether `evaluate` takes it. */
bool is_computation(const Module *module, const Statement *instruction);

/* Gives a definition what its instruction makes: in the register's width, and under the guard. */
const Value *assign(Frame *frame, uint32_t definition, const Value *made);

const Value *opaque_value(Frame *frame, uint32_t block, unsigned bits);
unsigned register_bits(const Module *module, uint32_t reg);

/* "%tid.x" and its like. The name must outlive the table. */
const Value *special_value(ValueTable *table, const char *name);

/* The address of a variable. All extern shared arrays start at one address, whatever `key` is. */
const Value *variable_value(ValueTable *table, const Form *declaration, uint64_t key,
                            const char *name);

static inline uint32_t birth_in(const Frame *frame, uint32_t block)
{
    return frame->clock ? *frame->clock : frame->graph->blocks.items[block].order + 1;
}

#endif

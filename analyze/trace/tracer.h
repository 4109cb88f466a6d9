/* What the parts of a trace share. Private to this folder. */
#ifndef ANALYZE_TRACE_TRACER_H
#define ANALYZE_TRACE_TRACER_H

#include "analyze/canon/fold.h"
#include "analyze/trace/splits.h"
#include "analyze/trace/trace.h"

/* A piece of an argument or of a result. */
typedef struct {
    uint32_t variable;
    int64_t offset;
    const Value *value;
} Piece;

typedef ARRAY(Piece) Pieces;

/* An event or a float operation. */
typedef struct {
    uint64_t kind;
    uint64_t place; /* its kind, and its place in the source where that is known */
} WorkItem;

typedef struct {
    ValueTable *table;
    Arena *arena;
    const Analysis *analysis;
    const Module *module;
    const TracePlan *plan;
    Trace trace;
    int64_t budget;
    uint32_t clock;
    uint32_t loop; /* the traced loop at hand, or NONE */
    ARRAY(WorkItem) work;
    Map variables; /* to the id of their value */
    Map namesakes; /* how many variables have a key */
} Tracer;

/* One call of one function. */
typedef struct Activation Activation;
struct Activation {
    Frame frame; /* first, so that a hook can find the rest */
    Tracer *tracer;
    const Activation *caller;
    uint32_t function, depth;
    Splits splits;
    Folds folds;
    Lists members;               /* by loop, and last for the function: blocks, and inner headers */
    Lists definitions;           /* by block */
    uint32_t *exits, *ways_back; /* by loop: how many edges */
    const Value **reach;         /* by block */
    const Value **leaving; /* by loop: the reach of the way out of its test, once it is over */
    uint32_t *tests;       /* by loop: the test that is taken to stay, or NONE */
    Map switch_edges;      /* from a pair of blocks to the id of a test */
    Pieces arguments;      /* by the position of the parameter */
    Pieces passed, returned, results;
    Values printed;           /* what waits in the buffer of a printf */
    const Value *call_result; /* of the latest call that was not followed */
    const Value *carry;
    Indices asynchronous; /* the definitions of registers that a wait completes */
};

/* Returns the activation, which has the callee's results. */
Activation *trace_call(Tracer *t, const Activation *caller, uint32_t function, Pieces arguments,
                       const Value *reach);

void trace_instruction(Activation *a, uint32_t statement, const Value *reach);

/* Returns its index. */
uint32_t add_event(Activation *a, Event event);

/* Reads the course, entry and copies of a loop that has just been gone through. */
void describe_loop(Activation *a, uint32_t loop, TracedLoop *traced, uint32_t first_work);

/* The hooks of a frame. */
const Value *define_routine(Frame *frame, uint32_t definition);
const Value *name_variable(Frame *frame, const Operand *operand);
const Value *read_parameter(Frame *frame, uint32_t position, int64_t offset, unsigned bits);

/* A power ends in `x == 1 ? 1 : result`, and compilers fold what the caller does next into both
 * arms. For such a choice, the arm that has the result; otherwise the value itself. */
const Value *past_power_of_one(const Value *value);

/* ---- passing.c ---- */

/* What was last stored at that place of a `.param` variable, or NULL. */
const Value *find_piece(ValueTable *table, const Pieces *pieces, uint32_t variable, int64_t offset,
                        unsigned bits);

/* A field of a parameter whose address was taken; NULL for any other address. */
const Value *parameter_at(Activation *a, const Value *address, unsigned bits);

/* An assert's arguments only say where it stands. Those of printf wait in a buffer. False if the
 * call was followed. */
bool read_call(Activation *a, Event *call);

#endif

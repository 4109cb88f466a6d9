/* One function as its source would have it: all that it does to the world, each with the values
 * that it takes and the test under which it runs. A loop is gone through for one iteration of the
 * source's loop, however the compiler has unrolled it, and calls can be followed. */
#ifndef ANALYZE_TRACE_TRACE_H
#define ANALYZE_TRACE_TRACE_H

#include "analyze/facts/analysis.h"
#include "analyze/values/alias.h"
#include "analyze/values/induction.h"

typedef enum {
    EVENT_BARRIER, /* fences and waits too */
    EVENT_ATOMIC,
    EVENT_WARP,
    EVENT_TENSOR,
    EVENT_CALL,     /* traps and the like too */
    EVENT_TRANSFER, /* asynchronous copies, textures, and all else that touches memory */
    EVENT_STORE,
    EVENT_RETURN,  /* a result of the function, or a last value of a fragment */
    EVENT_UNKNOWN, /* an opcode that ptxdiff does not know */
    EVENT_LOAD,
    EVENT_ROUTINE,  /* only its use; its result is a VALUE_ROUTINE */
    EVENT_FOLLOWED, /* a call whose callee's events come next */
    EVENT_MERGED,   /* a store that a later one to its address, in the other arm, has taken in */
} EventSort;

/* Each element of a vector access is an event. */
typedef struct {
    EventSort sort;
    uint32_t statement; /* it may be in a callee */
    uint32_t loop;      /* the innermost traced loop, or NONE */
    uint32_t element;
    uint32_t callee_sorts; /* of a call: a bit for each sort of event that its callee holds */
    const Form *form;
    const char *callee; /* or routine */
    uint64_t key;       /* what it does, blind to the width of vectors and to cache hints */
    MemorySpan span;
    Values inputs;      /* but for the address */
    const Value *reach; /* the test under which it runs */
    const Value *guard; /* the same within its loop */
} Event;

typedef struct {
    const Loop *loop;
    uint32_t parent, depth;
    uint32_t statement; /* its test, or else the start of its header */
    Range events;
    const Value *iteration;
    const Value *reach;
    const Value *guard;      /* under which it is entered within its parent, but for: */
    const Value *entry_test; /* whether it has a first iteration; NULL if that is not asked */
    const Value *stays;      /* its test, if it does not count; otherwise NULL */
    const Value *breaks;     /* under which it is left elsewhere */
    Course course;           /* as near to the source's as can be told */
    const Value *counter;    /* where it has no course: what its source tests, or NULL */
    bool tests_old_value;    /* and the compiler tests what that was before its last step */
    bool has_stated_start;   /* if not, the course starts at 0 for want of better */
    bool is_split;           /* the compiler made copies and a remainder of it */
    bool is_simple;          /* it can be unrolled: it has one way back and one way out */
    bool forbids_unrolling;
    uint32_t factor;       /* iterations of the PTX in one traced iteration */
    uint32_t copies;       /* of the source's body in one traced iteration */
    uint32_t split_copies; /* of that body in the main loop, if it is split; else 0 */
    uint32_t work;         /* its events and float operations */
    uint64_t kinds;        /* a bit for each kind of those */
} TracedLoop;

/* What a VALUE_CARRIED's number stands for. */
typedef struct {
    uint32_t loop;
    const Value *phi, *next;
    bool is_counter; /* in a loop without a course: an integer that depends on no other work */
} Carried;

/* What became of each statement of the function. */
enum { NOT_TRACED, WAS_TRACED, WAS_COPY /* of a loop's body, which was traced elsewhere */ };

typedef struct {
    ARRAY(Event) events;     /* the `number` of a VALUE_LOAD or VALUE_RESULT is an index here */
    ARRAY(TracedLoop) loops; /* likewise for a VALUE_ITERATION */
    ARRAY(Carried) carried;
    Map origins;           /* from the id of a value to the first statement that made it */
    const Value **results; /* by statement of the function: its first, or NULL */
    uint8_t *fates;        /* likewise */
    uint32_t work;
    bool is_complete; /* false for a tangle of jumps, or once it grew too long */
} Trace;

/* A loop can be gone through several times for one traced iteration, or to its end. */
enum { UNROLL_FULLY = NONE - 1, MOST_UNROLLED = 256 };

typedef struct {
    const uint32_t *parameters;     /* by parameter: the position by which its value is known */
    const uint64_t *variable_keys;  /* by variable: equal on both sides for one thing, or 0 */
    const uint64_t *function_keys;  /* likewise */
    const uint32_t *sorts_held;     /* by function; see Event.callee_sorts */
    uint32_t sorts_behind_pointers; /* those of all functions that a pointer could lead to */
    Map kept_calls;                 /* the keys of functions that are not followed */
    Map unrolling;                  /* by the address of a Loop */
    const Function *known_as;       /* whose parameters those positions are, and give the names */
    bool keeps_copies;              /* split loops are taken as they stand */
} TracePlan;

/* The graphs of all that the function calls must have been built. */
Trace trace_function(ValueTable *table, const Analysis *analysis, uint32_t function,
                     const TracePlan *plan);

/* EVENT_MERGED for an instruction that is no event. */
EventSort sort_of(const Form *form);

/* How often a loop runs, if constants decide that; otherwise 0. */
uint32_t known_trips(ValueTable *table, const Trace *trace, const TracedLoop *loop);

/* The float constants inside the routine that a statement belongs to. */
Values routine_constants(ValueTable *table, const Analysis *analysis, uint32_t statement);

/* Equal for the copies that a compiler makes of one piece of source; 0 without line info. */
uint64_t source_position(const Module *module, uint32_t statement);

/* What a register of an asynchronous instruction holds once that was waited for. */
static inline bool is_awaited(const Value *value)
{
    return is_operation(value, OP_WGMMA);
}

static inline bool is_write(const Event *event)
{
    return event->sort == EVENT_STORE || event->sort == EVENT_ATOMIC;
}

static inline bool synchronises(EventSort sort)
{
    return sort <= EVENT_WARP;
}

#endif

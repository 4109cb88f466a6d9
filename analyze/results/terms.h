/* The terms of a proof. Integers are the values of values/, whose rules are exact. All else is an
 * uninterpreted function of what it depends on, so two pointers to one term mean the same bits. */
#ifndef ANALYZE_RESULTS_TERMS_H
#define ANALYZE_RESULTS_TERMS_H

#include "analyze/values/algebra.h"
#include "support/names.h"

typedef enum {
    TERM_INSTRUCTION, /* `number` is a mnemonic; operands: its inputs */
    TERM_NEGATION,    /* of a float */
    TERM_FUSABLE,     /* a product that ptxas may fuse into a sum; `number` says how they stand */
    TERM_PACK,        /* two halves, the low one first */
    TERM_PART,        /* the `number`th result of an instruction that has several */
    TERM_WINDOW,      /* where the space `number` starts among generic addresses */
    TERM_LOAD,        /* operands: address, history */
    TERM_STORE,       /* operands: address, value, guard */
    TERM_EFFECT,      /* operands: instruction, guard, history */
    TERM_LIST,
    TERM_ROUTINE, /* a function of real numbers */
    /* These three are bound by the loop of depth `number`: */
    TERM_ITERATION,
    TERM_CARRIED,
    TERM_EARLIER, /* the effects of its earlier iterations */
    TERM_LOOP,    /* all that a loop carries, tests and does */
    TERM_FINAL,   /* operands: a loop, and a term that it binds, taken in its last iteration */
} TermKind;

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_SIZE,
    OBSTACLE_GLANCE, /* they are long, and differ from the start */
    OBSTACLE_INDIRECT_CALL,
    OBSTACLE_RECURSION,
    OBSTACLE_CLOCK,
    OBSTACLE_CONSTRUCT, /* PTX that is not modelled */
    OBSTACLE_LAUNCH,
    OBSTACLE_PROBLEM, /* a proof would hold only where it does not strike */
    OBSTACLE_NEW,
    OBSTACLE_GONE,
    OBSTACLE_COUNT
} Obstacle;

typedef struct {
    Arena *arena;
    ValueTable table;
    const Value *always, *never;
    Names spellings; /* of the mnemonics */
    ARRAY(Form) mnemonics;
    Map choices, cofactors;  /* what decisions.c has worked out */
    Map definitions;         /* by the id of a comparison: that of its decision */
    Map earlier_comparisons; /* by subject the latest, and by each the one before */
    uint32_t depth;          /* of whatever recurses over terms */
    int64_t steps_left;
    Obstacle obstacle; /* once there is one, terms mean nothing */
} TermTable;

void open_terms(TermTable *terms, Arena *arena, int64_t steps);

/* Both return false once there is an obstacle. */
bool give_up(TermTable *terms, Obstacle obstacle);
bool spend(TermTable *terms, int64_t steps);

/* Round a recursive call. After `enter_recursion` has returned false there is no need to leave. */
bool enter_recursion(TermTable *terms);
const Value *leave_recursion(TermTable *terms, const Value *result);

const Value *term(TermTable *terms, TermKind kind, unsigned bits, int64_t number,
                  const Value *const *operands, uint32_t count);

/* The operands and count for `term`. */
#define OPERANDS(...)                                                                              \
    (const Value *[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const Value *[]){__VA_ARGS__}))

const Value *term_list(TermTable *terms, const Values *members);

/* The number of a mnemonic, for TERM_INSTRUCTION. */
uint32_t mnemonic_number(TermTable *terms, const char *spelling);

/* So many bits of a value, from the `first` on. */
const Value *bits_of_term(TermTable *terms, const Value *value, unsigned first, unsigned bits);
const Value *packed(TermTable *terms, const Value *low, const Value *high);

static inline bool is_term(const Value *value, TermKind kind)
{
    return value->kind == VALUE_TERM && value->operation == kind;
}

/* A sum, a product or a change of width. */
static inline bool is_integer_arithmetic(const Value *value)
{
    return value->kind >= VALUE_POLYNOMIAL && value->kind <= VALUE_TRUNCATE;
}

static inline const Form *mnemonic_of(const TermTable *terms, const Value *instruction)
{
    return &terms->mnemonics.items[instruction->number];
}

/* A key for a cache. No table holds so many values that two keys could be alike. */
enum { ID_BITS = 21 };

static inline uint64_t key_of_three(const Value *a, const Value *b, const Value *c)
{
    return ((uint64_t)a->id << ID_BITS | b->id) << ID_BITS | c->id;
}

static inline const Value *term_at(const TermTable *terms, uint32_t id)
{
    return id == NONE ? NULL : terms->table.values.items[id];
}

#endif

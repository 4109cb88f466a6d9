/* One attempt at a proof. Private to this folder. The leading side is executed first, and the
 * other then takes over its terms wherever it can show that its own agree with them. */
#ifndef ANALYZE_RESULTS_PROVER_H
#define ANALYZE_RESULTS_PROVER_H

#include "analyze/results/history.h"
#include "analyze/results/itinerary.h"
#include "analyze/results/reals.h"
#include "analyze/results/results.h"
#include "analyze/results/tidying.h"
#include "analyze/values/frame.h"

/* Choices that bear on whether a proof is found, and not on whether it holds. */
typedef struct {
    int64_t longest_unrolled; /* in instructions; a loop that runs longer is summarised */
    uint32_t unit;            /* in bytes; a wider access is taken as several */
    bool trusts_read_only;    /* else `.nc` is a mere hint */
    bool imitates_splits;
    int64_t
        glance; /* if not 0, the second side stops after so many instructions, and proves nothing */
} Tactics;

/* A set of the shapes of terms, which are the same in each attempt. */
typedef struct {
    Map members;
    uint64_t sum;
} ShapeSet;

/* What an attempt came across, from which the next is chosen. It outlives the attempt. */
typedef struct {
    Arena *arena;
    bool has_unrolled, has_floats, has_failures;
    uint32_t widths[SIDES];     /* a bit for each width of access that a space has */
    ShapeSet read_only[SIDES];  /* the pointers that `ld.global.nc` reads through */
    ShapeSet remainders[SIDES]; /* the `n & 3` that loops were split by */
    ShapeSet long_loops[SIDES]; /* the tests of those that were too long to unroll */
    Premises lone;              /* the inputs that are read, and that only one side has */
    bool has_more_lone;
} ProofSurvey;

typedef struct {
    const Module *module;
    const Variable *variable;
    const char *name;
    const Value *address;
    uint32_t place;            /* among the declarations */
    bool is_taken, is_renamed; /* by the second side */
} VariableSlot;

typedef struct {
    const Value *value;
    uint32_t next; /* of the same role, or NONE */
    bool is_taken;
} TermOffer;

typedef struct {
    ARRAY(TermOffer) offers;
    Map first_offers, last_offers; /* by role */
    Map offer_of;                  /* by role and value: that of the value, or of one that agreed */
    Map verdicts;                  /* of `agree` */
    int64_t steps_left;
    uint32_t matched, unmatched; /* of the second side's values */
    const Value *odd[SIDES]; /* the one pair of values that is taken as equal, if there is one */
    uint32_t odd_statement[SIDES];
    bool is_odd_in_one_place; /* they have no line of their own, so only there */
} Agreement;

typedef struct Execution Execution;

/* What is worked out once for each function that an execution enters. NULL until then. */
typedef struct {
    Itinerary *itinerary;
    struct Breaks *breaks;
} FunctionNotes;

typedef struct {
    TermTable terms;
    Reals reals;
    const Conjecture *conjecture;
    const Premises *premises;
    Tactics tactics;
    ProofSurvey *survey;
    int leading_side;
    ARRAY(VariableSlot) slots;
    Agreement agreement;
    Map origins[SIDES];     /* by the id of a term: the statement that last made it */
    uint32_t leading_terms; /* so many were there when the leading side had run */
    Precision precision;
    uint32_t clock; /* gives each loop's placeholders a later birth */
} Prover;

struct Execution {
    Prover *prover;
    TermTable *terms;
    int side;
    const Analysis *analysis;
    const Module *module;
    const Function *root;
    const Statement *statement; /* that is being executed */
    const Value *path;          /* the decision under which it is */
    ThreadHistory history;
    ThreadHistory passing; /* of the arguments and results of calls */
    Map addresses;         /* by variable: the id of its address */
    Map positions;         /* by the id of such an address: which parameter of the root it is */
    Map stored_bases;      /* by id */
    Map arguments;         /* by id: what has entered the site of a routine */
    Map bound_terms;       /* what is_bound_by_loop has worked out */
    Map routine_tests;     /* by id: the comparisons that a site has made */
    Map identities;        /* by id: the id of what `identified` made of it */
    uint32_t *mnemonics;   /* by form, or NONE */
    Map notes_of;          /* by function: into `notes` */
    ARRAY(FunctionNotes *) notes;
    int64_t executed;
    uint32_t loop_depth, call_depth;
    uint32_t rehearsals; /* so many of the loops round it are only run to find their counters */
    bool is_in_routine;
};

/* Why a loop is summarised. */
typedef enum { LENGTH_MAY_BE_SHORT, LENGTH_LONG, LENGTH_VARIABLE } LoopLength;

/* One call of one function. */
typedef struct SymbolicCall {
    Frame frame; /* first, so that its hooks get the call */
    Execution *execution;
    const struct SymbolicCall *caller;
    const Itinerary *itinerary;
    const Value **bindings; /* by parameter and result: the caller's variable */
    const Value **reach;    /* by block: the decision under which it runs */
    const Value **taken;    /* by edge, as in the graph's successors; likewise */
    const Value *carry;     /* of the last `.cc` in the block, or NULL */
    const Site **sites;     /* by definition: that of the routine that it is part of, or NULL */
    const Value **earlier_names; /* by phi: what it was called when it had a namesake */
    Regions *written;            /* by loop: what its earlier runs were seen to write */
    LoopLength *lengths;         /* by loop */
} SymbolicCall;

static inline bool assumes(const Prover *prover, unsigned premise)
{
    return prover->premises->assumed & premise;
}

static inline bool has_shape(const ShapeSet *set, const Value *value)
{
    return map_get(&set->members, value->shape) != NONE;
}

static inline void note_shape(const Execution *e, ShapeSet sets[SIDES], const Value *value)
{
    if (!(*map_at(e->prover->survey->arena, &sets[e->side].members, value->shape, 0))++)
        sets[e->side].sum += value->shape;
}

/* ---- control.c ---- */

/* Runs the function that is compared, and returns all that can be seen of it. */
const Value *execute_root(Prover *prover, int side);

/* Leaves `path` as the decision under which the function returns. */
void execute_function(Execution *execution, const SymbolicCall *caller, uint32_t function,
                      const Value **bindings);

/* Runs a loop's body once from its header, whose phis must be set. Returns whether it goes on. */
const Value *execute_iteration(SymbolicCall *call, uint32_t loop, const Value *path);

/* Over all edges into a block from outside the loop that it heads, or over those from inside. */
const Value *arrival(const SymbolicCall *call, uint32_t block, bool is_from_inside);
const Value *phi_on_arrival(SymbolicCall *call, uint32_t phi, bool is_from_inside);

/* ---- iteration.c ---- */

void execute_loop(SymbolicCall *call, uint32_t loop);

/* ---- statements.c ---- */

void execute_statement(SymbolicCall *call, const Statement *statement);

/* What a definition holds, for code outside the routine that made it. */
const Value *settled_value(SymbolicCall *call, uint32_t definition);

/* What an operand holds on the current path. */
const Value *operand_term(SymbolicCall *call, const Operand *operand, Type type);

/* Gives the `index`th result of the current instruction its value. */
void set_result(SymbolicCall *call, uint32_t index, const Value *value);

/* ---- arithmetic.c ---- */

/* The `index`th result of the current instruction, which has no effect and reads no memory. */
const Value *compute_term(SymbolicCall *call, Values inputs, uint32_t index, unsigned bits);

/* The current instruction as a function of its inputs, of which nothing is known. */
const Value *instruction_term(Execution *execution, const Values *inputs, unsigned bits);

/* A comparison of integers on the current path. */
const Value *integer_decision(Execution *execution, Relation relation, TypeKind kind,
                              const Value *a, const Value *b);

/* ---- fusion.c ---- */

bool is_fusable_product(const TermTable *terms, const Value *value);

/* For the operand at a position of the current instruction, which is a sum that states no rounding.
 */
const Value *marked_if_fusable(const SymbolicCall *call, unsigned position, const Value *addend);

/* ---- effects.c ---- */

/* Each executes the current instruction. */
void execute_access(SymbolicCall *call);
void execute_call(SymbolicCall *call);
void execute_effect(SymbolicCall *call, Values inputs);

/* What a variable that takes an argument or a result holds, piece by piece. */
void read_passed(Execution *execution, const Value *address, uint64_t size, Values *pieces);

/* Whether control can only go on to fail from there. */
bool is_failure(const Graph *graph, uint32_t block);

/* ---- inputs.c ---- */

const Value *variable_address(SymbolicCall *call, uint32_t variable);
const Value *bounded_special(Execution *execution, const Value *special);

/* What a stretch of the compared function's parameters holds. NULL for any other stretch. */
const Value *parameter_contents(Execution *execution, const Stretch *stretch);

/* The memory that a variable's address stands for. */
Regions regions_of_variable(const Value *address);

/* ---- agreement.c ---- */

typedef enum { ROLE_ATOM, ROLE_ADDRESS, ROLE_STORED, ROLE_INPUT, ROLE_START, ROLE_NEXT } TermRole;

/* A value of the leading side that had the same role and detail, and equals this one where `known`
 * holds; or else this one. */
const Value *adopted(Execution *execution, TermRole role, uint64_t detail, const Value *value,
                     const Value *known);

/* ---- identities.c ---- */

/* Where a routine's site has computed a function of real numbers, the term of that function. */
const Value *identified(Execution *execution, const Site *site, const Value *value);

FunctionNotes *notes_on(Execution *e, uint32_t function);

#endif

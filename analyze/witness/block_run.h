/* One block on its way through a kernel. Threads that are at one place move as a group, and each
 * instruction is carried out for all of them at once. Only this folder includes this. */
#ifndef ANALYZE_WITNESS_BLOCK_RUN_H
#define ANALYZE_WITNESS_BLOCK_RUN_H

#include "analyze/witness/columns.h"
#include "analyze/witness/plan.h"
#include "analyze/witness/sample_inputs.h"

typedef enum {
    KNOWS_NOTHING,
    KNOWS_IDENTITY, /* the column has hashes, which are equal where the values are */
    KNOWS_NUMBER,   /* given the sample's inputs */
} Knowledge;

enum {
    IS_SET = 1 << 0,
    IS_ADDRESS = 1 << 1, /* of a shared, local or constant variable */
    IS_TABLE = 1 << 2,   /* the address of a global variable that the module initialises */
    FROM_BLOCK_INDEX = 1 << 3,
    FROM_DATA = 1 << 4,         /* an input of which no more is known */
    FROM_SHARED = 1 << 5,       /* such data that the kernel has stored itself */
    FROM_THREAD_INDEX = 1 << 6, /* a number that differs by thread has gone into an identity */
    FROM_BUTTERFLY = 1 << 7,    /* which may give all lanes one value, though no hash shows it */
    IS_PARAMETER = 1 << 8,      /* the address of one of the kernel's */
    IS_FREE_TEST = 1 << 9,      /* a test of data, that may go either way for any thread */
};

/* What a register holds. */
typedef struct {
    BlockColumn column;
    InputSet inputs;   /* that it depends on */
    uint8_t knowledge; /* Knowledge */
    uint16_t flags;
} Contents;

/* A shared, local or constant variable, in the middle of its own window of addresses. */
typedef struct {
    uint32_t variable;
    Space space;
    int64_t size; /* -1 if only the launch tells */
    struct Shadow *shadow;
} Allocation;

enum { WINDOW_BITS = 22, MOST_ALLOCATIONS = 500, MOST_ACCESS_BYTES = 256 };

/* One access of some threads to one allocation. */
typedef struct {
    const Step *step;
    Deed deed;
    uint32_t allocation, width;
    BlockColumn offsets;
    int64_t least, most; /* of those */
    const ThreadSet *threads;
    InputSet inputs;
    const Contents *values; /* what it writes, element by element; NULL if that is not known */
    uint32_t value_count;
    uint32_t unused;     /* a bit for each element of a load that nothing reads */
    uint32_t time;       /* when it was done; NONE while a copy is in flight */
    uint32_t commits;    /* since a copy was started */
    bool is_conditional; /* it happens only for some data */
} MemoryEvent;

/* A function as one chain of calls has reached it. */
typedef struct {
    const Program *program;
    uint32_t caller, depth;
    uint32_t call_block, call_step;
} CallContext;

typedef enum { RUNS, WAITS_FOR_WARP, WAITS_FOR_BARRIER } GroupState;

typedef struct {
    ThreadSet threads;
    uint32_t context, block, step; /* `step` is the next to carry out */
    GroupState state;
    uint32_t barrier;     /* the number of the one that it waits at */
    const Step *waits_at; /* likewise */
    Party passer;         /* a thread that went past that; its statement is NONE if none did */
} Group;

typedef struct {
    ThreadSet arrived;
    uint32_t expected; /* threads; 0 for the whole block */
} NamedBarrier;

enum { NAMED_BARRIERS = 16 };

typedef struct {
    uint32_t iterations, started; /* the time at which the last of them did */
    bool is_open;                 /* the inputs decide when it ends */
} LoopState;

/* What a run keeps for one program. */
typedef struct {
    Contents *registers;
    LoopState *loops;
} ProgramState;

/* What orders two accesses. Times count the run's memory events. */
typedef struct {
    uint32_t phase_start; /* all before it is ordered before all that follows */
    uint32_t phase, last_barrier;
    uint32_t warp_synced[MOST_WARPS], *lane_synced;
    uint32_t seen[MOST_WARPS][MOST_WARPS]; /* [w][v]: up to when warp w has waited for warp v */
    bool is_unknown;                       /* until the next barrier of the whole block */
    bool has_lockstep;                     /* before sm_70 */
    Indices in_flight;                     /* events */
    Indices carried;                       /* those that were so when the phase started */
    NamedBarrier barriers[NAMED_BARRIERS];
} Ordering;

enum { WORK_OF_STEP = 16 };

typedef enum { GOES_ON, HAS_ENDED, IS_CUT_SHORT, HAS_TRAPPED, HAS_DIVERGED } RunState;

typedef struct {
    Arena *arena;
    Plan *plan;
    const Module *module;
    Sample *sample;
    BlockShape block;
    ColumnStore store;
    int64_t half_of_work;
    RunState state;
    bool has_arrival; /* at a barrier, which may now be complete */
    ThreadSet live;
    ARRAY(Group) groups;
    ARRAY(CallContext) contexts;
    Map context_of_call;
    ARRAY(ProgramState) programs;
    /* Of the group that is running: */
    const CallContext *context;
    Contents *registers; /* from the function's first */
    const ThreadSet *threads;
    const ThreadSet *kept_threads; /* a lasting copy of those, or NULL */
    bool is_whole;                 /* no other thread is live */
    bool may_overwrite;            /* no other thread needs what this block has set before */
    bool is_conditional;
    ARRAY(Contents) slots; /* special registers, and the arguments and results of calls */
    Map slot_of_name, slot_of_argument;
    ARRAY(Allocation) allocations;
    Map allocation_of_variable;
    ARRAY(MemoryEvent) events;
    Ordering ordering;
    InputSet deciding; /* the inputs that have chosen a way so far */
    bool has_cut_loop, has_sampled_address;
    bool has_skipped_barrier, is_split_by_data; /* see branching.c */
    bool has_duplicate_rows; /* two rows of the block stored one vector to one place */
    bool has_assumed_stay;   /* threads were taken not to leave, where data decides that */
    Witnesses witnesses;
} Run;

/* scheduler.c */
Run *run_block(Arena *arena, Plan *plan, Sample *sample, BlockShape block, int64_t work);
void add_group(Run *run, const Group *group);
bool enter_call(Run *run, Group *group, const Step *step); /* false if it is passed over */
void return_from_call(Run *run, Group *group);
void leave_kernel(Run *run, Group *group);

/* branching.c */
bool leave_long_loop(Run *run, Group *group);
void leave_block(Run *run, Group *group);

/* stepping.c. The first returns whether the group can go on to the next step. */
bool take_step(Run *run, Group *group, const Step *step);
void carry_out(Run *run, const Step *step);

/* registers.c */
Contents read_operand(Run *run, const Operand *operand);
void write_operand(Run *run, const Operand *operand, Contents contents);
void write_contents(Run *run, Contents *place, Contents contents);
void forget_results(Run *run, const Step *step);

static inline Contents number_contents(int64_t number)
{
    return (Contents){same_column(number), .knowledge = KNOWS_NUMBER};
}

/* The registers of a vector, or the one that stands in its place, counted from that operand. */
static inline Range elements_of(const Operand *operand)
{
    return operand->kind == OPERAND_VECTOR ? (Range){1, operand->id} : (Range){0, 1};
}

/* Makes `result` depend on `source`. */
static inline void inherit(Contents *result, Contents source)
{
    result->inputs |= source.inputs;
    result->flags |= source.flags & ~IS_FREE_TEST;
    result->knowledge = MIN(result->knowledge, source.knowledge);
}

/* computation.c */
void compute(Run *run, const Step *step);

/* collectives.c */
void shuffle(Run *run, const Step *step);
void vote(Run *run, const Step *step);

/* passed_values.c */
Contents address_of_parameter(const Run *run, uint32_t variable);
void load_parameter(Run *run, const Step *step);
void store_parameter(Run *run, const Step *step);

/* memory_events.c */
Contents allocation_address(Run *run, uint32_t key, uint32_t variable); /* one for each key */
Contents address_of_variable(Run *run, uint32_t variable);
void access_memory(Run *run, const Step *step);
uint64_t loaded_identity(const Run *run, uint32_t allocation, int64_t offset);

/* shadow.c */
void look_for_race(Run *run, uint32_t event);

/* synchronisation.c */
bool is_ordered(const Run *run, const MemoryEvent *earlier, uint32_t its_thread, uint32_t thread);
void start_phase(Run *run);
void lose_order(Run *run);
void meet_in_warps(Run *run, Group *group, const Operand *mask);
void arrive_at_barrier(Run *run, Group *group, const Step *step);
bool release_barriers(Run *run);
bool release_warps(Run *run);
void commit_copies(Run *run);
void await_copies(Run *run, const Step *step);
void drop_copies(Run *run);

/* divergence.c */
void note_passing(Run *run, const Group *group);
void look_for_divergence(Run *run, uint32_t barrier);

/* scenarios.c: keeps the witness, unless it has one for those statements. */
void add_witness(Run *run, Witness witness, InputSet address_inputs);

#endif

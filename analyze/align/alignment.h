/* Two traces side by side: which loops, events and operands go together. It only suggests. What
 * differs between partners, and whether that is an edit, is for its clients to say. */
#ifndef ANALYZE_ALIGN_ALIGNMENT_H
#define ANALYZE_ALIGN_ALIGNMENT_H

#include "analyze/match/functions.h"
#include "analyze/trace/trace.h"

typedef struct {
    uint32_t partner;
    bool is_doubtful; /* one of the two was unrolled in a way that its trace has not undone */
    bool differs;     /* in its course; a client sets it */
    const Value *start, *step; /* of its counter, for one traced iteration; NULL if unknown */
} LoopMatch;

typedef struct {
    Arena *arena;
    ValueTable *table;
    TracePlan plans[SIDES];
    int unoptimised_side;  /* or NO_SIDE */
    uint64_t most_threads; /* in a block, as both sides allow */
    Trace traces[SIDES];
    LoopMatch *loops[SIDES];
    uint32_t *partners[SIDES]; /* by event */
    uint32_t effort;           /* values visited in splits, each of which doubles the work */
    bool has_doubtful_loop;
    bool has_forms; /* the next two are filled in when they are first needed */
    Values computed[SIDES];
    Map shapes[SIDES]; /* of those values */
    Map forms[SIDES];  /* how many values a side has of each */
    Values rivals;     /* all of B's that have operands */
} Alignment;

/* Traces both functions, again if need be with some loops unrolled, and pairs their loops. The
 * caller has set the fields before `traces`. */
void align_traces(Alignment *al, const Analysis *const sides[SIDES], const FunctionPair *pair);

/* Events are paired in passes, the surest first. Between two, a client may pair those that lead up
 * to a pair. False once the passes are over. */
bool pair_events(Alignment *al, uint32_t pass);

/* Pairs the events behind two loads or results, if both are still free. */
void pair_makers(Alignment *al, const Value *a, const Value *b);

/* ---- operand_pairs.c ---- */

enum { SAME_OPERATION = 2, MUCH_ALIKE = 12, SAME_SHAPE = 16 };

bool apply_one_operation(const Value *a, const Value *b);

/* Whether the place of an operand says what it is for. */
bool keeps_order(const Value *value);

/* How alike two values look near their tops; 0 if not at all. */
uint32_t likeness(const Alignment *al, const Value *a, const Value *b);

/* The same for choosing among partners: what two values are made of counts too. */
uint32_t affinity(const Alignment *al, const Value *a, const Value *b);

/* Whether the first two operands of `a` go better with those of `b` crosswise. */
bool are_crossed(const Alignment *al, const Value *const *a, const Value *const *b);

/* Pairs two lists by shape, and then by likeness. Each is an index in `b`, or NONE. */
uint32_t *pair_operands(const Alignment *al, Values a, Values b, uint32_t least_likeness);

/* One side does more to a value than the other. */
typedef struct {
    int side;           /* the side that does more; NO_SIDE if neither does */
    const Value *inner; /* the part of its value that goes with the other side's whole */
    bool is_guess;      /* the two are alike, and not the same */
} WrappedValue;

WrappedValue find_wrapping(const Alignment *al, const Value *const values[SIDES]);

/* ---- respelling.c ---- */

/* Whether two integers that are made by sums, shifts and masks agree in their low bits on random
 * inputs. If so, `inputs` are what they are made of. It is no proof. */
bool agree_on_samples(const Alignment *al, const Value *const values[SIDES], unsigned bits,
                      Values inputs[SIDES]);

/* A compiler nests choices in any order, and copies work into their arms. If one value is a choice
 * by a test that the other has too: both where it fails, both where it holds, and the test itself.
 */
bool split_on_common_test(Alignment *al, const Value *const values[SIDES],
                          const Value *cases[3][SIDES]);

/* One case of a `switch`: the test for it, and both values there. */
typedef struct {
    const Value *test, *values[SIDES];
    bool is_named; /* by a test; otherwise it stands for the numbers round it too */
} SwitchCase;

typedef ARRAY(SwitchCase) SwitchCases;

/* A compiler makes any tree of tests from a `switch`. If both values are chosen by one integer, or
 * test it: each number that the tests tell apart, and in `subjects` the integer. Otherwise none. */
SwitchCases split_into_cases(Alignment *al, const Value *const values[SIDES],
                             const Value *subjects[SIDES]);

/* Whether a value lies in any of the cases but one, on B's side. */
bool is_in_other_case(const SwitchCases *cases, const SwitchCase *own, const Value *value);

/* A compiler keeps in a register what it has just stored. If `load` reads that back, and `other` is
 * much like it: the value that was stored. Otherwise `load`. */
const Value *as_forwarded(const Alignment *al, int side, const Value *load, const Value *other);

/* ---- corroboration.c ---- */

/* Whether a side has a value of that shape, if only as part of another. */
bool is_computed_on(Alignment *al, int side, const Value *value);

/* Whether a side has more values with the top of this one than the other side has. */
bool is_in_surplus(Alignment *al, int side, const Value *value);

/* Whether B has a new value that looks as much like `a` as `b` does, and is made of more of the
 * same. */
bool has_better_partner(Alignment *al, const Value *a, const Value *b);

/* Whether several operands differ, and one of them has no clear partner. */
bool has_rival_operands(const Alignment *al, const Value *a, const Value *b);

/* ---- counters.c ---- */

/* A sum in terms of its loops' counters, in place of their iterations. */
const Value *in_counters(const Alignment *al, int side, const Value *sum);

/* The top of a value as it is shown: the same for each sum in it. */
const Value *as_shown(const Alignment *al, int side, const Value *value);

/* The loop whose first iteration a test asks for, or NONE. */
uint32_t loop_entered_by(const Alignment *al, int side, const Value *test);

/* If a value is made of constants and of the counter of a loop that is no induction variable, such
 * as one that is halved: that loop. Otherwise NONE. */
uint32_t loop_counted_by(const Alignment *al, int side, const Value *value);

static inline const Event *event_at(const Alignment *al, int side, uint32_t index)
{
    return &al->traces[side].events.items[index];
}

static inline const TracedLoop *loop_at(const Alignment *al, int side, uint32_t index)
{
    return &al->traces[side].loops.items[index];
}

static inline uint32_t depth_of(const Alignment *al, int side, uint32_t loop)
{
    return loop == NONE ? 0 : loop_at(al, side, loop)->depth;
}

static inline bool is_lone_loop(const Alignment *al, int side, uint32_t loop)
{
    return loop != NONE && al->loops[side][loop].partner == NONE;
}

static inline bool is_in_doubt(const Alignment *al, int side, uint32_t loop)
{
    return loop != NONE && al->loops[side][loop].is_doubtful;
}

/* Equal for a loop and its partner, and for no other two. */
static inline uint64_t loop_key(const Alignment *al, int side, uint32_t loop)
{
    if (loop == NONE)
        return 0;
    uint32_t partner = al->loops[side][loop].partner;
    return side == SIDE_B && partner == NONE ? (uint64_t)(loop + 1) << 32
                                             : (side ? partner : loop) + 1;
}

static inline int64_t offset_of_load(const Value *load)
{
    return load->operands[0]->kind == VALUE_POLYNOMIAL ? load->operands[0]->number : 0;
}

static inline bool is_sum(const Value *value)
{
    return value->kind == VALUE_POLYNOMIAL || value->kind == VALUE_PRODUCT;
}

#endif

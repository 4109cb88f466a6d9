/* The parts of the evaluator, which call each other. Only this folder includes it. */
#ifndef ANALYZE_LANES_WARP_H
#define ANALYZE_LANES_WARP_H

#include "analyze/lanes/lanes.h"

/* What a definition came to. */
typedef struct {
    bool is_done;
    union {
        const Sum *sum;
        const Condition *condition;
    };
} Slot;

struct Lanes {
    Arena *arena;
    const Graph *graph;
    const Module *module;
    Algebra algebra;
    BlockShape block;
    uint32_t assumed_width;
    Warp *warps[SAMPLED_WARPS][ANY_ITERATION + 1];
    Indices *exits; /* by loop: the branches that leave it. NULL until they are needed */
    /* Long chains and tangles of loops come out unknown, so that stack and time stay bounded. */
    int depth;
    int64_t work_left;
};

struct Warp {
    Lanes *lanes;
    Algebra *algebra;
    const Graph *graph;
    unsigned index, iteration;
    LaneMask present;
    Slot *slots;           /* by definition */
    Indices filled;        /* the slots that a guess under test may have spoilt */
    int guesses;           /* how many are under test */
    const LaneSet **under; /* by guard */
};

/* False if there is no depth or time left. Otherwise leave_step must follow. */
bool enter_step(Lanes *lanes);
void leave_step(Lanes *lanes);

void fill_slot(Warp *warp, uint32_t definition, Slot slot);
bool is_predicate(const Graph *graph, uint32_t definition);

/* A definition as a block sees it, which may lie past the end of the loop that made it. */
const Sum *sum_seen_from(Warp *warp, uint32_t block, uint32_t definition);
Condition condition_seen_from(Warp *warp, uint32_t block, uint32_t definition);

/* special_registers.c: `%tid.x` and its kin. */
const Sum *special_register(Warp *warp, const char *name);
uint32_t width_from_indexing(const Graph *graph);

/* integer_rules.c: what an instruction gives to one of its results, whatever its guard. */
const Sum *instruction_sum(Warp *warp, uint32_t definition);

/* A value as a block sees it. */
const Sum *value_sum(Warp *warp, uint32_t block, const Value *value);

/* phis.c */
const Sum *phi_sum(Warp *warp, uint32_t definition);
const Sum *choose_sum(Warp *warp, uint64_t key, Condition condition, const Sum *then,
                      const Sum *otherwise);

/* How far the lanes agree on their way to a block from its dominator, and on when to leave the
 * loops that hold `inner` but not `outer`. BY_DATA if they do not. */
Divergence way_to(Warp *warp, uint32_t block);
Divergence way_out(Warp *warp, uint32_t inner, uint32_t outer);

/* conditions.c */
Condition operand_condition(Warp *warp, uint32_t statement, const Operand *operand);

/* ALL_OR_NONE or NEARLY_ALL if all lanes go one way; otherwise BY_DATA. */
Divergence agreement(const Warp *warp, Condition condition);

#endif

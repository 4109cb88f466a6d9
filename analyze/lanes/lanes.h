/* What each thread of a warp computes in one function, where that can be known. Values are worked
 * out only when something asks for them. What is loaded from an address of each lane's own is
 * unknown, and so are the parameters of a function that is no kernel. */
#ifndef ANALYZE_LANES_LANES_H
#define ANALYZE_LANES_LANES_H

#include "analyze/lanes/sums.h"
#include "analyze/values/frame.h"

/* How the lanes behave for which a condition is open. Each is less certain than the one before. */
typedef enum {
    ALL_OR_NONE,
    NEARLY_ALL,   /* a bounds check, which splits one warp in many */
    PAST_A_BOUND, /* the other way of such a check: all of a warp, but perhaps of few warps */
    BY_DATA,
    HARDLY_ANY, /* an index equals some value */
} Divergence;

typedef struct {
    LaneMask lanes; /* those that may */
    Divergence divergence;
} LaneSet;

typedef struct {
    LaneSet holds, fails;
} Condition;

enum { SAMPLED_WARPS = 8, SAMPLED_ITERATIONS = 4, ANY_ITERATION = SAMPLED_ITERATIONS };

typedef struct Lanes Lanes;
typedef struct Warp Warp;

/* `gave` is what --block says. */
Lanes *lanes_open(Arena *arena, const Graph *graph, BlockShape gave);

const Graph *lanes_graph(const Lanes *lanes);
const Algebra *lanes_algebra(const Lanes *lanes);

/* The width that the block is only assumed to have; WARP_SIZE for any multiple; 0 if it is known.
 */
uint32_t assumed_width(const Lanes *lanes);

/* One of up to SAMPLED_WARPS warps of a block, or NULL past the last. With ANY_ITERATION it is in
 * any block and any iteration of its loops. Where that leaves too much open, a smaller `iteration`
 * puts it in the first block, and in that iteration of every loop. */
Warp *sampled_warp(Lanes *lanes, unsigned index, unsigned iteration);

/* What an operand of a statement holds, with its offset. */
const Sum *operand_sum(Warp *warp, uint32_t statement, const Operand *operand);

/* What each iteration of a loop adds to a sum, if that is a constant; otherwise 0. */
int64_t step_per_iteration(const Lanes *lanes, const Sum *sum, uint32_t loop);

/* The lanes that come to a statement, whatever its own guard says. */
LaneSet reaching_lanes(Warp *warp, uint32_t statement);

/* What its guard says. */
Condition guard_condition(Warp *warp, uint32_t statement);

/* The lanes that carry it out. */
LaneSet active_lanes(Warp *warp, uint32_t statement);

static inline bool has_lane(LaneMask mask, int lane)
{
    return mask >> lane & 1;
}

static inline int count_lanes(LaneMask mask)
{
    return __builtin_popcount(mask);
}

#endif

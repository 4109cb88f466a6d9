/* Pairs the functions of two modules. */
#ifndef ANALYZE_MATCH_FUNCTIONS_H
#define ANALYZE_MATCH_FUNCTIONS_H

#include "analyze/facts/analysis.h"

/* The two files of a comparison index arrays: `side ^ 1` is the other one. */
enum { SIDE_A, SIDE_B, SIDES, NO_SIDE = SIDES };

static inline int sign_of(int side)
{
    return side == SIDE_B ? 1 : -1;
}

/* The side that a difference favours, or NO_SIDE for 0. */
static inline int side_with(int64_t difference)
{
    return difference > 0 ? SIDE_B : difference < 0 ? SIDE_A : NO_SIDE;
}

/* The side that has a setting on while the other has it off, or NO_SIDE. */
static inline int side_with_answer(Answer a, Answer b)
{
    return a == ANSWER_UNKNOWN || b == ANSWER_UNKNOWN
               ? NO_SIDE
               : side_with((b == ANSWER_YES) - (a == ANSWER_YES));
}

static inline const char *side_name(int side)
{
    return side == SIDE_A ? "A" : "B";
}

typedef struct FunctionPair {
    uint32_t function[SIDES]; /* a definition; NONE on the side that lacks it */
    bool is_renamed;
    ARRAY(const struct FunctionPair *) siblings; /* the nearest first; see siblings.h */
} FunctionPair;

typedef ARRAY(FunctionPair) FunctionPairs;

/* Equal for copies of one function in modules for one target. 0 for a helper out of libdevice, of
 * which every module needs its own. */
uint64_t function_identity(Arena *arena, const Module *module, uint32_t function);

/* Every function with a body is in exactly one pair. */
FunctionPairs match_functions(Arena *arena, const Analysis *const sides[SIDES]);

/* The same for --pair. Beside the named two, only functions that both of them use have partners. */
FunctionPairs match_named_functions(Arena *arena, const Analysis *const sides[SIDES],
                                    const Function *const named[SIDES]);

/* The size of both functions together. */
static inline int64_t pair_bytes(const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    int64_t bytes = 0;
    for (int side = 0; side < SIDES; side++)
        if (pair->function[side] != NONE)
            bytes += sides[side]->functions[pair->function[side]].size.bytes;
    return bytes;
}

/* graph_release, on each side that has the function. */
void release_graphs(const Analysis *const sides[SIDES], const FunctionPair *pair);

#endif

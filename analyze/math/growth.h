/* Grows a candidate site from one instruction, along the edges that a signature allows. */
#ifndef ANALYZE_MATH_GROWTH_H
#define ANALYZE_MATH_GROWTH_H

#include "analyze/flow.h"
#include "analyze/math/signatures.h"

typedef struct {
    uint32_t attempt; /* the rest holds only during this attempt */
    uint32_t node;
    bool is_downstream;
} Visit;

/* Working memory for all attempts within one function. */
typedef struct {
    Arena *arena;
    const Flow *flow;
    const uint32_t *site_of; /* by statement of the module */
    Visit *visits;           /* by statement of the function */
    uint32_t attempt;

    const Signature *signature;
    Indices members; /* shared ones too: another site may have claimed them */
    Indices downstream;
    Indices uses_of_node, edge_is_found;
    uint32_t found_keys; /* a bit for each */
} Growth;

typedef struct {
    bool is_convincing;
    int score; /* to choose between routines that share code */
} Fit;

Growth growth_open(Arena *arena, const Flow *flow, const uint32_t *site_of);

/* Leaves the operations found in `members`. */
Fit grow(Growth *growth, const Signature *signature, uint32_t seed);

/* Whether a signature has an instruction's shape at all. */
bool signature_has(const Signature *signature, const Flow *flow, uint32_t statement);

#endif

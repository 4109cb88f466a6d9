/* Completes a site whose main operations are known: adds the moves, branches, tests and slow paths
 * round them that depend on nothing but the site and its arguments, and serve nothing else. */
#ifndef ANALYZE_MATH_OUTLINE_H
#define ANALYZE_MATH_OUTLINE_H

#include "analyze/analysis.h"
#include "analyze/flow.h"
#include "analyze/math/signatures.h"

/* Working memory for all sites of one function. */
typedef struct {
    Arena *arena;
    Analysis *analysis;
    const Flow *flow;
    uint32_t *candidate_for; /* by statement of the function: a site plus one */
    uint32_t *input_of;      /* by register of the function: likewise */
    Indices candidates;

    uint32_t site;
    const Signature *signature;
    bool lacks_result;    /* the search for its main operations may have stopped short */
    uint32_t first, last; /* of its main operations */
} Outline;

Outline outline_open(Arena *arena, Analysis *analysis, const Flow *flow);
void complete_site(Outline *outline, uint32_t site, const Signature *signature, bool lacks_result);

#endif

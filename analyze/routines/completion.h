/* Completes a site whose main operations are known: adds the moves, branches, tests and slow paths
 * round them that depend on nothing but the site and its arguments, and serve nothing else. */
#ifndef ANALYZE_ROUTINES_COMPLETION_H
#define ANALYZE_ROUTINES_COMPLETION_H

#include "analyze/graph/operands.h"
#include "analyze/routines/signatures.h"
#include "analyze/routines/sites.h"

/* Working memory for all sites of one function. */
typedef struct {
    Arena *arena;
    Sites *sites;
    const Graph *graph;
    uint32_t *candidate_for; /* by statement of the function: a site plus one */
    uint32_t *input_of;      /* by register of the function: likewise */
    Indices candidates;

    uint32_t site;
    const Signature *signature;
    bool lacks_result;    /* the search for its main operations may have stopped short */
    uint32_t first, last; /* of its main operations */
} Completion;

Completion completion_open(Arena *arena, Sites *sites, const Graph *graph);
void complete_site(Completion *completion, uint32_t site, const Signature *signature,
                   bool lacks_result);

#endif

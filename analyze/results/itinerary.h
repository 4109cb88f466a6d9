/* What an execution needs to know of a graph beforehand. */
#ifndef ANALYZE_RESULTS_ITINERARY_H
#define ANALYZE_RESULTS_ITINERARY_H

#include "analyze/graph/graph.h"

/* An edge is an index into the graph's successors. The lists are by loop, and the function as a
 * whole comes after its loops. */
typedef struct {
    Lists members;       /* its own blocks and the headers of its loops, in reverse postorder */
    Lists exits;         /* edges */
    Lists live_out;      /* its definitions that are read after it */
    uint32_t *sources;   /* by edge: a block */
    const bool *is_live; /* by definition */
} Itinerary;

Itinerary *make_itinerary(Arena *arena, const Graph *graph);

#endif

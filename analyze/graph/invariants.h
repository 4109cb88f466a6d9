/* Values that a loop leaves alone. */
#ifndef ANALYZE_GRAPH_INVARIANTS_H
#define ANALYZE_GRAPH_INVARIANTS_H

#include "analyze/graph/values.h"

/* Whether an operand is the same in every iteration: it comes from before the loop, or a few
 * instructions compute it from such values. */
bool is_invariant(const Graph *graph, uint32_t loop, const Operand *operand);

#endif

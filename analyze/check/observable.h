/* Which instructions ptxas keeps for their own sake. */
#ifndef ANALYZE_CHECK_OBSERVABLE_H
#define ANALYZE_CHECK_OBSERVABLE_H

#include "analyze/graph/graph.h"

/* Whether it stays even if nothing in its function reads its result. Every branch does. */
bool is_observable(const Graph *graph, const Statement *instruction);

/* What someone might want to time, as opposed to moves, conversions and loads of parameters. */
bool is_work(const Form *form);

#endif

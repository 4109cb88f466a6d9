/* A function as a graph of operations. Moves, negations and the passing of arguments are looked
 * through, since compilers add and drop them freely. */
#ifndef ANALYZE_ROUTINES_OPERATIONS_H
#define ANALYZE_ROUTINES_OPERATIONS_H

#include "analyze/graph/operands.h"

enum { MAX_NEIGHBOURS = 32 };

/* Statements. Beyond the limit only the nearest count, which keeps the search linear. */
typedef struct {
    uint32_t count;
    uint32_t items[MAX_NEIGHBOURS];
} Neighbours;

/* Whether an instruction only passes on a value or a constant. */
bool is_transparent(const Graph *graph, const Statement *statement);

/* The operations whose results an operation reads, and those further down that read its
 * result: further up, another site may use the same register. The
 * test of a branch counts as a producer of the first operation after it. */
Neighbours producers(const Graph *graph, uint32_t statement);
Neighbours later_consumers(const Graph *graph, uint32_t statement);

/* The operations that supply the same result on other paths. */
Neighbours alternatives(const Graph *graph, uint32_t statement);

#endif

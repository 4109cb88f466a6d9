/* What each definition of a function depends on, however it is computed. It tells which array an
 * address leads into, and whether other blocks use that address too. */
#ifndef ANALYZE_WORKLOAD_LINEAGE_H
#define ANALYZE_WORKLOAD_LINEAGE_H

#include "analyze/graph/operands.h"

enum { FROM_BLOCK_INDEX = 0x7, FROM_MEMORY = 0x8 }; /* the former has a bit for each axis */

typedef struct {
    uint32_t flags;
    uint32_t array; /* a key for the parameter or variable that it may point into, or 0 */
} Lineage;

/* By definition. */
const Lineage *find_lineages(Arena *arena, const Graph *graph);

/* That of one operand, which may be NULL. */
Lineage lineage_of(const Graph *graph, const Lineage *all, const Operand *operand);

#endif

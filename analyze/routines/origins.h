/* The literal or name behind an operand. Routines are looked for in every function of every module,
 * and ask nothing else of values, so this follows the definitions and builds nothing. */
#ifndef ANALYZE_ROUTINES_ORIGINS_H
#define ANALYZE_ROUTINES_ORIGINS_H

#include "analyze/graph/operands.h"

typedef enum {
    THROUGH_COPIES,  /* `mov`, `cvta` and `neg` */
    THROUGH_OFFSETS, /* and added constants */
} Passage;

/* The operand that an instruction passes on in such a way, or NULL. */
const Operand *passed_operand(const Graph *graph, const Statement *instruction, Passage passage);

/* What is no register at the start of a chain of those, or NULL. */
const Operand *literal_or_name(const Graph *graph, const Operand *operand, Passage passage);

/* The number that an operand is or copies, as it is written; or NULL. */
static inline const Operand *literal_behind(const Graph *graph, const Operand *operand)
{
    operand = literal_or_name(graph, operand, THROUGH_COPIES);
    return operand && is_number(operand) ? operand : NULL;
}

#endif

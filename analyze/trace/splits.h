/* A loop of unknown length is often split into a main loop with several copies of the body, and a
 * remainder for `count & (copies - 1)` iterations. If the remainder is a loop, that is the source's
 * loop once the count is taken to be small. If it is not, the main loop is, once the count is taken
 * to be a multiple. Either way some branches are decided, and the code behind them is skipped. */
#ifndef ANALYZE_TRACE_SPLITS_H
#define ANALYZE_TRACE_SPLITS_H

#include "analyze/facts/analysis.h"

typedef struct {
    const Operand *count; /* what is masked; NULL for a loop that is not split */
    uint32_t scale;       /* the iterations are so many times that */
    uint32_t copies;      /* of the body, in the loop that is kept */
    uint32_t most_copies; /* in the main loop */
} Split;

typedef struct {
    Split *of_loop;
    uint32_t *decided; /* by block: the successor that is taken, or NONE */
    bool *is_copy;     /* by block */
} Splits;

Splits no_splits(Arena *arena, const Graph *graph);
Splits find_splits(Arena *arena, const Analysis *analysis, const Graph *graph);

#endif

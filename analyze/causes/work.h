/* Code counted by the kinds of work that it does. Inlining and unrolling change registers,
 * constants and order, so their copies show as multiples of these counts. A kind is one exact
 * operation, or a routine in any form. */
#ifndef ANALYZE_CAUSES_WORK_H
#define ANALYZE_CAUSES_WORK_H

#include "analyze/causes/claims.h"
#include "support/map.h"

/* Numbers the kinds of one pair of functions. Those beyond the limit are not counted. */
enum { MOST_KINDS = 128 };

typedef struct {
    Map numbers;
    /* Integer arithmetic says little: much of it is indexing, which folds away in copies. */
    bool is_integer[MOST_KINDS];
} InstructionKinds;

typedef struct {
    int64_t count[MOST_KINDS];
} WorkCounts;

/* NONE for moves, branches and the like, and for all of a routine's site but its anchor. */
uint32_t kind_of(Claims *claims, InstructionKinds *kinds, int side, uint32_t statement);

void add_work(Claims *claims, InstructionKinds *kinds, int side, Range statements,
              WorkCounts *work);
void add_times(WorkCounts *total, const WorkCounts *part, int64_t times);

/* What `side`'s function has beyond the other's. */
WorkCounts surplus_work(Claims *claims, InstructionKinds *kinds, int side);

/* How much `a` and `b` have in common, in the kinds by which to know a copy of `a`: the integer
 * ones only if it has no others. */
int64_t telling_work_shared(const InstructionKinds *kinds, const WorkCounts *a,
                            const WorkCounts *b);

static inline int64_t telling_work(const InstructionKinds *kinds, const WorkCounts *work)
{
    return telling_work_shared(kinds, work, work);
}

bool is_telling(const InstructionKinds *kinds, const WorkCounts *work, uint32_t kind);

/* Claims lone statements of `side`, no more of a kind than `allowed` has. Those that the map calls
 * copies go first. Index arithmetic is left to follow from its users. */
void claim_work(Claims *claims, InstructionKinds *kinds, int side, WorkCounts *allowed);

#endif

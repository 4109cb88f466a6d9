/* How many instructions of the costly kinds a function has, with all that it calls. The insides of
 * math routines, asserts and printf are left out. */
#ifndef ANALYZE_COMPARE_WORK_COUNTS_H
#define ANALYZE_COMPARE_WORK_COUNTS_H

#include "analyze/facts/analysis.h"
#include "analyze/lanes/block_shape.h"

/* The rarer and costlier first. */
typedef enum {
    COSTLY_BARRIERS,
    COSTLY_GLOBAL_ATOMICS,
    COSTLY_SHARED_ATOMICS,
    COSTLY_TENSOR_OPERATIONS,
    COSTLY_DOUBLES,
    COSTLY_INTEGER_DIVISIONS,
    COSTLY_FLOAT_DIVISIONS,
    COSTLY_ROUTINES,
    COSTLY_LOCAL_ACCESSES,
    COSTLY_WARP_OPERATIONS,
    COSTLY_PACKED_OPERATIONS,
    COSTLY_GLOBAL_LOADS,
    COSTLY_READ_ONLY_LOADS, /* among those */
    COSTLY_GLOBAL_STORES,
    COSTLY_GENERIC_ACCESSES,
    COSTLY_VECTOR_ACCESSES,
    COSTLY_SHARED_ACCESSES,
    COSTLY_LOOPS,
    COSTLY_KIND_COUNT
} CostlyKind;

typedef struct {
    uint32_t of[COSTLY_KIND_COUNT];
    uint32_t instructions, in_loops; /* of any kind, and with the insides of routines */
    bool has_callees;
    /* Of the accesses to global memory, where the block's shape leaves no doubt: */
    uint32_t coalesced, uncoalesced, of_unknown_pattern;
} CostlyCounts;

CostlyCounts count_work(const Analysis *analysis, uint32_t function, BlockShape block);

#endif

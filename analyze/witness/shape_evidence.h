/* What a kernel's own indices tell of the shape of its blocks. */
#ifndef ANALYZE_WITNESS_SHAPE_EVIDENCE_H
#define ANALYZE_WITNESS_SHAPE_EVIDENCE_H

#include "analyze/witness/block_run.h"

typedef struct {
    bool reads_axis[AXES];
    uint64_t largest_array; /* in shared memory */
} IndexUse;

/* Of the kernel and all that it calls, once the plan has their effects. */
IndexUse find_index_use(Plan *plan);

typedef ARRAY(BlockShape) BlockShapes;

/* As large as the kernel may want: one with all the axes that it reads, and one row alone. `bound`
 * is the launch bound, or 0. */
BlockShapes generous_shapes(Arena *arena, IndexUse use, uint32_t bound);

/* Those that meet the bound come first, and otherwise the smaller. */
BlockShapes usual_shapes(Arena *arena, IndexUse use, uint32_t bound);

/* Of the words of an array that a run read, the percentage that no thread wrote. It is high in a
 * block that is too small. */
uint32_t unwritten_percent(Run *run, uint32_t variable);

/* Whether some store gave each warp an element of its own, which one warp has no use for. */
bool has_element_for_each_warp(const Run *run);

/* Whether threads overran an array, or one row of them wrote over another. */
bool is_too_large(const Run *run);

#endif

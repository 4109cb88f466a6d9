/* Runs one shape of block on several samples, and keeps the witnesses that rest on no accident of
 * one of them. */
#ifndef ANALYZE_WITNESS_SCENARIOS_H
#define ANALYZE_WITNESS_SCENARIOS_H

#include "analyze/witness/block_run.h"

typedef struct {
    Arena arena;
    Plan plan;
    Sample sample;
    int64_t work_of_run, work_left; /* the second is for all runs together */
    uint32_t bound;                 /* the most threads that the kernel allows, or 0 */
    bool has_ended;                 /* some run came to the end of the kernel */
    bool is_for_many_warps;         /* as some run has shown */
} KernelSearch;

/* In the sample's scenario. The run lives in `arena`. */
Run *run_within_budget(KernelSearch *search, Arena *arena, BlockShape block);

Witnesses confirmed_witnesses(KernelSearch *search, BlockShape block);

/* The first of that kind on that variable, or NULL. */
const Witness *find_namesake(const Witnesses *list, const Witness *wanted);

#endif

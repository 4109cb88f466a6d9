/* The work of single instructions. What a hazard wastes on top of that is left to its rule. */
#ifndef ANALYZE_WORKLOAD_INSTRUCTION_WORK_H
#define ANALYZE_WORKLOAD_INSTRUCTION_WORK_H

#include "analyze/workload/workload.h"

enum { MEMORY_LATENCY = 700 }; /* cycles, under load */

typedef struct {
    Arena *arena;
    const Workload *workload;
    uint32_t block_axes; /* those of the grid that addresses depend on */
    Map lines;           /* of the cache, that earlier loads of the same block have brought */
} WorkMeter;

WorkMeter open_meter(Arena *arena, const Workload *workload);

/* Adds that of one run. Statements must come in their order. */
void measure_instruction(WorkMeter *meter, uint32_t statement, Work *work);

/* What so many barriers and fences add to PIPE_WAITING. */
double synchronisation_cost(const Workload *workload, double barriers, double fences);

/* Whether all warps of a block wait there for each other. */
bool is_block_barrier(const Form *form);

/* Whether it waits until the thread's earlier accesses are seen beyond its block. */
bool is_device_fence(const Form *form);

/* A cp.async of a few bytes for each thread, from global to shared memory. */
bool is_thread_copy(const Form *form);

/* The mbarrier instruction that announces the bytes of bulk copies. */
bool expects_bulk_copy(const Form *form);

#endif

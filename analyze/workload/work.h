/* What one warp does in some stretch of code, and how long that keeps each part of a multiprocessor
 * busy. The unit of cost is the issue slot: the time of one simple instruction. */
#ifndef ANALYZE_WORKLOAD_WORK_H
#define ANALYZE_WORKLOAD_WORK_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    AMOUNT_OPERATIONS, /* on floats. An fma is two; a division or a math routine is one */
    AMOUNT_TENSOR_OPERATIONS,
    AMOUNT_LOADED, /* bytes of global memory; what all lanes share counts once */
    AMOUNT_STORED,
    AMOUNT_SHARED, /* bytes of shared memory, either way */
    AMOUNT_BARRIERS,
    AMOUNT_FENCES,
    AMOUNT_LOADED_VALUES, /* whatever their width */
    AMOUNT_COUNT
} Amount;

/* The parts that work side by side, and last the time in which a warp waits for memory or others.
 */
typedef enum {
    PIPE_ISSUE,
    PIPE_SPECIAL,
    PIPE_TENSOR,
    PIPE_SHARED, /* and the first-level cache, which is the same memory */
    PIPE_GLOBAL,
    PIPE_LAUNCH, /* of blocks */
    PIPE_WAITING,
    PIPE_COUNT
} Pipe;

typedef struct {
    double amounts[AMOUNT_COUNT];
    double busy[PIPE_COUNT];
} Work;

/* The warps that a multiprocessor holds, and how many of them wait at one barrier. */
typedef struct {
    uint32_t warps, together;
} Residence;

void work_add(Work *total, const Work *part, double times);

static inline double all_operations(const Work *work)
{
    return work->amounts[AMOUNT_OPERATIONS] + work->amounts[AMOUNT_TENSOR_OPERATIONS];
}

static inline double global_bytes(const Work *work)
{
    return work->amounts[AMOUNT_LOADED] + work->amounts[AMOUNT_STORED];
}

/* A wait of so many cycles, as one warp's share of it. */
double waiting_cost(double cycles, Residence residence);

/* Little more than that of the busiest pipe. Waiting is left out. */
double busy_cost(const Work *work);

/* With the waiting that other warps cannot fill. It serves to compare, and is no time. */
double total_cost(const Work *work, Residence residence);

/* PIPE_COUNT if another is nearly as busy. */
Pipe busiest_pipe(const Work *work);

/* As reports spell it: "global-memory", "tensor-cores"... */
const char *pipe_name(Pipe pipe);

#endif

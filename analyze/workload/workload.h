/* One function as the hazards see it: the program's own instructions, without the insides of
 * routines, asserts and printf, how often each is taken to run, and what that asks of the GPU. */
#ifndef ANALYZE_WORKLOAD_WORKLOAD_H
#define ANALYZE_WORKLOAD_WORKLOAD_H

#include "analyze/facts/analysis.h"
#include "analyze/facts/request.h"
#include "analyze/lanes/accesses.h"
#include "analyze/workload/gpus.h"
#include "analyze/workload/lineage.h"
#include "analyze/workload/pipes.h"

/* In issue slots: a sector that is fetched in vain, and a byte from the second-level cache. */
enum { SECTOR_COST = 4 };
#define CACHED_BYTE_COST 0.08

typedef struct {
    uint32_t statement;
    Traits traits;
    const Form *form;
} WorkloadStep;

/* One iteration of a loop, or the code outside all loops. */
typedef struct {
    uint32_t host; /* itself; or for a spin loop or that of a routine, the body round it */
    double trips, runs;
    Work own, nested;     /* without the loops in it, and with them */
    double payload;       /* as in Workload, of its own code */
    uint32_t round_trips; /* to global memory, each of which waits for the last */
    double ahead;     /* the iterations' worth of arithmetic between a load and the wait for it */
    double load_wait; /* its own loads' share of PIPE_WAITING */
    bool has_copies;  /* asynchronous ones */
} LoopBody;

typedef struct {
    const Analysis *analysis;
    const Module *module;
    uint32_t function;
    uint32_t main; /* the body that costs most; see main_loop.h */
    const Tally *tally;
    const Graph *graph;
    ARRAY(WorkloadStep) steps;
    Lanes *lanes;
    Accesses accesses;
    const Lineage *lineages;
    const Gpu *gpu;
    uint32_t block_warps;     /* a guess, if the block's size is unknown */
    bool multiplies_matrices; /* on the tensor cores */
    Residence residence;
    double *instructions; /* by block; those of routines count too */
    LoopBody *bodies;     /* by loop, and last for what stands outside loops */
    /* Loads, stores and float arithmetic: what copies of code repeat, while indexing folds away. */
    double payload;
    double cost; /* of one run of the function, on the scale of a hazard's weight */
} Workload;

/* `traits` holds form_traits of each of the module's forms. `target` picks the GPU, which must be
 * the same for two sides that are compared. */
Workload weigh_function(Arena *arena, const Analysis *analysis, uint32_t function,
                        const Traits *traits, BlockShape block, unsigned target);

static inline uint32_t body_of_block(const Workload *workload, uint32_t block)
{
    const Graph *graph = workload->graph;
    return workload->bodies[MIN(graph->blocks.items[block].loop, graph->loops.count)].host;
}

static inline uint32_t body_of(const Workload *workload, uint32_t statement)
{
    return body_of_block(workload, block_index(workload->graph, statement));
}

static inline double runs_of_block(const Workload *workload, uint32_t block)
{
    return workload->graph->blocks.items[block].order == NONE
               ? 0
               : workload->bodies[body_of_block(workload, block)].runs;
}

static inline double runs_of(const Workload *workload, uint32_t statement)
{
    return runs_of_block(workload, block_index(workload->graph, statement));
}

/* What one run does in all, on the scale of `cost`, but alike on every GPU and with no overlap. */
static inline double bulk_of(const Workload *workload)
{
    const Work *work = &workload->bodies[workload->graph->loops.count].nested;
    return work->busy[PIPE_ISSUE] + global_bytes(work) / SECTOR_BYTES * SECTOR_COST;
}

/* That of one run of the function. */
static inline const Work *whole_work(const Workload *workload)
{
    return &workload->bodies[workload->graph->loops.count].nested;
}

static inline Lineage address_lineage(const Workload *workload, const Access *access)
{
    return lineage_of(workload->graph, workload->lineages, access->address);
}

static inline bool has_trait(const WorkloadStep *step, Trait trait)
{
    return step->traits & TRAIT_BIT(trait);
}

/* That of a statement in a space, or with SPACE_GENERIC in any. NULL if it has none. */
const Access *access_at(const Workload *workload, uint32_t statement, Space space);

/* Whether a statement has the very line and column of a call of a math routine. It is then a piece
 * of the routine that was not recognised. */
bool stands_with_routine(const Workload *workload, uint32_t statement);

/* How many of its instructions pass a test. */
int64_t count_steps(const Workload *workload, bool (*test)(const WorkloadStep *));

#endif

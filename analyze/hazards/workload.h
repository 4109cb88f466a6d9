/* One function as the hazards see it: the program's own instructions, without the insides of
 * routines, asserts and printf, and how often each is taken to run. */
#ifndef ANALYZE_HAZARDS_WORKLOAD_H
#define ANALYZE_HAZARDS_WORKLOAD_H

#include "analyze/facts/analysis.h"
#include "analyze/facts/request.h"
#include "analyze/lanes/accesses.h"

enum { SECTOR_COST = 4 }; /* against one simple instruction */

typedef struct {
    uint32_t statement;
    Traits traits;
    const Form *form;
} WorkloadStep;

typedef struct {
    const Analysis *analysis;
    const Module *module;
    uint32_t function;
    const Tally *tally;
    const Graph *graph;
    ARRAY(WorkloadStep) steps;
    Lanes *lanes;
    Accesses accesses;
    double *runs, *instructions; /* by block; the instructions of routines count too */
    double cost;                 /* of one run of the function, on the scale of a hazard's weight */
    /* Loads, stores and float arithmetic: what copies of code repeat, while indexing folds away. */
    double work;          /* in one run of the function */
    double *work_in_loop; /* as written; by loop, and last for what stands outside loops */
} Workload;

/* `traits` holds form_traits of each of the module's forms. */
Workload weigh_function(Arena *arena, const Analysis *analysis, uint32_t function,
                        const Traits *traits, BlockShape block);

static inline double runs_of(const Workload *workload, uint32_t statement)
{
    return workload->runs[block_index(workload->graph, statement)];
}

/* Where a statement's loop stands in `work_in_loop`. */
static inline uint32_t loop_slot(const Graph *graph, uint32_t statement)
{
    return MIN(block_of(graph, statement)->loop, graph->loops.count);
}

static inline const Operand *step_operand(const Workload *workload, const WorkloadStep *step,
                                          unsigned position)
{
    return operand_at(workload->module, statement_at(workload->module, step->statement), position);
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

/* The part of a kernel, and of what it calls, that a run has to carry out: accesses, barriers, and
 * the backward slice of their addresses and of the branches that lead to them. */
#ifndef ANALYZE_WITNESS_PLAN_H
#define ANALYZE_WITNESS_PLAN_H

#include "analyze/graph/graph.h"
#include "analyze/witness/actions.h"
#include "support/map.h"

enum { MOST_STEP_OPERANDS = 6 };

typedef struct {
    uint32_t statement;
    Meaning meaning;
    bool is_result_used;
    const Form *form;
    const Operand *guard, *operands[MOST_STEP_OPERANDS]; /* by position; NULL past the last */
} Step;

/* The blocks from one block up to where all ways from it have met. */
typedef struct {
    uint32_t end; /* NONE if they never do */
    unsigned effects;
    bool has_loop;
    Indices registers; /* that its steps write */
} Region;

typedef struct {
    Range steps;              /* without the jump at its end */
    bool has_steps_to_choose; /* it matters which way that goes */
    unsigned effects;         /* of all its instructions */
    const Region *regions[2]; /* of its branch, and of the loop that it heads */
} PlannedBlock;

typedef struct {
    uint32_t index; /* among the plan's programs */
    const Graph *graph;
    PlannedBlock *blocks;
    ARRAY(Step) steps;

    bool *is_merged; /* by register: several of its values meet, so each thread must keep its own */
} Program;

typedef struct {
    Arena *arena;
    const Graphs *graphs;
    const Module *module;
    uint32_t kernel;
    bool has_values;   /* the slice also has what is stored to shared memory */
    Meaning *meanings; /* by form */
    Map effects_of_function, program_of_function;
    Map reached; /* the accesses whose addresses some run has seen */
    ARRAY(Program *) programs;
    int64_t statements; /* of the functions whose effects are known */
    int64_t work_left;
} Plan;

Plan plan_open(Arena *arena, const Graphs *graphs, uint32_t kernel, bool has_values);

/* With all that it calls. */
unsigned function_effects(Plan *plan, uint32_t function);
unsigned statement_effects(Plan *plan, const Statement *instruction);

typedef struct {
    uint32_t count, unseen; /* by any run */
} Coverage;

/* Of the accesses in its programs that name their space, and have that effect. */
Coverage access_coverage(const Plan *plan, unsigned effect);

/* Made when it is first asked for. The function must have a body. */
const Program *program_of(Plan *plan, uint32_t function);

/* NULL once the plan has no work left. */
const Region *branch_region(Plan *plan, const Program *program, uint32_t block);
const Region *loop_region(Plan *plan, const Program *program, uint32_t header);

static inline Meaning planned_meaning(Plan *plan, const Statement *instruction)
{
    Meaning *meaning = &plan->meanings[instruction->id];
    if (!meaning->is_decoded)
        *meaning = meaning_of(form_of(plan->module, instruction));
    return *meaning;
}

#endif

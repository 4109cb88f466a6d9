/* A printf that every thread comes to. The cause of that name tells of any other. */
#include "analyze/hazards/rule.h"

/* Each lane writes its arguments to a buffer that all share. */
enum { PRINT_COST = 4000 };

/* It stands under no test, or in the main loop under no test but those round that loop. */
static bool runs_with_the_work(const Workload *workload, uint32_t statement)
{
    const Graph *graph = workload->graph;
    const Block *block = block_of(graph, statement);
    if (guard_of(graph->module, statement_at(graph->module, statement)) ||
        !graph->function->is_kernel)
        return false;
    uint32_t home = block->loop == NONE
                        ? NONE
                        : graph->blocks.items[graph->loops.items[block->loop].header].guard;
    Warp *warp = sampled_warp(workload->lanes, 0, ANY_ITERATION);
    LaneSet lanes = reaching_lanes(warp, statement);
    return block->guard == home && lanes.divergence <= NEARLY_ALL && lanes.lanes == ALL_LANES &&
           (block->loop == NONE || body_of(workload, statement) == workload->main);
}

static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    FOR_EACH_INDEX (i, own->graph->function->statements)
        if (own->analysis->owners[i] == OWNER_PRINTF &&
            has_opcode(own->module, statement_at(own->module, i), OP_CALL) &&
            runs_with_the_work(own, i))
            note_occurrence(search, i, PRINT_COST);
}

const Hazard PRINTF_RULE = {.cause = CAUSE_PRINTF,
                            .flags = COMES_WITH_DEBUG | IS_A_LOSS | IS_TOLD_ONLY_IF_HEAVY,
                            .traits = TRAIT_BIT(TRAIT_PRINTF),
                            .pipe = PIPE_GLOBAL,
                            .find = find,
                            .noun = "unconditional printf call"};

/* What a run passes over when it cannot tell which way a branch goes, or ends a long loop. */
#include "analyze/witness/plan.h"

static void add_block(Plan *plan, const Program *program, uint32_t block, Region *region)
{
    const PlannedBlock *planned = &program->blocks[block];
    region->effects |= planned->effects;
    plan->work_left -= 1 + planned->steps.count;
    FOR_EACH_INDEX (i, planned->steps) {
        const Step *step = &program->steps.items[i];
        if (!step->is_result_used)
            continue;
        FOR_EACH_OPERAND (operand, plan->module, statement_at(plan->module, step->statement))
            if (operand->kind == OPERAND_REGISTER && operand->flags & IS_WRITTEN)
                ARRAY_PUSH(plan->arena, &region->registers, operand->id);
    }
}

static const Region *region_from(Plan *plan, const Program *program, IndexList starts, uint32_t end)
{
    const Graph *graph = program->graph;
    if (plan->work_left < 0)
        return NULL;
    Region *region = ARENA_NEW(plan->arena, Region, 1);
    Arena scratch = {0};
    Map seen = {0};
    Indices pending = {0};
    region->end = end;
    ARRAY_APPEND(&scratch, &pending, &starts);
    while (pending.count) {
        uint32_t block = pending.items[--pending.count];
        if (block == end || (*map_at(&scratch, &seen, block, 0))++)
            continue;
        add_block(plan, program, block, region);
        uint32_t loop = graph->blocks.items[block].loop;
        region->has_loop |= loop != NONE && graph->loops.items[loop].header == block;
        IndexList ways = successors_of(graph, block);
        ARRAY_APPEND(&scratch, &pending, &ways);
    }
    arena_free(&scratch);
    return region;
}

const Region *branch_region(Plan *plan, const Program *program, uint32_t block)
{
    const Region **region = &program->blocks[block].regions[0];
    if (!*region)
        *region = region_from(plan, program, successors_of(program->graph, block),
                              program->graph->blocks.items[block].post_dominator.parent);
    return *region;
}

const Region *loop_region(Plan *plan, const Program *program, uint32_t header)
{
    const Graph *graph = program->graph;
    const Region **region = &program->blocks[header].regions[1];
    if (*region)
        return *region;
    uint32_t end = header;
    while (end != NONE && loop_holds(graph, graph->blocks.items[header].loop, end))
        end = graph->blocks.items[end].post_dominator.parent;
    return *region = region_from(plan, program, (IndexList){&header, 1}, end);
}

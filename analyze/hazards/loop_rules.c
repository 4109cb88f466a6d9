#include "analyze/hazards/loop_rules.h"

#include "analyze/workload/instruction_work.h"

#define LEAST_SHARE 0.08 /* of what the function costs */

static uint32_t first_in_main(const Workload *workload, bool (*test)(const WorkloadStep *))
{
    const Graph *graph = workload->graph;
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        if (test(step) && (workload->main == graph->loops.count ||
                           loop_holds(graph, workload->main, block_index(graph, step->statement))))
            return step->statement;
    return NONE;
}

void note_excess(HazardSearch *search, const Work *excess, bool (*test)(const WorkloadStep *))
{
    const Workload *own = search->own;
    Work rest = *whole_work(own);
    work_add(&rest, excess, -main_body(own)->runs);
    double saving = own->cost - total_cost(&rest, own->residence);
    if (saving >= LEAST_SHARE * own->cost)
        note_saving(search, first_in_main(own, test), saving);
}

bool is_global_load(const WorkloadStep *step)
{
    const Form *form = step->form;
    return is_thread_copy(form) || expects_bulk_copy(form) ||
           (form->opcode == OP_LD && (form->space == SPACE_GLOBAL || form->space == SPACE_GENERIC));
}

uint32_t count_arrays(const HazardSearch *search, const Workload *workload)
{
    Map seen = {0};
    uint32_t count = 0;
    FOR_EACH (const Access, access, &workload->accesses)
        if (access->kind == ACCESS_LOAD && access->space != SPACE_SHARED)
            count += !(
                *map_at(search->arena, &seen, address_lineage(workload, access).array + 1ULL, 0))++;
    return count;
}

const char *unit_of_work(const Workload *workload)
{
    return workload->main < workload->graph->loops.count ? "an iteration" : "a thread";
}

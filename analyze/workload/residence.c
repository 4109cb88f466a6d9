#include "analyze/workload/residence.h"

#include "analyze/facts/footprint.h"
#include "analyze/workload/instruction_work.h"

enum { USUAL_BLOCK_WARPS = 8, USUAL_WARPS = 64, OTHER_REGISTERS = 24, MOST_REGISTERS = 255 };

static bool is_carried(const Graph *graph, uint32_t phi)
{
    IndexList inputs = inputs_of(graph, phi);
    FOR_EACH (const uint32_t, input, &inputs)
        if (*input == NONE)
            return false;
    return true;
}

/* Without ptxas, the values that a loop carries round show how many it needs at least. */
static uint32_t estimate_registers(const Graph *graph)
{
    uint64_t most = 0;
    FOR_EACH (const Loop, loop, &graph->loops) {
        IndexList phis = list_at(&graph->phis, loop->header);
        uint64_t bits = 0;
        FOR_EACH (const uint32_t, phi, &phis)
            if (is_carried(graph, *phi))
                bits += register_bits(graph->module, graph->definitions.items[*phi].reg);
        most = MAX(most, bits / 32);
    }
    return (uint32_t)MIN(most + OTHER_REGISTERS, MOST_REGISTERS);
}

static bool is_barrier_step(const WorkloadStep *step)
{
    return is_block_barrier(step->form);
}

void find_residence(Workload *workload, BlockShape block)
{
    Footprint footprint = {0};
    if (workload->graph->function->is_kernel)
        footprint = footprint_of(workload->analysis, workload->function, block);
    Demand demand = demand_of(&footprint);
    if (!footprint.is_assembled)
        demand.registers = estimate_registers(workload->graph);
    Occupancy occupancy = occupancy_on(footprint.architecture, demand);
    workload->block_warps =
        footprint.threads ? (footprint.threads + WARP_SIZE - 1) / WARP_SIZE : USUAL_BLOCK_WARPS;
    uint32_t warps = occupancy.architecture ? occupancy.warps : USUAL_WARPS,
             together = count_steps(workload, is_barrier_step) ? workload->block_warps : 1;
    workload->residence = (Residence){MAX(warps, workload->block_warps), together};
}

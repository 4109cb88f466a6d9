#include "analyze/workload/workload.h"

#include "analyze/facts/place.h"
#include "analyze/workload/loop_bodies.h"
#include "analyze/workload/main_loop.h"
#include "analyze/workload/residence.h"

static Traits traits_at(const Workload *workload, uint32_t index, const Traits *by_form)
{
    const Statement *statement = statement_at(workload->module, index);
    Traits traits = by_form[statement->id];
    /* A generic access that is known to go to the frame. */
    if (workload->analysis->owners[index] == OWNER_LOCAL_MEMORY &&
        form_of(workload->module, statement)->class == CLASS_MEMORY)
        return TRAIT_BIT(TRAIT_LOCAL_ACCESS);
    return traits ? confirm_traits(&workload->analysis->graphs, workload->function, index, traits)
                  : 0;
}

static double payload_of(const WorkloadStep *step)
{
    const Form *form = step->form;
    if (form->class == CLASS_MEMORY)
        return form->space == SPACE_PARAM || has_trait(step, TRAIT_LOCAL_ACCESS) ? 0 : form->lanes;
    if (form->class == CLASS_ARITHMETIC)
        return form->type.kind == KIND_FLOAT && form->opcode != OP_DIV ? form->lanes : 0;
    return form->class > CLASS_MEMORY && form->class != CLASS_CONTROL;
}

static void add_step(Arena *arena, Workload *workload, WorkloadStep step)
{
    double payload = payload_of(&step);
    ARRAY_PUSH(arena, &workload->steps, step);
    workload->multiplies_matrices |=
        step.form->class == CLASS_MATRIX && is_matrix_product(step.form);
    workload->payload += payload * runs_of(workload, step.statement);
    workload->bodies[body_of(workload, step.statement)].payload += payload;
}

static Accesses own_accesses(Arena *arena, const Workload *workload)
{
    Accesses accesses = find_accesses(arena, workload->lanes);
    uint32_t kept = 0;
    FOR_EACH (const Access, access, &accesses)
        if (is_ordinary_code(workload->analysis->owners[access->statement]))
            accesses.items[kept++] = *access;
    accesses.count = kept;
    return accesses;
}

Workload weigh_function(Arena *arena, const Analysis *analysis, uint32_t function,
                        const Traits *traits, BlockShape block, unsigned target)
{
    const Module *module = &analysis->module;
    const Graph *graph = graph_of(&analysis->graphs, function);
    Workload workload = {.analysis = analysis,
                         .module = module,
                         .function = function,
                         .tally = &analysis->functions[function].tally,
                         .graph = graph,
                         .gpu = typical_gpu(target),
                         .lanes = lanes_open(arena, graph, block),
                         .instructions = ARENA_NEW(arena, double, graph->blocks.count),
                         .lineages = find_lineages(arena, graph),
                         .bodies = list_bodies(arena, analysis, graph)};
    FOR_EACH_INDEX (i, graph->function->statements) {
        const Statement *statement = statement_at(module, i);
        Owner owner = analysis->owners[i];
        if (!is_instruction(statement) || owner == OWNER_ASSERT || owner == OWNER_PRINTF)
            continue;
        const Form *form = form_of(module, statement);
        workload.instructions[block_index(graph, i)]++;
        if (owner != OWNER_ROUTINE)
            add_step(arena, &workload, (WorkloadStep){i, traits_at(&workload, i, traits), form});
    }
    workload.accesses = own_accesses(arena, &workload);
    find_residence(&workload, block);
    measure_bodies(arena, &workload);
    workload.cost = total_cost(whole_work(&workload), workload.residence);
    workload.main = find_main_body(arena, &workload);
    return workload;
}

const Access *access_at(const Workload *workload, uint32_t statement, Space space)
{
    const Access *items = workload->accesses.items;
    uint32_t first = 0;
    for (uint32_t end = workload->accesses.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (items[middle].statement < statement)
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < workload->accesses.count && items[first].statement == statement; first++)
        if (space == SPACE_GENERIC || items[first].space == space)
            return &items[first];
    return NULL;
}

bool stands_with_routine(const Workload *workload, uint32_t statement)
{
    const Module *module = workload->module;
    const Analysis *analysis = workload->analysis;
    const Location *own = own_location(module, statement_at(module, statement));
    if (!own || !own->column)
        return false;
    FOR_EACH_INDEX (i, analysis->functions[workload->function].sites) {
        const Site *site = &analysis->sites.items[i];
        const Location *call = own_location(module, statement_at(module, site->anchor));
        if (site->kind != SITE_FAST && call && call->file == own->file && call->line == own->line &&
            call->column == own->column)
            return true;
    }
    return false;
}

int64_t count_steps(const Workload *workload, bool (*test)(const WorkloadStep *))
{
    int64_t count = 0;
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        count += test(step);
    return count;
}

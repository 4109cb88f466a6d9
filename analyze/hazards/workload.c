#include "analyze/hazards/workload.h"

#include "analyze/facts/place.h"
#include "analyze/values/induction.h"

/* A loop whose bound is known only at run time is taken to iterate this often. */
enum { USUAL_TRIPS = 32, MOST_TRIPS = 4096 };
#define MOST_RUNS 1e15

enum { ACCESS_COST = 4 * SECTOR_COST }; /* a float for each lane */

static double *estimate_runs(Arena *arena, const Graph *graph)
{
    double *of_loop = ARENA_NEW(arena, double, graph->loops.count),
           *runs = ARENA_NEW(arena, double, graph->blocks.count);
    for (uint32_t i = graph->loops.count; i-- > 0;) {
        const Loop *loop = &graph->loops.items[i];
        uint64_t known = course_of(graph, i)->trips;
        double trips = known ? (double)MIN(known, MOST_TRIPS) : USUAL_TRIPS;
        of_loop[i] = MIN(trips * (loop->parent == NONE ? 1 : of_loop[loop->parent]), MOST_RUNS);
    }
    FOR_EACH (const uint32_t, index, &graph->order) {
        uint32_t loop = graph->blocks.items[*index].loop;
        runs[*index] = loop == NONE ? 1 : of_loop[loop];
    }
    return runs;
}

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

static double work_of(const WorkloadStep *step)
{
    const Form *form = step->form;
    if (form->class == CLASS_MEMORY)
        return form->space == SPACE_PARAM || has_trait(step, TRAIT_LOCAL_ACCESS) ? 0 : form->lanes;
    if (form->class == CLASS_ARITHMETIC)
        return form->type.kind == KIND_FLOAT && form->opcode != OP_DIV ? form->lanes : 0;
    return form->class > CLASS_MEMORY && form->class != CLASS_CONTROL;
}

static double cost_of(const Form *form)
{
    bool is_far = form->space == SPACE_GLOBAL || form->space == SPACE_GENERIC;
    return is_far && form->class >= CLASS_MEMORY && form->class <= CLASS_TEXTURE ? ACCESS_COST : 1;
}

static void add_step(Arena *arena, Workload *workload, WorkloadStep step)
{
    double work = work_of(&step);
    ARRAY_PUSH(arena, &workload->steps, step);
    workload->work += work * runs_of(workload, step.statement);
    workload->work_in_loop[loop_slot(workload->graph, step.statement)] += work;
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
                        const Traits *traits, BlockShape block)
{
    const Module *module = &analysis->module;
    const Graph *graph = graph_of(&analysis->graphs, function);
    Workload workload = {.analysis = analysis,
                         .module = module,
                         .function = function,
                         .tally = &analysis->functions[function].tally,
                         .graph = graph,
                         .lanes = lanes_open(arena, graph, block),
                         .instructions = ARENA_NEW(arena, double, graph->blocks.count),
                         .runs = estimate_runs(arena, graph),
                         .work_in_loop = ARENA_NEW(arena, double, graph->loops.count + 1)};
    FOR_EACH_INDEX (i, graph->function->statements) {
        const Statement *statement = statement_at(module, i);
        Owner owner = analysis->owners[i];
        if (!is_instruction(statement) || owner == OWNER_ASSERT || owner == OWNER_PRINTF)
            continue;
        const Form *form = form_of(module, statement);
        workload.instructions[block_index(graph, i)]++;
        workload.cost += (owner == OWNER_ROUTINE ? 1 : cost_of(form)) * runs_of(&workload, i);
        if (owner != OWNER_ROUTINE)
            add_step(arena, &workload, (WorkloadStep){i, traits_at(&workload, i, traits), form});
    }
    workload.accesses = own_accesses(arena, &workload);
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

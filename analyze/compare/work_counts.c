#include "analyze/compare/work_counts.h"

#include "analyze/facts/footprint.h"
#include "analyze/workload/workload.h"

static CostlyKind kind_of_access(const Form *form)
{
    switch (form->space) {
    case SPACE_GLOBAL:
        return form->opcode == OP_ST ? COSTLY_GLOBAL_STORES : COSTLY_GLOBAL_LOADS;
    case SPACE_SHARED:
        return COSTLY_SHARED_ACCESSES;
    case SPACE_LOCAL:
        return COSTLY_LOCAL_ACCESSES;
    case SPACE_GENERIC:
        return COSTLY_GENERIC_ACCESSES;
    default:
        return COSTLY_KIND_COUNT;
    }
}

/* COSTLY_KIND_COUNT for an instruction that is cheap. */
static CostlyKind kind_of_step(const WorkloadStep *step)
{
    static const struct {
        Trait trait;
        CostlyKind kind;
    } BY_TRAIT[] = {{TRAIT_DOUBLE, COSTLY_DOUBLES},
                    {TRAIT_INTEGER_DIVISION, COSTLY_INTEGER_DIVISIONS},
                    {TRAIT_ROUNDED_DIVISION, COSTLY_FLOAT_DIVISIONS},
                    {TRAIT_FULL_DIVISION, COSTLY_FLOAT_DIVISIONS},
                    {TRAIT_ROUNDED_SQRT, COSTLY_FLOAT_DIVISIONS}};
    const Form *form = step->form;
    for (size_t i = 0; i < COUNT_OF(BY_TRAIT); i++)
        if (has_trait(step, BY_TRAIT[i].trait))
            return BY_TRAIT[i].kind;
    if (form->opcode == OP_LD || form->opcode == OP_ST)
        return kind_of_access(form);
    if (form->opcode == OP_BAR || form->opcode == OP_BARRIER)
        return has_modifier(form, "warp") ? COSTLY_WARP_OPERATIONS : COSTLY_BARRIERS;
    if (form->class == CLASS_ARITHMETIC && form->type.kind == KIND_FLOAT && form->lanes > 1)
        return COSTLY_PACKED_OPERATIONS;
    if (form->class == CLASS_ATOMIC)
        return form->space == SPACE_SHARED ? COSTLY_SHARED_ATOMICS : COSTLY_GLOBAL_ATOMICS;
    return form->class == CLASS_WARP     ? COSTLY_WARP_OPERATIONS
           : form->class == CLASS_MATRIX ? COSTLY_TENSOR_OPERATIONS
                                         : COSTLY_KIND_COUNT;
}

static void count_patterns(const Workload *workload, CostlyCounts *counts)
{
    FOR_EACH (const Access, access, &workload->accesses) {
        if (access->space == SPACE_SHARED)
            continue;
        bool is_known = access->certainty == PATTERN_KNOWN && access->space == SPACE_GLOBAL &&
                        !assumed_width(workload->lanes);
        if (is_known && is_wasteful(access))
            counts->uncoalesced++;
        else if (is_known && access->used < 2 * access->needed)
            counts->coalesced++;
        else
            counts->of_unknown_pattern++;
    }
}

static uint32_t count_own_loops(const Workload *workload)
{
    const Graph *graph = workload->graph;
    uint32_t count = 0;
    FOR_EACH (const Loop, loop, &graph->loops) {
        uint32_t last = range_end(graph->blocks.items[loop->header].statements) - 1;
        count +=
            workload->analysis->owners[loop->test == NONE ? last : loop->test] != OWNER_ROUTINE;
    }
    return count;
}

static void add_function(const Analysis *analysis, uint32_t function, const Traits *traits,
                         BlockShape block, CostlyCounts *counts)
{
    Arena scratch = {0};
    const FunctionFacts *facts = &analysis->functions[function];
    Workload workload = weigh_function(&scratch, analysis, function, traits, block,
                                       target_number(analysis->module.target));
    FOR_EACH (const WorkloadStep, step, &workload.steps) {
        CostlyKind kind = kind_of_step(step);
        if (kind != COSTLY_KIND_COUNT)
            counts->of[kind]++;
        counts->of[COSTLY_READ_ONLY_LOADS] += has_trait(step, TRAIT_READ_ONLY_LOAD);
        counts->of[COSTLY_VECTOR_ACCESSES] +=
            kind >= COSTLY_GLOBAL_LOADS && kind < COSTLY_KIND_COUNT && step->form->lanes > 1;
    }
    FOR_EACH_INDEX (i, facts->sites)
        counts->of[COSTLY_ROUTINES] += analysis->sites.items[i].kind != SITE_FAST;
    counts->of[COSTLY_LOOPS] += count_own_loops(&workload);
    counts->instructions += (uint32_t)facts->size.instructions;
    FOR_EACH_INDEX (i, workload.graph->function->statements)
        counts->in_loops +=
            is_instruction(statement_at(workload.module, i)) && loop_depth(workload.graph, i);
    count_patterns(&workload, counts);
    arena_free(&scratch);
}

CostlyCounts count_work(const Analysis *analysis, uint32_t function, BlockShape block)
{
    Arena scratch = {0};
    const Module *module = &analysis->module;
    const Traits *traits = traits_by_form(&scratch, module);
    bool *is_reached = ARENA_NEW(&scratch, bool, module->functions.count);
    CostlyCounts counts = {0};
    is_reached[function] = true;
    spread_reach(analysis, is_reached);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (!is_reached[i] || !module->functions.items[i].has_body ||
            (i != function && analysis->functions[i].serves != NO_ROUTINE))
            continue;
        counts.has_callees |= i != function;
        add_function(analysis, i, traits, block, &counts);
    }
    counts.of[COSTLY_LOCAL_ACCESSES] *= !is_frameless(analysis, function);
    arena_free(&scratch);
    return counts;
}

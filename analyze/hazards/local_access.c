/* Loads and stores in a thread's own stack frame. */
#include "analyze/hazards/rule.h"

#include "analyze/facts/footprint.h"
#include "analyze/values/alias.h"
#include "support/text.h"

enum { LOCAL_COST = 12, FAR_MORE_OFTEN = 4 };

static void find(HazardSearch *search)
{
    if (is_frameless(search->own->analysis, search->own->function))
        return;
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        if (has_trait(step, TRAIT_LOCAL_ACCESS) &&
            !stands_with_routine(search->own, step->statement))
            note_occurrence(search, step->statement, LOCAL_COST);
}

static double accesses_in_a_run(const Workload *workload)
{
    double runs = 0;
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        if (has_trait(step, TRAIT_LOCAL_ACCESS))
            runs += runs_of(workload, step->statement);
    return runs;
}

/* A frame that the assembler has not enlarged holds nothing that was in registers before. It is
 * news only if the function used it already, and now does so far more often. */
static bool is_news(const HazardSearch *search)
{
    if (!search->other)
        return true;
    double before = accesses_in_a_run(search->other);
    if (before > 0 && accesses_in_a_run(search->own) > FAR_MORE_OFTEN * before)
        return true;
    Footprint own = footprint_of(search->own->analysis, search->own->function, (BlockShape){0}),
              other =
                  footprint_of(search->other->analysis, search->other->function, (BlockShape){0});
    return !own.is_assembled || !other.is_assembled ||
           own.figures.of[FIGURE_STACK] > other.figures.of[FIGURE_STACK];
}

/* The parameter of the function itself, passed as bytes, from which a value was loaded. */
static const Variable *aggregate_behind(const Graph *graph, const Operand *value)
{
    const Module *module = graph->module;
    Frame *frame = frame_of(graph);
    const Statement *load = maker_of(frame, without_casts(address_value(frame, value)));
    if (!load || !has_opcode(module, load, OP_LD) || form_of(module, load)->space != SPACE_PARAM ||
        !address_of(module, load))
        return NULL;
    const Value *base = address_base(address_value(frame, address_of(module, load)));
    FOR_EACH_INDEX (i, graph->function->parameters) {
        const Variable *parameter = &module->variables.items[i];
        if (base && is_symbol(base, SYMBOL_VARIABLE) &&
            equals(base->name, name_text(module, parameter->name)))
            return parameter->dimensions.count ? parameter : NULL;
    }
    return NULL;
}

/* NULL unless the stores that fill the frame from a parameter outweigh all others. */
static const Variable *copied_parameter(const HazardSearch *search)
{
    const Module *module = search->own->module;
    const Variable *largest = NULL;
    double balance = 0;
    FOR_EACH (const Occurrence, occurrence, &search->occurrences) {
        const Statement *store = statement_at(module, occurrence->statement);
        const Operand *value =
            has_opcode(module, store, OP_ST) ? operand_at(module, store, 1) : NULL;
        if (!value)
            continue;
        const Variable *source =
            aggregate_behind(search->own->graph, is_group(value) && value->id ? value + 1 : value);
        balance += source ? occurrence->weight : -occurrence->weight;
        if (source && (!largest || variable_size(module, source) > variable_size(module, largest)))
            largest = source;
    }
    return balance > 0 ? largest : NULL;
}

static const Wording COPIED_PARAMETER = {
    "local-memory",
    "A local copy of a parameter",
    "A struct or array that is passed by value was copied to local memory, by every thread, "
    "because "
    "it is indexed at run time, written to, or has its address taken.",
    "Pass it on by const reference, and do not write to it. Declare a kernel's parameter const "
    "__grid_constant__ (CUDA 11.7, sm_70), or pass a pointer to the data.",
    "The function can no longer change its copy.",
    .fix_for = NO_FLAG_FOR_IT("Pass it on by const reference and do not write to it, or pass a "
                              "pointer to the data in global or constant memory.")};

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const char *counts = contrast_occurrences(search, other, "local access");
    const Variable *parameter = copied_parameter(search);
    (void)occurrence;
    if (!parameter)
        return (Remark){.text = counts};
    int64_t size = (int64_t)variable_size(search->own->module, parameter);
    return (Remark){.text = arena_format(search->arena,
                                         "each thread copies a by-value parameter of %s to local "
                                         "memory: %s",
                                         counted(search->arena, size, "byte"), counts),
                    .wording = &COPIED_PARAMETER};
}

const Hazard LOCAL_MEMORY_RULE = {.cause = CAUSE_LOCAL_MEMORY,
                                  .flags = COMES_WITH_DEBUG | VARIES,
                                  .traits = TRAIT_BIT(TRAIT_LOCAL_ACCESS),
                                  .find = find,
                                  .is_news = is_news,
                                  .describe = describe};

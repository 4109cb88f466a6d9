#include "analyze/hazards/new_parameters.h"

#include "analyze/values/frame.h"
#include "analyze/values/notation.h"

enum { DEEPEST_OPERAND = 4 };

typedef struct {
    const Value *parameter; /* the first new one */
    bool has_other_input;
} ValueInputs;

static void find_inputs(const HazardSearch *search, const Value *value, int depth,
                        ValueInputs *inputs)
{
    if (is_symbol(value, SYMBOL_PARAMETER) &&
        search->old_positions[parameter_position(value)] == NONE)
        inputs->parameter = inputs->parameter ? inputs->parameter : value;
    else if (!is_constant(value) && (!value->count || depth == DEEPEST_OPERAND))
        inputs->has_other_input = true;
    for (uint32_t i = 0; i < value->count && depth < DEEPEST_OPERAND; i++)
        find_inputs(search, value->operands[i], depth + 1, inputs);
}

static const Value *in_stride(const HazardSearch *search, uint32_t statement)
{
    const Access *access = access_at(search->own, statement, SPACE_GENERIC);
    const Algebra *algebra = lanes_algebra(search->own->lanes);
    ValueInputs inputs = {0};
    if (!access || access->certainty != PATTERN_IF_FAR)
        return NULL;
    FOR_EACH (const SumTerm, term, access->sum)
        if (term->factor.spread && algebra->symbols.items[term->symbol].value)
            find_inputs(search, algebra->symbols.items[term->symbol].value, 0, &inputs);
    return inputs.parameter;
}

static const Value *in_guard(const HazardSearch *search, uint32_t statement)
{
    const Graph *graph = search->own->graph;
    for (uint32_t at = block_of(graph, statement)->guard; at != NONE;
         at = graph->guards.items[at].parent) {
        const Statement *branch = statement_at(graph->module, graph->guards.items[at].branch);
        ValueInputs inputs = {0};
        find_inputs(search, guard_value(frame_of(graph), branch), 0, &inputs);
        if (inputs.parameter && !inputs.has_other_input)
            return inputs.parameter;
    }
    return NULL;
}

const char *deciding_parameter(const HazardSearch *search, uint32_t statement)
{
    if (!search->old_positions || statement == NONE)
        return NULL;
    const Value *parameter = in_stride(search, statement);
    parameter = parameter ? parameter : in_guard(search, statement);
    return parameter ? write_value(&(Notation){.arena = search->arena}, parameter, 1) : NULL;
}

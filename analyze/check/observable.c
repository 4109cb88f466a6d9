#include "analyze/check/observable.h"

#include "analyze/facts/symbols.h"

/* A result, a parameter or a register at module scope can be read outside the function. */
static bool outlives_function(const Graph *graph, uint32_t reg)
{
    const Module *module = graph->module;
    const Variable *variable = &module->variables.items[module->registers.items[reg].variable];
    return variable->function == NONE || variable->statement == graph->function->statements.first;
}

static bool is_clock(const Module *module, const Operand *operand)
{
    return operand->kind == OPERAND_SYMBOL && is_clock_name(name_text(module, operand->id));
}

bool is_observable(const Graph *graph, const Statement *instruction)
{
    bool writes_register = false;
    FOR_EACH_OPERAND (operand, graph->module, instruction) {
        bool is_written = operand->flags & IS_WRITTEN;
        if (is_clock(graph->module, operand) ||
            (is_written && outlives_function(graph, operand->id)))
            return true;
        writes_register |= is_written;
    }
    const Form *form = form_of(graph->module, instruction);
    return !writes_register || form->has_effect || may_become_call(form);
}

bool is_work(const Form *form)
{
    return form->class == CLASS_ARITHMETIC || form->class == CLASS_SPECIAL_FUNCTION ||
           form->class == CLASS_LOGIC || form->class == CLASS_TEXTURE ||
           (form->class == CLASS_MEMORY && form->space != SPACE_PARAM);
}

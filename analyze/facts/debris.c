#include "analyze/facts/debris.h"

#include "analyze/facts/symbols.h"
#include "support/text.h"

bool is_idle_kernel(const Analysis *analysis, uint32_t index)
{
    const Module *module = &analysis->module;
    const Function *function = &module->functions.items[index];
    if (function->is_stray)
        return true;
    if (!function->is_kernel || function->parameters.count ||
        analysis->functions[index].size.instructions > 1)
        return false;
    Arena scratch = {0};
    const char *name = demangle(&scratch, name_text(module, function->name));
    bool is_of_library = strstr(name, "::") && strchr(name, '<');
    arena_free(&scratch);
    return is_of_library;
}

bool is_idle_object(const Analysis *analysis, const Variable *variable)
{
    const Module *module = &analysis->module;
    if (variable_size(module, variable) > 1 || !variable->dimensions.count ||
        !starts_with(name_text(module, variable->name), "_ZN"))
        return false;
    for (uint32_t i = 0; i < module->functions.count; i++)
        FOR_EACH (const uint32_t, used, &analysis->functions[i].variables)
            if (&module->variables.items[*used] == variable)
                return false;
    return true;
}

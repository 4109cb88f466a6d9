#include "analyze/facts/numba_arguments.h"

#include "analyze/facts/symbols.h"
#include "support/text.h"

enum { MOST_DIMENSIONS = 32 };

static Function *lone_kernel(Analysis *analysis)
{
    Function *kernel = NULL;
    FOR_EACH (Function, function, &analysis->module.functions) {
        if (function->is_kernel && kernel)
            return NULL;
        kernel = function->is_kernel ? function : kernel;
    }
    return analysis->build.producer == PRODUCER_NUMBA ? kernel : NULL;
}

/* "Array<float, 2, C, mutable, aligned>" */
static bool add_array(Arena *arena, const char *name, const char *type, Strings *names)
{
    static const char *const FIELDS[] = {".meminfo", ".parent", ".size", ".itemsize", ""};
    static const char *const LISTS[] = {"shape", "strides"};
    Strings arguments = template_arguments(arena, type);
    uint64_t dimensions = arguments.count > 1 ? strtoull(arguments.items[1], NULL, 10) : 0;
    if (dimensions > MOST_DIMENSIONS)
        return false;
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        ARRAY_PUSH(arena, names, arena_format(arena, "%s%s", name, FIELDS[i]));
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        for (unsigned axis = 0; axis < dimensions; axis++)
            ARRAY_PUSH(arena, names, arena_format(arena, "%s.%s[%u]", name, LISTS[i], axis));
    return true;
}

/* None if a type is one that may take no parameter or several, such as a tuple. */
static Strings flattened_names(Module *module, const Function *kernel)
{
    Arena *arena = &module->arena;
    Strings names = {0},
            types = parameter_types(arena, demangle(arena, name_text(module, kernel->name)));
    for (uint32_t i = 0; i < types.count; i++) {
        const char *name = arena_format(arena, "arg%u", i), *type = types.items[i];
        if (starts_with(type, "unsigned ") ||
            is_one_of(type, "float double half bool int short long") || equals(type, "long long") ||
            equals(type, "signed char"))
            ARRAY_PUSH(arena, &names, name);
        else if (!starts_with(type, "Array<") || !add_array(arena, name, type, &names))
            return (Strings){0};
    }
    return names.count == kernel->parameters.count ? names : (Strings){0};
}

static void declare(Module *module, Function *kernel, const Strings *names)
{
    SourceParameter *declared = ARENA_NEW(&module->arena, SourceParameter, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        declared[i].name = names->items[i];
    kernel->declared = declared;
}

void name_numba_arguments(Analysis *own, Analysis *other)
{
    Function *kernel = lone_kernel(own), *counterpart = other ? lone_kernel(other) : NULL;
    if (!kernel || (other && !counterpart))
        return;
    Arena *arena = &own->module.arena;
    Strings names = flattened_names(&own->module, kernel),
            others = other ? flattened_names(&other->module, counterpart) : names;
    if (!names.count || !equals(join_with(arena, &names, " "), join_with(arena, &others, " ")))
        return;
    declare(&own->module, kernel, &names);
    if (other)
        declare(&other->module, counterpart, &others);
}

/* PTX does not say which modules are linked together, so the findings here are warnings. */
#include "analyze/check/linking.h"

#include "analyze/facts/symbols.h"
#include "support/map.h"
#include "support/text.h"

typedef struct {
    const Export *export;
    uint32_t module;
    uint32_t next; /* the next definition of that name, or NONE */
} LinkedSymbol;

typedef struct {
    Arena *arena, scratch;
    CheckedModules *modules;
    ARRAY(LinkedSymbol) definitions;
    Map first;       /* by name: an index into definitions */
    bool *is_linked; /* by module */
} Linker;

static unsigned gpu_of(const CheckedModule *module)
{
    return current_number(parse_target(module->target).number);
}

/* Goes backwards, so that each chain is in the order of the modules. */
static void index_definitions(Linker *linker)
{
    for (uint32_t i = linker->modules->count; i-- > 0;)
        FOR_EACH (const Export, export, &linker->modules->items[i].exports) {
            uint32_t *first =
                map_at(&linker->scratch, &linker->first, hash_string(export->name), NONE);
            ARRAY_PUSH(&linker->scratch, &linker->definitions, (LinkedSymbol){export, i, *first});
            *first = linker->definitions.count - 1;
        }
}

static const LinkedSymbol *definition_at(const Linker *linker, uint32_t index)
{
    return index == NONE ? NULL : &linker->definitions.items[index];
}

static const LinkedSymbol *first_definition(const Linker *linker, const char *name)
{
    return definition_at(linker, map_get(&linker->first, hash_string(name)));
}

/* A definition serves if it can be built for the GPU of the module that needs it. */
static bool resolve(Linker *linker, const CheckedModule *module, Problem *problem)
{
    const LinkedSymbol *first = first_definition(linker, problem->missing);
    bool is_resolved = false;
    for (const LinkedSymbol *d = first; d; d = definition_at(linker, d->next)) {
        const CheckedModule *provider = &linker->modules->items[d->module];
        if (runs_on(parse_target(provider->target), gpu_of(module)))
            is_resolved = linker->is_linked[d->module] = true;
    }
    if (first && !is_resolved) {
        const CheckedModule *provider = &linker->modules->items[first->module];
        problem->message = arena_format(
            linker->arena, "Nothing here defines %s for %s. The definition in %s is for %s.",
            demangle(linker->arena, problem->missing), module->target, provider->name,
            provider->target);
    }
    return is_resolved;
}

static void resolve_module(Linker *linker, uint32_t index)
{
    CheckedModule *module = &linker->modules->items[index];
    uint32_t kept = 0;
    linker->is_linked[index] |=
        module->optix == OPTIX_MODERN || module->is_relocatable || !module->kernels;
    FOR_EACH (Problem, problem, &module->problems) {
        linker->is_linked[index] |= problem->missing != NULL;
        if (!problem->missing || !resolve(linker, module, problem))
            module->problems.items[kept++] = *problem;
    }
    module->problems.count = kept;
}

static bool have_same_exports(const CheckedModule *a, const CheckedModule *b)
{
    bool are_same = a->exports.count == b->exports.count;
    for (uint32_t i = 0; are_same && i < a->exports.count; i++)
        are_same = equals(a->exports.items[i].name, b->exports.items[i].name);
    return are_same;
}

/* A build folder holds one module many times: as PTX, in an object and in a library. Legacy OptiX
 * links nothing. */
static bool do_clash(const Linker *linker, const LinkedSymbol *earlier, uint32_t later)
{
    const CheckedModule *a = &linker->modules->items[earlier->module],
                        *b = &linker->modules->items[later];
    bool is_copy = a->file != b->file && (a->is_embedded || b->is_embedded);
    return earlier->export->code && linker->is_linked[earlier->module] && !a->is_fragment &&
           !b->is_fragment && a->optix != OPTIX_LEGACY && b->optix != OPTIX_LEGACY &&
           equals(a->target, b->target) && !(is_copy && have_same_exports(a, b));
}

static void report_clash(Linker *linker, CheckedModule *module, const Export *export,
                         const LinkedSymbol *earlier)
{
    Arena *arena = linker->arena;
    Problem problem = {
        .id = CHECK_DEFINED_TWICE,
        .severity = SEVERITY_WARNING,
        .line = export->line,
        .code = export->code,
        .message = arena_format(
            arena, "%s is also defined at %s:%u, so the two modules cannot be linked together.",
            demangle(arena, export->name), linker->modules->items[earlier->module].name,
            earlier->export->line),
        .fix = check_wording(CHECK_DEFINED_TWICE)->fix};
    ARRAY_PUSH(arena, &module->problems, problem);
}

static void find_clashes(Linker *linker, uint32_t index)
{
    CheckedModule *module = &linker->modules->items[index];
    FOR_EACH (const Export, export, &module->exports) {
        const LinkedSymbol *d = export->code ? first_definition(linker, export->name) : NULL;
        while (d && d->module < index && !do_clash(linker, d, index))
            d = definition_at(linker, d->next);
        if (d && d->module < index)
            report_clash(linker, module, export, d);
    }
    sort_problems(module);
}

void link_modules(Arena *arena, CheckedModules *modules)
{
    Linker linker = {.arena = arena, .modules = modules};
    linker.is_linked = ARENA_NEW(&linker.scratch, bool, modules->count);
    index_definitions(&linker);
    for (uint32_t i = 0; i < modules->count; i++)
        resolve_module(&linker, i);
    for (uint32_t i = 0; i < modules->count; i++)
        if (linker.is_linked[i])
            find_clashes(&linker, i);
    arena_free(&linker.scratch);
}

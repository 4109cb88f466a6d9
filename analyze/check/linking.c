/* PTX does not say which modules are linked together, so the findings here are warnings. */
#include "analyze/check/linking.h"

#include "analyze/facts/symbols.h"
#include "support/map.h"
#include "support/text.h"

typedef struct {
    const ExportedSymbol *export;
    uint32_t module;
    uint32_t next; /* the next definition of that name, or NONE */
} LinkedSymbol;

typedef struct {
    Arena *arena, scratch;
    CheckedModules *modules;
    ARRAY(LinkedSymbol) definitions;
    Map first;       /* by name: an index into definitions */
    bool *is_linked; /* by module */
} SymbolTable;

static unsigned gpu_of(const CheckedModule *module)
{
    return current_number(parse_target(module->target).number);
}

/* Goes backwards, so that each chain is in the order of the modules. */
static void index_definitions(SymbolTable *table)
{
    for (uint32_t i = table->modules->count; i-- > 0;)
        FOR_EACH (const ExportedSymbol, export, &table->modules->items[i].exports) {
            uint32_t *first =
                map_at(&table->scratch, &table->first, hash_string(export->name), NONE);
            ARRAY_PUSH(&table->scratch, &table->definitions, (LinkedSymbol){export, i, *first});
            *first = table->definitions.count - 1;
        }
}

static const LinkedSymbol *definition_at(const SymbolTable *table, uint32_t index)
{
    return index == NONE ? NULL : &table->definitions.items[index];
}

static const LinkedSymbol *first_definition(const SymbolTable *table, const char *name)
{
    return definition_at(table, map_get(&table->first, hash_string(name)));
}

/* A definition serves if it can be built for the GPU of the module that needs it. */
static bool resolve(SymbolTable *table, const CheckedModule *module, Problem *problem)
{
    const LinkedSymbol *first = first_definition(table, problem->missing);
    bool is_resolved = false;
    for (const LinkedSymbol *d = first; d; d = definition_at(table, d->next)) {
        const CheckedModule *provider = &table->modules->items[d->module];
        if (runs_on(parse_target(provider->target), gpu_of(module)))
            is_resolved = table->is_linked[d->module] = true;
    }
    if (first && !is_resolved) {
        const CheckedModule *provider = &table->modules->items[first->module];
        problem->message = arena_format(
            table->arena, "Nothing here defines %s for %s. The definition in %s is for %s.",
            demangle(table->arena, problem->missing), module->target, provider->name,
            provider->target);
    }
    return is_resolved;
}

static void resolve_module(SymbolTable *table, uint32_t index)
{
    CheckedModule *module = &table->modules->items[index];
    uint32_t kept = 0;
    table->is_linked[index] |=
        module->optix == OPTIX_MODERN || module->is_relocatable || !module->kernels;
    FOR_EACH (Problem, problem, &module->problems) {
        table->is_linked[index] |= problem->missing != NULL;
        if (!problem->missing || !resolve(table, module, problem))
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
static bool do_clash(const SymbolTable *table, const LinkedSymbol *earlier, uint32_t later)
{
    const CheckedModule *a = &table->modules->items[earlier->module],
                        *b = &table->modules->items[later];
    bool is_copy = a->file != b->file && (a->is_embedded || b->is_embedded);
    return earlier->export->code && table->is_linked[earlier->module] && !a->is_fragment &&
           !b->is_fragment && a->optix != OPTIX_LEGACY && b->optix != OPTIX_LEGACY &&
           equals(a->target, b->target) && !(is_copy && have_same_exports(a, b));
}

static void report_clash(SymbolTable *table, CheckedModule *module, const ExportedSymbol *export,
                         const LinkedSymbol *earlier)
{
    Arena *arena = table->arena;
    Problem problem = {
        .id = CHECK_DEFINED_TWICE,
        .severity = SEVERITY_WARNING,
        .line = export->line,
        .code = export->code,
        .message = arena_format(
            arena, "%s is also defined at %s:%u, so the two modules cannot be linked together.",
            demangle(arena, export->name), table->modules->items[earlier->module].name,
            earlier->export->line),
        .fix = check_wording(CHECK_DEFINED_TWICE)->fix};
    ARRAY_PUSH(arena, &module->problems, problem);
}

static void find_clashes(SymbolTable *table, uint32_t index)
{
    CheckedModule *module = &table->modules->items[index];
    FOR_EACH (const ExportedSymbol, export, &module->exports) {
        const LinkedSymbol *d = export->code ? first_definition(table, export->name) : NULL;
        while (d && d->module < index && !do_clash(table, d, index))
            d = definition_at(table, d->next);
        if (d && d->module < index)
            report_clash(table, module, export, d);
    }
    sort_problems(module);
}

void link_modules(Arena *arena, CheckedModules *modules)
{
    SymbolTable table = {.arena = arena, .modules = modules};
    table.is_linked = ARENA_NEW(&table.scratch, bool, modules->count);
    index_definitions(&table);
    for (uint32_t i = 0; i < modules->count; i++)
        resolve_module(&table, i);
    for (uint32_t i = 0; i < modules->count; i++)
        if (table.is_linked[i])
            find_clashes(&table, i);
    arena_free(&table.scratch);
}

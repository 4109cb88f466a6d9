#include "analyze/facts/analysis.h"

#include "analyze/facts/call_sites.h"
#include "analyze/facts/owners.h"
#include "analyze/routines/sites.h"
#include "parser/parse.h"
#include "support/text.h"

const char *owner_name(Owner owner)
{
    static const char *const NAMES[OWNER_COUNT] = {
        [OWNER_NOBODY] = "nobody",
        [OWNER_ROUTINE] = "libdevice",
        [OWNER_FAST_FORM] = "fast-math-forms",
        [OWNER_ASSERT] = "asserts",
        [OWNER_PRINTF] = "printf",
        [OWNER_BOUNDS_CHECK] = "bounds-checks",
        [OWNER_DEBUG_DATA] = "debug-data",
        [OWNER_LINE_INFO] = "line-info",
        [OWNER_STATIC_DATA] = "static-data",
        [OWNER_CALL] = "calls",
        [OWNER_LOCAL_MEMORY] = "local-memory",
        [OWNER_DOUBLE] = "double-arithmetic",
        [OWNER_FLOAT] = "float-arithmetic",
        [OWNER_WIDE_INTEGER] = "64-bit-integers",
        [OWNER_INTEGER] = "integers",
        [OWNER_MEMORY] = "loads-and-stores",
        [OWNER_OTHER_CODE] = "other-code",
        [OWNER_CONTROL] = "branches-and-moves",
        [OWNER_DECLARATION] = "declarations",
        [OWNER_HEADER] = "header",
    };
    return NAMES[owner];
}

void spread_reach(const Analysis *analysis, bool *reached)
{
    Arena scratch = {0};
    Indices pending = {0};
    for (uint32_t i = 0; i < analysis->module.functions.count; i++)
        if (reached[i])
            ARRAY_PUSH(&scratch, &pending, i);
    while (pending.count) {
        const Indices *next = &analysis->functions[pending.items[--pending.count]].refers_to;
        FOR_EACH (const uint32_t, function, next) {
            if (!reached[*function])
                ARRAY_PUSH(&scratch, &pending, *function);
            reached[*function] = true;
        }
    }
    arena_free(&scratch);
}

/* OptiX calls these itself. */
static bool is_optix_callable(const Module *module, const Function *function)
{
    const char *name = name_text(module, function->name);
    return starts_with(name, "__direct_callable__") ||
           starts_with(name, "__continuation_callable__");
}

static void note_function(Module *module, FunctionFacts *user, uint32_t function)
{
    uint32_t aliasee = module->functions.items[function].aliasee;
    ARRAY_PUSH(&module->arena, &user->refers_to, function);
    if (aliasee != NONE)
        ARRAY_PUSH(&module->arena, &user->refers_to, aliasee);
}

/* A function named outside any function is in a table of pointers, or has an alias. */
static void note_references(Analysis *analysis, bool *reached)
{
    Module *module = &analysis->module;
    uint32_t next = 0, *last_user = new_indices(&module->arena, module->variables.count);
    for (uint32_t i = 0; i <= module->functions.count; i++) {
        Range body = i < module->functions.count ? module->functions.items[i].statements
                                                 : (Range){module->statements.count - 1, 1};
        uint32_t first = statement_at(module, body.first)->operands.first;
        uint32_t end = range_end(statement_at(module, range_end(body) - 1)->operands);
        for (; next < end; next++) {
            const Operand *operand = &module->operands.items[next];
            if (operand->kind == OPERAND_FUNCTION && next < first)
                reached[operand->id] = true;
            else if (operand->kind == OPERAND_FUNCTION)
                note_function(module, &analysis->functions[i], operand->id);
            if (operand->kind == OPERAND_VARIABLE && next >= first && last_user[operand->id] != i) {
                last_user[operand->id] = i;
                ARRAY_PUSH(&module->arena, &analysis->functions[i].variables, operand->id);
            }
        }
    }
}

/* A module without kernels is a library, and all that it exports is in use. */
static void find_reached(Analysis *analysis)
{
    Module *module = &analysis->module;
    bool *reached = ARENA_NEW(&module->arena, bool, module->functions.count), is_library = true;
    note_references(analysis, reached);
    FOR_EACH (const Function, function, &module->functions)
        is_library &= !function->is_kernel;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        reached[i] |= function->is_kernel || module->is_fragment ||
                      is_optix_callable(module, function) ||
                      (is_library && module->forms.items[function->form].modifiers & MOD_EXPORTED);
    }
    spread_reach(analysis, reached);
    for (uint32_t i = 0; i < module->functions.count; i++)
        analysis->functions[i].is_reached = reached[module->functions.items[i].definition];
}

bool analyze_module(const InputModule *stored, Analysis *analysis, Error *error)
{
    *analysis = (Analysis){0};
    Module *module = &analysis->module;
    if (!parse_module(stored, module, error))
        return false;
    analysis->owners = ARENA_NEW(&module->arena, uint8_t, module->statements.count);
    analysis->functions = ARENA_NEW(&module->arena, FunctionFacts, module->functions.count);
    analysis->graphs = graphs_open(module);
    analysis->sites = find_sites(module, analysis->graphs);
    for (uint32_t i = 0; i < module->functions.count; i++)
        analysis->functions[i] =
            (FunctionFacts){.sites = analysis->sites.of_function[i], .serves = NO_ROUTINE};
    fill_ledger(analysis);
    find_reached(analysis);
    analysis->build = read_build(&module->arena, analysis);
    if (is_tile_language(analysis->build.producer))
        read_call_sites(module);
    analysis->config = read_kernel_config(module, analysis->build.producer);
    return true;
}

void analysis_free(Analysis *analysis)
{
    graphs_close(&analysis->graphs);
    module_free(&analysis->module);
}

Routine routine_behind(const Analysis *analysis, uint32_t function, uint32_t statement)
{
    uint32_t site = analysis->sites.of_statement[statement];
    return site == NONE ? analysis->functions[function].serves
                        : analysis->sites.items[site].routine;
}

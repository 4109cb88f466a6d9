#include "analyze/math/sites.h"

#include "analyze/calls.h"
#include "analyze/math/shape.h"

uint32_t add_site(Analysis *analysis, uint32_t function, Routine routine, SiteKind kind,
                  uint32_t anchor)
{
    ARRAY_PUSH(&analysis->module.arena, &analysis->sites,
               (Site){routine, NO_ROUTINE, kind, function, anchor, {0}, {0}});
    add_to_site(analysis, analysis->sites.count - 1, anchor);
    analysis->uses_routine[routine] = true;
    return analysis->sites.count - 1;
}

void add_to_site(Analysis *analysis, uint32_t site, uint32_t statement)
{
    Module *module = &analysis->module;
    bool is_call = has_opcode(module, statement_at(module, statement), OP_CALL);
    Range statements = is_call ? call_sequence(module, statement) : (Range){statement, 1};
    FOR_EACH_INDEX (i, statements) {
        bool belongs =
            is_call ? is_part_of_call(module, i) : statement_at(module, i)->kind != STATEMENT_LOC;
        if (analysis->site_of[i] == NONE && belongs) {
            analysis->site_of[i] = site;
            ARRAY_PUSH(&module->arena, &analysis->sites.items[site].statements, i);
        }
    }
}

/* Labels, braces and the like go with the instruction that they lead to, or else follow. */
static void add_scaffolding(Analysis *analysis, const Function *function)
{
    const Module *module = &analysis->module;
    uint32_t before = NONE, gap = NONE;
    FOR_EACH_INDEX (i, function->statements) {
        if (!is_instruction(statement_at(module, i)))
            continue;
        uint32_t after = analysis->site_of[i];
        for (; gap < i; gap++) {
            StatementKind kind = statement_at(module, gap)->kind;
            bool follows = kind == STATEMENT_CLOSE || (kind == STATEMENT_LABEL && after == NONE);
            uint32_t site = follows ? before : after;
            if (site != NONE && analysis->sites.items[site].kind == SITE_INLINED)
                add_to_site(analysis, site, gap);
        }
        before = after;
        gap = i + 1;
    }
}

static int compare_anchors(const void *a, const void *b)
{
    return COMPARE(((const Site *)a)->anchor, ((const Site *)b)->anchor);
}

static void put_in_order(Analysis *analysis, Range sites)
{
    qsort(&analysis->sites.items[sites.first], sites.count, sizeof(Site), compare_anchors);
    FOR_EACH_INDEX (i, sites) {
        Site *site = &analysis->sites.items[i];
        ARRAY_SORT(&site->statements, compare_indices);
        FOR_EACH (const uint32_t, statement, &site->statements) {
            analysis->site_of[*statement] = i;
            size_add(&site->size, statement_size(&analysis->module,
                                                 statement_at(&analysis->module, *statement)));
        }
    }
}

bool is_from_libdevice(const Module *module, const Function *function)
{
    const char *name = name_text(module, function->name);
    return !function->is_kernel && (is_libdevice_part(name) || routine_called(name) != NO_ROUTINE);
}

static void search_function(Analysis *analysis, Signatures *signatures, uint32_t index)
{
    Range *sites = &analysis->functions[index].sites;
    sites->first = analysis->sites.count;
    find_inlined_sites(analysis, signatures, index);
    find_called_sites(analysis, index);
    find_fast_sites(analysis, index);
    sites->count = analysis->sites.count - sites->first;
    if (sites->count) {
        add_scaffolding(analysis, &analysis->module.functions.items[index]);
        put_in_order(analysis, *sites);
    }
}

void find_sites(Analysis *analysis)
{
    const Module *module = &analysis->module;
    Arena scratch = {0};
    Signatures signatures = signatures_open(&scratch);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->has_body && !is_from_libdevice(module, function))
            search_function(analysis, &signatures, i);
    }
    arena_free(&scratch);
}

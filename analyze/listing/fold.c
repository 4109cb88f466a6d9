#include "analyze/listing/fold.h"

#include "analyze/flow.h"

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    Flow flow;
    uint32_t site;
    uint32_t *seen; /* by register and direction: the last site that looked at it, plus one */
} Folder;

static bool leaves_site(const Folder *folder, StatementList statements)
{
    for (uint32_t i = 0; i < statements.count; i++)
        if (folder->analysis->site_of[statements.items[i]] != folder->site)
            return true;
    return false;
}

/* Whether this is the site's first sight of a register that it shares with other code. Constants
 * are shared too, but they are neither arguments nor results. */
static bool crosses(Folder *folder, const Operand *operand, uint8_t access)
{
    if (operand->kind != OPERAND_REGISTER || !(operand->flags & access))
        return false;
    const Flow *flow = &folder->flow;
    bool is_result = access == IS_WRITTEN;
    uint32_t *seen = &folder->seen[2 * (operand->id - flow->function->registers.first) + is_result];
    if (*seen == folder->site + 1)
        return false;
    *seen = folder->site + 1;
    StatementList writers = flow_writers(flow, operand->id);
    bool is_shared = is_result ? leaves_site(folder, flow_readers(flow, operand->id))
                               : !writers.count || leaves_site(folder, writers);
    return is_shared && !constant_value(flow, operand);
}

static void add_crossings(Folder *folder, Fold *fold, uint8_t access)
{
    const Module *module = folder->flow.module;
    FOR_EACH (const uint32_t, index, &fold->site->statements) {
        FOR_EACH_OPERAND (operand, module, statement_at(module, *index)) {
            if (!crosses(folder, operand, access))
                continue;
            ARRAY_PUSH(folder->arena, &fold->operands,
                       (Operand){.kind = OPERAND_REGISTER, .id = operand->id, .flags = access});
            if (access == IS_WRITTEN)
                fold->statement = *index;
        }
    }
}

Folds find_folds(Arena *arena, const Analysis *analysis, uint32_t function)
{
    Folds folds = {analysis->site_of, analysis->functions[function].sites, NULL};
    if (!folds.sites.count)
        return folds;
    const Function *owner = &analysis->module.functions.items[function];
    Folder folder = {arena, analysis, flow_build(arena, &analysis->module, owner), 0,
                     ARENA_NEW(arena, uint32_t, 2 * owner->registers.count)};
    folds.items = ARENA_NEW(arena, Fold, folds.sites.count);
    FOR_EACH_INDEX (i, folds.sites) {
        const Site *site = &analysis->sites.items[i];
        if (site->kind == SITE_FAST)
            continue;
        Fold *fold = &folds.items[i - folds.sites.first];
        *fold = (Fold){.site = site, .statement = site->anchor};
        folder.site = i;
        add_crossings(&folder, fold, IS_WRITTEN);
        add_crossings(&folder, fold, IS_READ);
    }
    return folds;
}

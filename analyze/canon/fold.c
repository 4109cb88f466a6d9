/* Sites share more than arguments and results: constants, addresses of tables, and whole steps such
 * as the range reduction of a sine and a cosine. Those are left out. */
#include "analyze/canon/fold.h"

#include "analyze/graph/operands.h"
#include "analyze/routines/arguments.h"

enum { ACCESSES_SEARCHED = 16, CONSTANT_DEPTH = 3 };

typedef struct {
    Arena *arena;
    const Graph *graph;
    const Sites *sites;
    Folds folds;
    /* By register of the function: */
    uint32_t *seen; /* the last visit that looked at it */
    bool *is_result;
    uint32_t visit;
} Folder;

static uint32_t place_of_register(const Folder *f, uint32_t reg)
{
    return reg - f->graph->function->registers.first;
}

static bool is_first_sight(Folder *f, const Operand *operand, uint8_t access)
{
    if (operand->kind != OPERAND_REGISTER || !(operand->flags & access) ||
        f->seen[place_of_register(f, operand->id)] == f->visit)
        return false;
    f->seen[place_of_register(f, operand->id)] = f->visit;
    return true;
}

/* Whether one of the statements is hidden by no fold, or with a `fold`, is not hidden by that. */
static bool any_outside(const Folder *f, IndexList statements, const Fold *fold)
{
    for (uint32_t i = 0; i < statements.count; i++) {
        const Fold *over = fold_over(&f->folds, statements.items[i]);
        if (!over || (fold && over != fold))
            return true;
    }
    return false;
}

static bool computes_with_floats(const Module *module, IndexList statements, unsigned bits)
{
    for (uint32_t i = 0; i < MIN(statements.count, ACCESSES_SEARCHED); i++) {
        const Statement *statement = statement_at(module, statements.items[i]);
        if (is_instruction(statement) && is_float(form_of(module, statement)->source_type, bits) &&
            form_of(module, statement)->class <= CLASS_MOVE)
            return true;
    }
    return false;
}

/* Newer targets declare floats as .b32 and .b64, so there their use tells. */
static bool holds_float(const Folder *f, const Fold *fold, uint32_t reg)
{
    const Module *module = f->graph->module;
    Type type =
        variable_form(module, &module->variables.items[module->registers.items[reg].variable])
            ->type;
    return type.kind == KIND_FLOAT || fold->site->kind == SITE_CALLED ||
           computes_with_floats(module, writers_of(f->graph, reg), type.bits) ||
           computes_with_floats(module, readers_of(f->graph, reg), type.bits);
}

static bool is_made_of_constants(const Graph *graph, const Operand *operand, int depth)
{
    const Statement *writer = writer_of(graph, operand);
    if (!writer || !depth || form_of(graph->module, writer)->class > CLASS_CONVERT ||
        writer->operands.count > ACCESSES_SEARCHED)
        return false;
    FOR_EACH_OPERAND (source, graph->module, writer)
        if (!(source->flags & IS_WRITTEN) && !is_number(source) &&
            !is_made_of_constants(graph, source, depth - 1))
            return false;
    return true;
}

static bool is_value(const Folder *f, const Fold *fold, const Operand *operand)
{
    return holds_float(f, fold, operand->id) &&
           !is_made_of_constants(f->graph, operand, CONSTANT_DEPTH);
}

static void add_operand_to(Folder *f, Fold *fold, uint32_t reg, uint8_t access)
{
    ARRAY_PUSH(f->arena, &fold->operands,
               (Operand){.kind = OPERAND_REGISTER, .id = reg, .flags = access});
    f->is_result[place_of_register(f, reg)] |= access == IS_WRITTEN;
}

/* Of a result's writers, a slow path's may be laid out far behind the code that reads it. */
static uint32_t where_made(const Folder *f, const Fold *fold, uint32_t reg, uint32_t last_writer)
{
    IndexList readers = nearest(readers_of(f->graph, reg), fold->site->anchor, ACCESSES_SEARCHED);
    uint32_t first_use = NONE, made = NONE;
    FOR_EACH (const uint32_t, reader, &readers)
        if (fold_over(&f->folds, *reader) != fold && *reader > fold->site->statements.items[0])
            first_use = MIN(first_use, *reader);
    FOR_EACH (const uint32_t, statement, &fold->site->statements)
        if (*statement < first_use && is_instruction(statement_at(f->graph->module, *statement)))
            made = *statement;
    return last_writer < first_use || made == NONE ? last_writer : made;
}

/* The last value that leaves the site, and any other that ordinary code reads. The line stands
 * where the last is written. */
static void add_results(Folder *f, Fold *fold)
{
    const Module *module = f->graph->module;
    const Indices *statements = &fold->site->statements;
    for (uint32_t i = statements->count; i-- > 0;) {
        FOR_EACH_OPERAND (operand, module, statement_at(module, statements->items[i])) {
            if (!is_first_sight(f, operand, IS_WRITTEN))
                continue;
            IndexList readers = readers_of(f->graph, operand->id);
            bool is_last = !fold->operands.count;
            if (!any_outside(f, nearest(readers, statements->items[i], statements->count + 1),
                             is_last ? fold : NULL) ||
                !is_value(f, fold, operand))
                continue;
            fold->statement =
                is_last ? where_made(f, fold, operand->id, statements->items[i]) : fold->statement;
            add_operand_to(f, fold, operand->id, IS_WRITTEN);
        }
    }
}

/* Returns another fold whose inner steps this one shares, or NULL. */
static const Fold *add_arguments(Folder *f, Fold *fold)
{
    const Module *module = f->graph->module;
    const Fold *lender = NULL;
    FOR_EACH (const uint32_t, index, &fold->site->statements) {
        FOR_EACH_OPERAND (operand, module, statement_at(module, *index)) {
            if (!is_first_sight(f, operand, IS_READ))
                continue;
            IndexList writers =
                nearest(writers_of(f->graph, operand->id), *index, ACCESSES_SEARCHED);
            if ((writers.count && !any_outside(f, writers, fold)) || !is_value(f, fold, operand))
                continue;
            if (!writers.count || any_outside(f, writers, NULL) ||
                f->is_result[place_of_register(f, operand->id)])
                add_operand_to(f, fold, operand->id, IS_READ);
            else if (!lender)
                lender = fold_over(&f->folds, writers.items[0]);
        }
    }
    return lender;
}

static bool has_arguments(const Fold *fold)
{
    return fold->operands.count && ARRAY_LAST(&fold->operands)->flags == IS_READ;
}

static void put_arguments_in_order(const Folder *f, Fold *fold)
{
    Operand *first = fold->operands.items, *last = ARRAY_LAST(&fold->operands);
    while (first->flags != IS_READ)
        first++;
    if (is_first_argument(f->sites, fold->site, first->id))
        return;
    fold->lacks_first = first == last;
    for (Operand *other = first + 1; other <= last; other++) {
        if (is_first_argument(f->sites, fold->site, other->id)) {
            Operand second = *first;
            *first = *other;
            *other = second;
            return;
        }
    }
}

static void connect_folds(Folder *f)
{
    Fold *folds = f->folds.items;
    uint32_t count = f->folds.sites.count;
    const Fold **lenders = ARENA_NEW(f->arena, const Fold *, count);
    for (uint32_t i = 0; i < count; i++, f->visit++)
        if (folds[i].site)
            add_results(f, &folds[i]);
    for (uint32_t i = 0; i < count; i++, f->visit++)
        if (folds[i].site)
            lenders[i] = add_arguments(f, &folds[i]);
    for (uint32_t i = 0; i < count; i++)
        if (lenders[i] && lenders[i] != &folds[i] && !has_arguments(&folds[i]))
            FOR_EACH (const Operand, operand, &lenders[i]->operands)
                if (operand->flags == IS_READ)
                    add_operand_to(f, &folds[i], operand->id, IS_READ);
    for (uint32_t i = 0; i < count; i++)
        if (has_arguments(&folds[i]) && has_telling_arguments(folds[i].site))
            put_arguments_in_order(f, &folds[i]);
}

Folds find_folds(Arena *arena, const Analysis *analysis, uint32_t function, const bool *stays_open)
{
    Folds folds = {analysis->sites.of_statement, analysis->functions[function].sites, NULL};
    if (!folds.sites.count)
        return folds;
    folds.items = ARENA_NEW(arena, Fold, folds.sites.count);
    for (uint32_t i = 0; i < folds.sites.count; i++) {
        const Site *site = &analysis->sites.items[folds.sites.first + i];
        if (site->kind != SITE_FAST && !(stays_open && stays_open[i]))
            folds.items[i] = (Fold){.site = site, .statement = site->anchor};
    }
    const Function *owner = &analysis->module.functions.items[function];
    connect_folds(&(Folder){.arena = arena,
                            .graph = graph_of(&analysis->graphs, function),
                            .sites = &analysis->sites,
                            .folds = folds,
                            .seen = ARENA_NEW(arena, uint32_t, owner->registers.count),
                            .is_result = ARENA_NEW(arena, bool, owner->registers.count),
                            .visit = 1});
    return folds;
}

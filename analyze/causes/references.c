/* A routine brings its helpers and tables, a printf its string, and a call the function that it
 * calls. What only one side has goes to the cause of the first claimed statement that names it. */
#include "analyze/causes/claims.h"

typedef struct {
    Claims *claims;
    int side;
    const Module *module;
    bool *is_lone; /* by statement: a variable's declaration, or a function's head */
    ARRAY(Range) pending;
} Follower;

static void take(Follower *f, Range statements, CauseId cause)
{
    f->is_lone[statements.first] = false;
    f->claims->cause = cause;
    claim_statements(f->claims, f->side, statements);
    ARRAY_PUSH(f->claims->scratch, &f->pending, statements);
}

static void follow_operand(Follower *f, const Operand *operand, CauseId cause)
{
    Difference *d = f->claims->d;
    if (operand->kind == OPERAND_VARIABLE) {
        uint32_t statement = f->module->variables.items[operand->id].statement;
        if (f->is_lone[statement])
            take(f, (Range){statement, 1}, cause);
    } else if (operand->kind == OPERAND_FUNCTION) {
        const Function *function = &f->module->functions.items[operand->id];
        if (!f->is_lone[function->statements.first])
            return;
        take(f, function->statements, cause);
        if (function->has_body)
            d->parts.items[d->part_of[f->side][operand->id]].main_cause = cause;
    }
}

/* Returns whether there are any. */
static bool find_lone_things(Follower *f)
{
    const Difference *d = f->claims->d;
    bool has_any = false;
    FOR_EACH (const ScopeRow, row, &d->scope)
        if (row->is_changed && row->items[f->side] &&
            d->causes[f->side][row->statements[f->side]] == UNCLAIMED)
            has_any = f->is_lone[row->statements[f->side]] = true;
    FOR_EACH (const Part, part, &d->parts)
        if (only_side(part) == f->side && is_unclaimed(d, part, f->side))
            has_any = f->is_lone[function_of(d, part, f->side)->statements.first] = true;
    return has_any;
}

static void follow_side(Claims *claims, int side)
{
    const Difference *d = claims->d;
    const Module *module = &d->sides[side]->module;
    Follower f = {
        claims, side, module, ARENA_NEW(claims->scratch, bool, module->statements.count), {0}};
    if (!find_lone_things(&f))
        return;
    ARRAY_PUSH(claims->scratch, &f.pending, (Range){0, module->statements.count});
    for (uint32_t next = 0; next < f.pending.count; next++) {
        Range statements = f.pending.items[next];
        FOR_EACH_INDEX (i, statements)
            if (d->causes[side][i] < CAUSE_COUNT &&
                !cause_is(d->causes[side][i], IS_ONLY_TEXT | IS_OF_WHOLE_BUILD))
                FOR_EACH_OPERAND (operand, module, statement_at(module, i))
                    follow_operand(&f, operand, d->causes[side][i]);
    }
}

void claim_what_is_named(Claims *claims)
{
    CauseId running = claims->cause;
    for (int side = 0; side < SIDES; side++)
        follow_side(claims, side);
    claims->cause = running;
}

/* A changed statement that no rule claimed is unexplained. The rest differ only in their numbering
 * and line info, which follow whatever changed most, but never as growth of the side without it. */
#include "analyze/causes/totals.h"

#include "analyze/causes/padding.h"
#include "analyze/causes/symbol_names.h"
#include "support/parallel.h"

static void settle_changes(Difference *d, Part *part)
{
    int64_t changed[CAUSE_COUNT + 1] = {0};
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &d->sides[side]->module;
        FOR_EACH_INDEX (i, part->map.sides[side].statements) {
            if (!is_changed(match_at(&part->map, side, i)))
                continue;
            d->causes[side][i] = MIN(d->causes[side][i], UNEXPLAINED);
            changed[d->causes[side][i]] += match_at(&part->map, side, i)->partner == NONE
                                               ? statement_bytes(module, statement_at(module, i))
                                               : 1;
        }
    }
    part->main_cause = largest_cause(changed);
}

static void shift_bytes(Part *part, CauseId from, CauseId to, int64_t bytes)
{
    part->by_cause[from].bytes -= bytes;
    part->by_cause[to].bytes += bytes;
}

static bool is_line_info(const Analysis *analysis, uint32_t statement)
{
    return analysis->owners[statement] == OWNER_LINE_INFO ||
           analysis->owners[statement] == OWNER_DEBUG_DATA;
}

/* Gives a statement that no rule claimed to a cause. */
static void follow(Difference *d, Part *part, int side, uint32_t statement, CauseId cause)
{
    const Module *module = &d->sides[side]->module;
    d->causes[side][statement] = cause;
    if (part && is_line_info(d->sides[side], statement))
        part->line_info[cause] +=
            sign_of(side) * (int64_t)statement_bytes(module, statement_at(module, statement));
}

/* A `.loc` goes with the instruction after it. */
static void enter_function(Difference *d, Part *part, int side, CauseId rest)
{
    const Module *module = &d->sides[side]->module;
    Range body = part->map.sides[side].statements;
    CauseId next = rest;
    for (uint32_t i = range_end(body); i-- > body.first;) {
        const Statement *statement = statement_at(module, i);
        uint8_t *cause = &d->causes[side][i];
        if (*cause == UNCLAIMED)
            follow(d, part, side, i, statement->kind == STATEMENT_LOC ? next : rest);
        if (is_instruction(statement))
            next = cause_is(*cause, IS_ONLY_TEXT) ? rest : *cause;
        size_add(&part->sizes[side], statement_size(module, statement));
        size_add(&part->by_cause[*cause],
                 size_times(statement_size(module, statement), sign_of(side)));
    }
}

static bool counts_padding(const Difference *d)
{
    return d->restyled_side != NO_SIDE || d->is_equivalent;
}

static void shift_to_formatting(const Difference *d, Part *part, int side, uint32_t statement,
                                int64_t bytes)
{
    shift_bytes(part, d->causes[side][statement], CAUSE_FORMATTING, sign_of(side) * bytes);
}

/* Line info is a cause of its own, with its padding. */
static void shift_padding(const Difference *d, Part *part, int side, uint32_t statement)
{
    const Analysis *analysis = d->sides[side];
    if (!is_line_info(analysis, statement))
        shift_to_formatting(
            d, part, side, statement,
            padding_of(&analysis->module, statement_at(&analysis->module, statement)));
}

/* Between two styles, the padding of what both sides have is formatting, whoever has the rest of
 * it. A lone statement gives up as much as the style added to each of those. */
static void shift_function_padding(const Difference *d, Part *part)
{
    int64_t before = part->by_cause[CAUSE_FORMATTING].bytes, partners = 0;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH_INDEX (i, part->map.sides[side].statements) {
            if (match_at(&part->map, side, i)->state < STATE_LONE)
                shift_padding(d, part, side, i);
            partners += side == SIDE_A && match_at(&part->map, side, i)->partner != NONE;
        }
    }
    int padded = d->restyled_side;
    if (padded == NO_SIDE || !partners)
        return;
    int64_t each =
        MAX(sign_of(padded) * (part->by_cause[CAUSE_FORMATTING].bytes - before), 0) / partners;
    FOR_EACH_INDEX (i, part->map.sides[padded].statements)
        if (match_at(&part->map, padded, i)->state >= STATE_LONE)
            shift_to_formatting(d, part, padded, i, each);
}

static bool has_cause_in_code(const Part *part)
{
    FOR_EACH (const Reason, reason, &part->reasons)
        if (cause_is(reason->cause, MOVES_CODE))
            return true;
    return false;
}

/* Other types make another mangled name, whose length says nothing about a cause in the code. */
static void shift_names(const Difference *d, Part *part)
{
    int side = side_with_longer_name(d, part);
    if (side == NO_SIDE || !has_cause_in_code(part))
        return;
    FOR_EACH_INDEX (i, part->map.sides[side].statements)
        shift_bytes(part, d->causes[side][i], CAUSE_SYMBOL_NAMES,
                    sign_of(side) * bytes_of_longer_name(d, part, side, i));
}

static void enter_part(Difference *d, Part *part, CauseId rest)
{
    for (int side = 0; side < SIDES; side++)
        enter_function(d, part, side, rest);
    if (counts_padding(d) && is_paired(part))
        shift_function_padding(d, part);
    shift_names(d, part);
}

static void enter_changed_part(void *context, uint32_t index)
{
    Difference *d = context;
    Part *part = &d->parts.items[index];
    if (!part->pair || !part->is_changed)
        return;
    settle_changes(d, part);
    enter_part(d, part, part->main_cause);
}

/* Statements outside bodies: the module scope, and declarations, which go with their functions. */
static void enter_outside(Difference *d, int side, CauseId rest)
{
    const Module *module = &d->sides[side]->module;
    for (uint32_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = statement_at(module, i);
        const Function *function =
            statement->kind == STATEMENT_FUNCTION ? &module->functions.items[statement->id] : NULL;
        uint32_t index = function ? d->part_of[side][statement->id] : d->counts_scope ? 0 : NONE;
        uint8_t *cause = &d->causes[side][i];
        if (function && function->has_body) {
            i += function->statements.count - 1;
            continue;
        }
        bool is_on_both_sides =
            *cause == UNCLAIMED && index != NONE && only_side(&d->parts.items[index]) == NO_SIDE;
        Part *part = index == NONE ? NULL : &d->parts.items[index];
        if (*cause == UNCLAIMED)
            follow(d, part, side, i,
                   part && part->pair
                       ? d->causes[side][function_of(d, part, side)->statements.first]
                       : rest);
        if (!part)
            continue;
        size_add(&part->sizes[side], statement_size(module, statement));
        size_add(&part->by_cause[*cause],
                 size_times(statement_size(module, statement), sign_of(side)));
        if (is_on_both_sides && counts_padding(d))
            shift_padding(d, part, side, i);
    }
}

static void enter_scope(Difference *d, CauseId rest)
{
    Part *scope = &d->parts.items[0];
    FOR_EACH (const ScopeRow, row, &d->scope) {
        scope->is_changed |= row->is_changed;
        for (int side = 0; side < SIDES; side++)
            if (row->is_changed && row->items[side] &&
                d->causes[side][row->statements[side]] == UNCLAIMED)
                d->causes[side][row->statements[side]] = UNEXPLAINED;
    }
    for (int side = 0; side < SIDES; side++)
        enter_outside(d, side, rest);
}

static CauseId largest_in(const Size *by_cause)
{
    int64_t bytes[CAUSE_COUNT + 1];
    for (CauseId cause = 0; cause <= CAUSE_COUNT; cause++)
        bytes[cause] = llabs(by_cause[cause].bytes);
    return largest_cause(bytes);
}

/* Two modules may differ only in functions that moved, which are compared elsewhere. */
static bool has_only_moves(const Difference *d)
{
    bool has_moves = false;
    FOR_EACH (const Part, part, &d->parts)
        if (part->is_changed)
            return false;
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < d->sides[side]->module.functions.count; i++)
            has_moves |= d->sides[side]->functions[i].is_elsewhere;
    return has_moves;
}

static CauseId module_cause(const Difference *d)
{
    Size all[CAUSE_COUNT + 1] = {0};
    if (d->is_equivalent || has_only_moves(d))
        return CAUSE_SYMBOL_NAMES;
    FOR_EACH (const Part, part, &d->parts)
        for (CauseId cause = 0; cause <= CAUSE_COUNT; cause++)
            size_add(&all[cause], part->by_cause[cause]);
    return largest_in(all);
}

/* NO_SIDE if both have it, or neither. */
static int only_side_with(const Difference *d, CauseId cause)
{
    bool has_it[SIDES] = {0};
    FOR_EACH (const Part, part, &d->parts)
        FOR_EACH (const Reason, reason, &part->reasons)
            has_it[reason->side] |= reason->cause == cause;
    return side_with(has_it[SIDE_B] - has_it[SIDE_A]);
}

/* Takes back `excess` bytes, from the parts in which a cause holds growth of the other side. */
static void leave_unexplained(Difference *d, CauseId cause, int side, int64_t excess)
{
    FOR_EACH (Part, part, &d->parts) {
        int64_t bytes = MIN(excess, MAX(-sign_of(side) * part->by_cause[cause].bytes, 0));
        shift_bytes(part, cause, UNEXPLAINED, -sign_of(side) * bytes);
        excess -= bytes;
    }
}

/* The side without a cause may have more line info, or longer numbers, for reasons of its own. A
 * cause keeps such growth only where it does shorten the code. */
static void release_opposed_growth(Difference *d, CauseId cause, int side)
{
    Size own = {0}; /* this and the next count what `side` has more */
    int64_t line_info = 0;
    FOR_EACH (const Part, part, &d->parts) {
        size_add(&own, size_times(part->by_cause[cause], sign_of(side)));
        line_info += sign_of(side) * part->line_info[cause];
    }
    bool has_saved = own.instructions < 0 || (cause_at(cause)->saving && own.bytes < line_info);
    if (line_info < 0 && !(has_saved && cause_at(cause)->saving)) {
        FOR_EACH (Part, part, &d->parts)
            shift_bytes(part, cause, CAUSE_LINE_INFO, part->line_info[cause]);
        own.bytes -= line_info;
    }
    if (own.bytes < 0 && !has_saved)
        leave_unexplained(d, cause, side, -own.bytes);
}

void add_up_parts(Difference *d)
{
    parallel_for(d->parts.count, d->request->threads, enter_changed_part, d);
    CauseId rest = module_cause(d);
    FOR_EACH (Part, part, &d->parts)
        if (part->pair && !part->is_changed)
            enter_part(d, part, rest);
    enter_scope(d, rest);
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        int side = only_side_with(d, cause);
        if (side != NO_SIDE && cause_is(cause, MOVES_CODE) && !cause_is(cause, BLAMES_NO_SIDE))
            release_opposed_growth(d, cause, side);
    }
    FOR_EACH (Part, part, &d->parts)
        if (!part->pair || !part->is_changed ||
            part->by_cause[largest_in(part->by_cause)].instructions)
            part->main_cause = largest_in(part->by_cause);
}

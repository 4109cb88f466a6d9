#include "analyze/compare/rows.h"

#include "analyze/canon/fold.h"

typedef struct {
    Arena *arena;
    Rows *rows;
    const ChangeMap *map;
    Indices removed, added; /* the run of changed lines that is still open */
} RowLayout;

/* `.ftz` is counted, and not shown. */
static bool is_shown(const Match *match)
{
    return is_changed(match) && (match->partner == NONE || match->differences != DIFFERS_IN_FTZ);
}

typedef struct {
    uint32_t shown, explained, kept, strayed; /* strayed: kept, but not in the partner site */
} SiteChanges;

static const Site *partner_of_site(const Rows *rows, int side, const Site *site)
{
    const Sites *sites = &rows->d->sides[side]->sites;
    uint32_t partner =
        rows->part->map.sides[side]
            .sites[site - sites->items - facts_of(rows->d, rows->part, side)->sites.first];
    return partner == NONE ? NULL : &rows->d->sides[side ^ 1]->sites.items[partner];
}

static SiteChanges count_changes(const Rows *rows, int side, const Site *site)
{
    const Difference *d = rows->d;
    const Site *other = partner_of_site(rows, side, site);
    SiteChanges changes = {0};
    FOR_EACH (const uint32_t, statement, &site->statements) {
        const Match *match = match_at(&rows->part->map, side, *statement);
        uint32_t partner = partner_statement(&rows->part->map, side, *statement);
        if (!is_instruction(statement_at(&d->sides[side]->module, *statement)))
            continue;
        *(is_shown(match) ? &changes.shown : &changes.kept) += 1;
        changes.explained += is_shown(match) && d->causes[side][*statement] != UNEXPLAINED;
        changes.strayed +=
            !is_shown(match) && (!other || d->sides[side ^ 1]->sites.of_statement[partner] !=
                                               (uint32_t)(other - d->sides[side ^ 1]->sites.items));
    }
    return changes;
}

/* Two folded lines that look alike must not hide a change, nor one hide what has not changed. */
static bool must_stay_open(const Rows *rows, int side, const Site *site)
{
    const Site *other = partner_of_site(rows, side, site);
    SiteChanges own = count_changes(rows, side, site);
    if (!other || other->routine != site->routine || other->kind != site->kind)
        return own.kept > own.shown;
    SiteChanges theirs = count_changes(rows, side ^ 1, other);
    bool is_other_length = site->size.instructions != other->size.instructions;
    bool is_explained = own.explained + theirs.explained == own.shown + theirs.shown;
    return own.shown + theirs.shown ? !(is_other_length && is_explained)
                                    : own.strayed || theirs.strayed;
}

static void use_declared_names(Body *body)
{
    const Function *function = body->function;
    uint32_t first = function->parameters.first - function->variables.first;
    for (uint32_t i = 0; function->declared && i < function->parameters.count; i++)
        if (function->declared[i].name)
            body->variable_names[first + i] = function->declared[i].name;
}

static Body read_side(RowLayout *l, int side, PatchOptions options)
{
    const Rows *rows = l->rows;
    const Analysis *analysis = rows->d->sides[side];
    uint32_t function = rows->part->pair->function[side];
    Range sites = analysis->functions[function].sites;
    bool *stays_open = ARENA_NEW(l->arena, bool, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        stays_open[i] = options.unfolds ||
                        (rows->part->is_changed &&
                         must_stay_open(rows, side, &analysis->sites.items[sites.first + i]));
    Folds folds = find_folds(l->arena, analysis, function, stays_open);
    Body body = read_body(l->arena, &rows->d->basis.outlines[side], function, &folds);
    use_declared_names(&body);
    Range statements = body.function->statements;
    l->rows->line_at[side] = new_indices(l->arena, statements.count);
    for (uint32_t i = 0; i < body.lines.count; i++) {
        Line line = body.lines.items[i];
        if (line.fold)
            FOR_EACH (const uint32_t, hidden, &line.fold->site->statements)
                if (l->rows->line_at[side][*hidden - statements.first] == NONE)
                    l->rows->line_at[side][*hidden - statements.first] = i;
        if (!line.fold)
            l->rows->line_at[side][line.statement - statements.first] = i;
    }
    return body;
}

uint32_t line_with(const Rows *rows, int side, uint32_t statement)
{
    return statement == NONE
               ? NONE
               : rows->line_at[side][statement - rows->part->map.sides[side].statements.first];
}

/* The line of the other side that shows the same as this one, or NONE. */
static uint32_t same_line(const RowLayout *l, int side, Line line)
{
    const Indices *hidden = line.fold ? &line.fold->site->statements : NULL;
    uint32_t statement = line.fold ? line.fold->site->anchor : line.statement;
    uint32_t other = line_with(l->rows, side ^ 1, partner_statement(l->map, side, statement));
    if (other == NONE || is_shown(match_at(l->map, side, statement)))
        return NONE;
    const Fold *other_fold = l->rows->bodies[side ^ 1].lines.items[other].fold;
    if (!hidden || !other_fold)
        return hidden || other_fold ? NONE : other;
    bool is_same = !count_changes(l->rows, side, line.fold->site).shown &&
                   !count_changes(l->rows, side ^ 1, other_fold->site).shown &&
                   (!l->rows->part->is_changed ||
                    partner_of_site(l->rows, side, line.fold->site) == other_fold->site);
    return is_same ? other : NONE;
}

/* The line of B that a changed line of A stands before, if it has a counterpart there. A routine's
 * fast form stands at the folded line that replaces it. */
static uint32_t place_in_b(const RowLayout *l, Line line)
{
    const Sites *sites = &l->rows->d->sides[SIDE_A]->sites;
    uint32_t site = sites->of_statement[line.statement];
    const Site *other = site == NONE ? NULL : partner_of_site(l->rows, SIDE_A, &sites->items[site]);
    if (other && (line.fold || other->kind != sites->items[site].kind ||
                  other->routine != sites->items[site].routine))
        return line_with(l->rows, SIDE_B, other->anchor);
    if (line.fold || match_at(l->map, SIDE_A, line.statement)->differences & DIFFERS_IN_PLACE)
        return NONE;
    return line_with(l->rows, SIDE_B, partner_statement(l->map, SIDE_A, line.statement));
}

static void close_run(RowLayout *l)
{
    FOR_EACH (const uint32_t, line, &l->removed)
        ARRAY_PUSH(l->arena, l->rows, (Row){{*line, NONE}});
    FOR_EACH (const uint32_t, line, &l->added)
        ARRAY_PUSH(l->arena, l->rows, (Row){{NONE, *line}});
    l->removed.count = l->added.count = 0;
}

static void lay_out(RowLayout *l)
{
    const Body *a = &l->rows->bodies[SIDE_A], *b = &l->rows->bodies[SIDE_B];
    uint32_t *same = new_indices(l->arena, b->lines.count), after_last = 0;
    ListEntries changed = {0};
    l->rows->counterparts = new_indices(l->arena, a->lines.count);
    for (uint32_t i = 0; i < a->lines.count; i++) {
        Line line = a->lines.items[i];
        uint32_t other = b->lines.count ? same_line(l, SIDE_A, line) : NONE, place = other;
        if (other != NONE && same[other] == NONE) {
            same[other] = i;
        } else {
            place = l->rows->counterparts[i] = b->lines.count ? place_in_b(l, line) : NONE;
            ARRAY_PUSH(l->arena, &changed, (ListEntry){place == NONE ? after_last : place, i});
        }
        if (place != NONE && (line.fold || match_at(l->map, SIDE_A, line.statement)->is_in_step))
            after_last = place + 1;
    }
    Lists before = group_entries(l->arena, &changed, b->lines.count + 1);
    for (uint32_t i = 0; i <= b->lines.count; i++) {
        IndexList removed = list_at(&before, i);
        ARRAY_APPEND(l->arena, &l->removed, &removed);
        if (i < b->lines.count && same[i] == NONE) {
            ARRAY_PUSH(l->arena, &l->added, i);
            continue;
        }
        close_run(l);
        if (i < b->lines.count)
            ARRAY_PUSH(l->arena, l->rows, (Row){{same[i], i}});
    }
}

static MinorChanges count_minor(const Rows *rows)
{
    const ChangeMap *map = &rows->part->map;
    const Module *module = &rows->d->sides[SIDE_B]->module;
    MinorChanges minor = {.retyped_registers = rows->locals.retyped, .reordered = map->reordered};
    FOR_EACH_INDEX (i, map->sides[SIDE_B].statements)
        if (match_at(map, SIDE_B, i)->differences == DIFFERS_IN_FTZ)
            ++*(form_of(module, statement_at(module, i))->modifiers & MOD_FTZ ? &minor.ftz_added
                                                                              : &minor.ftz_dropped);
    return minor;
}

Rows read_rows(Arena *arena, const Difference *d, const Part *part, PatchOptions options)
{
    Rows rows = {.d = d, .part = part, .helped = NO_ROUTINE};
    RowLayout layout = {.arena = arena, .rows = &rows, .map = &part->map};
    for (int side = 0; side < SIDES; side++) {
        if (part->pair->function[side] == NONE)
            continue;
        rows.bodies[side] = read_side(&layout, side, options);
        /* Like a folded routine, a helper out of libdevice comes and goes as one line. */
        if (!is_paired(part) && !options.keeps_helpers && !options.unfolds)
            rows.helped = facts_of(d, part, side)->serves;
        if (rows.helped != NO_ROUTINE)
            rows.bodies[side].lines.count = 1;
    }
    rows.locals = pair_locals(arena, &part->map, rows.bodies);
    rows.minor = count_minor(&rows);
    lay_out(&layout);
    return rows;
}

RowSpeller open_row_speller(Arena *scratch, const Rows *rows)
{
    RowSpeller speller = {.rows = rows, .line = {.arena = scratch}};
    for (int side = 0; side < SIDES; side++)
        if (rows->bodies[side].function)
            speller.numbers[side] = ARENA_NEW(scratch, uint32_t, local_limit(&rows->bodies[side]));
    return speller;
}

static uint32_t shared_number(void *context, const Body *body, uint32_t local)
{
    RowSpeller *s = context;
    const Rows *rows = s->rows;
    int side = (int)(body - rows->bodies);
    if (!s->numbers[side][local]) {
        s->numbers[side][local] = local_form(body, local) == NONE ? ++s->labels : ++s->registers;
        if (rows->locals.partners[side][local] != NONE)
            s->numbers[side ^ 1][rows->locals.partners[side][local]] = s->numbers[side][local];
    }
    return s->numbers[side][local];
}

const char *spell_line(Arena *arena, RowSpeller *s, int side, Line line)
{
    const Body *body = &s->rows->bodies[side];
    Speller speller = {body->outline, body, shared_number, s};
    Printer printer = canonical_printer(&s->line, &speller);
    s->line.length = 0;
    print_line(&printer, line);
    if (s->rows->helped != NO_ROUTINE)
        text_format(&s->line, "  // a helper of %s", routine_name(s->rows->helped));
    return arena_copy(arena, s->line.bytes, s->line.length);
}

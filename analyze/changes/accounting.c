/* Gives every changed instruction of a pair its fate, and says what is left to say of those that
 * compute the same. One that no trace went through, or whose difference a trace cannot see, is
 * unknown. */
#include "analyze/changes/edit.h"
#include "analyze/graph/slice.h"
#include "analyze/match/locals.h"

enum { UNDECIDED = FATE_COUNT };

static const ChangeKinds OF_VALUES = 1U << CHANGE_OF_ARITHMETIC | 1U << CHANGE_OF_CONSTANT;

typedef struct {
    Edit *e;
    uint8_t *fates[SIDES]; /* by statement of the function */
    Slice slices[SIDES];
    Indices changed[SIDES]; /* instructions */
} Account;

static uint8_t *fate_at(const Account *a, int side, uint32_t statement)
{
    return &a->fates[side][statement - a->e->part->map.sides[side].statements.first];
}

static const Match *match_of(const Account *a, int side, uint32_t statement)
{
    return match_at(&a->e->part->map, side, statement);
}

static void give_pair(Account *a, int side, uint32_t statement, Fate fate, int64_t *bytes)
{
    uint32_t both[SIDES];
    both[side] = statement;
    both[side ^ 1] = partner_statement(&a->e->part->map, side, statement);
    for (int each = 0; each < SIDES && is_changed(match_of(a, side, statement)); each++) {
        if (both[each] == NONE || *fate_at(a, each, both[each]) != UNDECIDED)
            continue;
        const Module *module = module_on(a->e, each);
        *fate_at(a, each, both[each]) = fate;
        *bytes +=
            sign_of(each) * (int64_t)statement_bytes(module, statement_at(module, both[each]));
    }
}

/* What a flag claims stays the flag's, though it feeds a row. */
static void take_statements(Account *a, const Indices cited[SIDES], Fate fate, bool with_feeders,
                            int64_t *bytes)
{
    const Difference *d = a->e->d;
    for (int side = 0; side < SIDES; side++) {
        Slice *slice = &a->slices[side];
        uint32_t known = slice->statements.count;
        FOR_EACH (const uint32_t, statement, &cited[side]) {
            if (!range_holds(a->e->part->map.sides[side].statements, *statement))
                continue;
            give_pair(a, side, *statement, fate, bytes);
            if (with_feeders)
                slice_add_statement(slice, *statement);
        }
        for (; known < slice->statements.count; known++)
            if (!is_from_build(d, d->causes[side][slice->statements.items[known]]))
                give_pair(a, side, slice->statements.items[known], fate, bytes);
    }
}

/* The report's settings tell of that. */
static bool is_flushed_by_flag(const Account *a, int side, uint32_t statement)
{
    return match_of(a, side, statement)->differences & DIFFERS_IN_FTZ && math_flags_differ(a->e->d);
}

static bool differs_by_ftz_flag(const Account *a)
{
    FOR_EACH (const uint32_t, statement, &a->changed[SIDE_B])
        if (is_flushed_by_flag(a, SIDE_B, *statement))
            return true;
    return false;
}

/* Traces do not look inside routines, nor at whether a comparison flushes to zero. */
static bool is_beyond_traces(const Account *a, int side, uint32_t statement)
{
    const Edit *e = a->e;
    const Match *match = match_of(a, side, statement);
    if (e->d->causes[side][statement] != UNEXPLAINED || e->changes.count ||
        match->state == STATE_MOVED)
        return false;
    return site_at(e->d->sides[side], statement) ||
           (match->differences & DIFFERS_IN_FTZ && !is_flushed_by_flag(a, side, statement));
}

static void find_unknown(Account *a, int side)
{
    Edit *e = a->e;
    Range statements = e->part->map.sides[side].statements;
    const Graph *graph = a->slices[side].graph;
    FOR_EACH (const uint32_t, statement, &a->changed[side]) {
        uint8_t traced = e->al->traces[side].fates[*statement - statements.first];
        bool may_run = block_of(graph, *statement)->order != NONE;
        if (!e->al->traces[side].is_complete && may_run)
            add_unknown(e, kind_bit(CHANGE_UNKNOWN) - 1, side, *statement);
        else if (traced != WAS_COPY && is_beyond_traces(a, side, *statement))
            add_unknown(e, OF_VALUES, side, *statement);
    }
}

static void tell_unknown(Account *a)
{
    Edit *e = a->e;
    if (!e->unknown_kinds)
        return;
    Change *change = add_change(e, CHANGE_UNKNOWN);
    change->may_be = e->unknown_kinds;
    memcpy(change->statements, e->unknown, sizeof e->unknown);
    take_statements(a, change->statements, FATE_UNKNOWN, false, &change->bytes);
    Clause *clause = add_clause(e, change, SAYS_UNKNOWN);
    clause->subject = e->d->unoptimised_side != NO_SIDE ? OF_UNOPTIMISED_BUILD
                      : compilers_differ(e->d)          ? OF_OTHER_COMPILER
                                                        : OF_NOTHING;
    for (int side = 0; side < SIDES; side++) {
        Map distinct = {0};
        FOR_EACH (const uint32_t, statement, &e->unknown[side])
            map_put(e->arena, &distinct, *statement, true);
        clause->count = MAX(clause->count, distinct.count);
    }
}

static Change *tell_all(Account *a, ChangeKind kind, Predicate predicate,
                        const Indices statements[SIDES])
{
    Change *change = add_change(a->e, kind);
    memcpy(change->statements, statements, sizeof change->statements);
    add_clause(a->e, change, predicate)->count =
        MAX(statements[SIDE_A].count, statements[SIDE_B].count);
    if (!change->clauses.items->count)
        point_to_heads(a->e, change);
    return change;
}

/* Compilers move arithmetic about after any edit, so it is news only where nothing else is. */
static void tell_moves(Account *a)
{
    Edit *e = a->e;
    Indices moved[3][SIDES] = {{{0}}};
    FOR_EACH (const uint32_t, statement, &a->changed[SIDE_B]) {
        uint32_t partner = partner_statement(&e->part->map, SIDE_B, *statement);
        if (partner == NONE || !(match_of(a, SIDE_B, *statement)->differences & DIFFERS_IN_PLACE))
            continue;
        int way = 1 + COMPARE(loop_depth(a->slices[SIDE_B].graph, *statement),
                              loop_depth(a->slices[SIDE_A].graph, partner));
        ARRAY_PUSH(e->arena, &moved[way][SIDE_A], partner);
        ARRAY_PUSH(e->arena, &moved[way][SIDE_B], *statement);
    }
    for (int way = 0; way < 3; way++)
        if (moved[way][SIDE_B].count)
            tell_all(a, CHANGE_OF_PLACE, SAYS_MOVED, moved[way])->clauses.items->numbers[SIDE_B] =
                way - 1;
}

static void tell_directives(Account *a, int side)
{
    const Module *module = module_on(a->e, side);
    FOR_EACH_INDEX (i, a->e->part->map.sides[side].statements) {
        const Statement *statement = statement_at(module, i);
        const Operand *text =
            statement->kind == STATEMENT_DIRECTIVE ? operand_at(module, statement, 0) : NULL;
        if (!text || text->kind != OPERAND_STRING || match_of(a, side, i)->state < STATE_MODIFIED)
            continue;
        Change *change = add_change(a->e, CHANGE_OF_LOOP);
        *add_clause(a->e, change, SAYS_PRAGMA) =
            (Clause){SAYS_PRAGMA, .side = side, .name = name_text(module, text->id),
                     .count = !loop_depth(a->slices[side].graph, i)};
        point_to(a->e, change, side, i);
        return;
    }
}

static void tell_register_types(Account *a)
{
    Edit *e = a->e;
    Body bodies[SIDES];
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, statement, &a->changed[side])
            if (match_of(a, side, *statement)->differences != DIFFERS_IN_SPELLING)
                return;
        bodies[side] =
            read_body(e->arena, &e->d->basis.outlines[side], e->part->pair->function[side], NULL);
    }
    Locals locals = pair_locals(e->arena, &e->part->map, bodies);
    if (locals.retyped)
        *tell_all(a, CHANGE_OF_TYPE, SAYS_REGISTER_TYPES, a->changed)->clauses.items =
            (Clause){SAYS_REGISTER_TYPES, .count = locals.retyped,
                     .names = {locals.types[SIDE_A], locals.types[SIDE_B]}};
}

/* A function that differs, with no cause and no other row, still gets one. */
static void tell_sameness(Account *a)
{
    Edit *e = a->e;
    tell_register_types(a);
    for (int side = SIDES; side-- > 0;)
        tell_directives(a, side);
    if (!e->changes.count)
        tell_moves(a);
    if (e->changes.count)
        return;
    if (a->changed[SIDE_A].count || a->changed[SIDE_B].count)
        tell_all(a, CHANGE_OF_ORDER, SAYS_SAME_VALUES, a->changed);
    else if (e->part->map.reordered)
        tell_all(a, CHANGE_OF_ORDER, SAYS_ORDER, a->changed)->clauses.items->count =
            e->part->map.reordered;
}

static Fate excuse_for(const Account *a, int side, uint32_t statement)
{
    const Edit *e = a->e;
    if (e->al->traces[side].fates[statement - e->part->map.sides[side].statements.first] ==
        WAS_COPY)
        return FATE_COPY;
    return e->d->causes[side][statement] == UNEXPLAINED && !is_flushed_by_flag(a, side, statement)
               ? FATE_SAME_VALUE
               : FATE_CAUSE;
}

void account_for_instructions(Edit *e, int64_t fates[FATE_COUNT])
{
    Account a = {.e = e};
    for (int side = 0; side < SIDES; side++) {
        Range statements = e->part->map.sides[side].statements;
        a.fates[side] =
            memset(arena_alloc(e->arena, statements.count), UNDECIDED, statements.count);
        a.slices[side] = slice_open(
            e->arena, graph_of(&e->d->sides[side]->graphs, e->part->pair->function[side]), NULL);
        FOR_EACH_INDEX (i, statements)
            if (is_instruction(statement_at(module_on(e, side), i)) &&
                is_changed(match_of(&a, side, i)))
                ARRAY_PUSH(e->arena, &a.changed[side], i);
        find_unknown(&a, side);
    }
    if (!e->changes.count && !e->unknown_kinds && !e->part->reasons.count &&
        !e->d->toolchain_differs && e->d->unoptimised_side == NO_SIDE && !differs_by_ftz_flag(&a))
        tell_sameness(&a);
    uint32_t named = e->changes.count;
    for (int with_feeders = 0; with_feeders <= 1; with_feeders++) {
        for (uint32_t i = 0; i < named; i++)
            take_statements(&a, e->changes.items[i].statements, FATE_ROW, with_feeders,
                            &e->changes.items[i].bytes);
        if (!with_feeders)
            tell_unknown(&a);
    }
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, statement, &a.changed[side])
            fates[*fate_at(&a, side, *statement) == UNDECIDED ? excuse_for(&a, side, *statement)
                                                              : *fate_at(&a, side, *statement)]++;
}

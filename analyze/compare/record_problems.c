/* Searches the changed kernels of both sides for witnesses, and keeps those that one side lacks. */
#include "analyze/compare/problem_rows.h"
#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "support/parallel.h"
#include "support/text.h"

typedef struct {
    const Part *part;
    bool is_glance, is_done;
    WitnessSearch found[SIDES];
    Arena arenas[SIDES];
} KernelPair;

typedef struct {
    const Difference *d;
    ARRAY(KernelPair) pairs;
} Searches;

static int64_t weigh_search(const void *context, uint32_t index)
{
    const Searches *searches = context;
    return searches->pairs.items[index / SIDES].part->sizes[index % SIDES].instructions;
}

static void search_side(void *context, uint32_t index)
{
    const Searches *searches = context;
    KernelPair *pair = &searches->pairs.items[index / SIDES];
    uint32_t side = index % SIDES, kernel = pair->part->pair->function[side];
    const Analysis *analysis = searches->d->sides[side];
    if (pair->is_done || kernel == NONE || !is_searched(analysis, kernel))
        return;
    pair->found[side] = (pair->is_glance ? glance_for_witnesses : find_witnesses)(
        &pair->arenas[side], &analysis->graphs, kernel, searches->d->request->block);
    graph_release(&analysis->graphs, kernel);
}

/* Where a glance has seen something on either side, both are searched in full. */
static void search_pairs(Searches *searches)
{
    for (bool has_work = searches->pairs.count; has_work;) {
        parallel_by_weight(searches->pairs.count * SIDES, searches->d->request->threads,
                           search_side, weigh_search, searches);
        has_work = false;
        FOR_EACH (KernelPair, pair, &searches->pairs) {
            pair->is_done = !pair->is_glance || !(pair->found[SIDE_A].witnesses.count +
                                                  pair->found[SIDE_B].witnesses.count);
            pair->is_glance = false;
            has_work |= !pair->is_done;
        }
    }
}

static const char *array_name(const Difference *d, int side, uint32_t variable)
{
    const Module *module = &d->sides[side]->module;
    const char *name =
        variable == NONE ? "" : name_text(module, module->variables.items[variable].name);
    return starts_with(name, "__local_depot") ? "" : variable_name(d->arena, name);
}

static bool names_array(const Difference *d, const Part *part, int side, const char *name)
{
    FOR_EACH (const uint32_t, variable, &facts_of(d, part, side)->variables)
        if (equals(array_name(d, side, *variable), name))
            return true;
    return false;
}

/* The same kind of problem with the same array, which may have been renamed. */
static bool is_on_both_sides(const Difference *d, const KernelPair *pair, int side,
                             const Witness *witness)
{
    const char *name = array_name(d, side, witness->variable);
    FOR_EACH (const Witness, other, &pair->found[side ^ 1].witnesses) {
        const char *other_name = array_name(d, side ^ 1, other->variable);
        if (other->kind == witness->kind &&
            (equals(name, other_name) || (!names_array(d, pair->part, side ^ 1, name) &&
                                          !names_array(d, pair->part, side, other_name))))
            return true;
    }
    return false;
}

static uint32_t partner_in_kernel(const Part *part, int side, uint32_t statement)
{
    return range_holds(part->map.sides[side].statements, statement)
               ? partner_statement(&part->map, side, statement)
               : NONE;
}

/* By their order in the text, which comes round in a loop. */
static bool stands_between(uint32_t first, uint32_t barrier, uint32_t second)
{
    return first != NONE && second != NONE &&
           (first < second ? first < barrier && barrier < second
                           : first < barrier || barrier < second);
}

/* A barrier or wait that only the other side has, or NONE. */
static uint32_t lone_barrier(const Difference *d, const Part *part, const PartChanges *found,
                             int side, const Witness *witness, bool *is_between)
{
    const Module *module = &d->sides[side ^ 1]->module;
    uint32_t first = partner_in_kernel(part, side, witness->parties[0].statement),
             second = partner_in_kernel(part, side, witness->parties[1].statement), some = NONE;
    FOR_EACH (const Change, change, &found->changes) {
        if (change->kind != CHANGE_OF_BARRIER || !change->clauses.count ||
            change->clauses.items->predicate != SAYS_COUNT || change->clauses.items->side == side)
            continue;
        FOR_EACH (const uint32_t, barrier, &change->statements[side ^ 1]) {
            if (has_opcode(module, statement_at(module, *barrier), OP_CP) != witness->is_in_flight)
                continue;
            if ((*is_between = stands_between(first, *barrier, second)))
                return *barrier;
            some = some == NONE && (first == NONE || second == NONE) ? *barrier : some;
        }
    }
    return some;
}

static void blame_barrier(Arena *arena, const Difference *d, const Part *part,
                          const PartChanges *found, const Witness *witness, ProblemRow *row)
{
    static const char *const FORMS[SIDES][2] = {
        [SIDE_A] = {"B has a new %s (%s).", "B has a %s between them (%s)."},
        [SIDE_B] = {"A %s is gone (%s).", "The %s between them is gone (%s)."}};
    bool is_between = false;
    uint32_t barrier =
        witness->is_at_once ? NONE : lone_barrier(d, part, found, row->side, witness, &is_between);
    Sighting *sighting = row->problem.sighting;
    if (barrier == NONE)
        return;
    sighting->lone_barrier =
        sighted_place(arena, &d->sides[row->side ^ 1]->module, barrier, side_name(row->side ^ 1));
    sighting->cause =
        arena_format(arena, FORMS[row->side][is_between],
                     witness->is_in_flight ? "wait" : "barrier", sighting->lone_barrier);
    row->problem.message = sighting_message(arena, sighting);
}

static void add_rows(Arena *arena, const Difference *d, const KernelPair *pair,
                     const PartChanges *found, int side, ProblemRows *problems)
{
    const Part *part = pair->part;
    const WitnessSearch *own = &pair->found[side], *other = &pair->found[side ^ 1];
    FOR_EACH (const Witness, witness, &own->witnesses) {
        if (is_on_both_sides(d, pair, side, witness))
            continue;
        ProblemRow row = {
            .problem = witnessed_problem(arena, d->sides[side], part->pair->function[side], witness,
                                         side_name(side)),
            .side = side,
            .title = arena_string(arena, function_title(d->arena, &d->sides[side]->module,
                                                        function_of(d, part, side))),
            .instances = 1,
            .is_absent_opposite = is_paired(part) && !other->is_cut_short &&
                                  other->unseen <= own->unseen &&
                                  other->has_shape >= own->has_shape};
        row.citation = (Citation){.side = side, .line = row.problem.line};
        if (witness->kind == WITNESS_RACE && is_paired(part) && part->is_changed)
            blame_barrier(arena, d, part, found, witness, &row);
        ARRAY_PUSH(arena, &problems->rows, row);
    }
}

/* The search stops at the first race on each array, so an old one would hide a new one. */
static bool may_mask_race(const Difference *d, const KernelPair *pair, const PartChanges *found)
{
    bool has_old_race = false, lost_order = false;
    FOR_EACH (const Witness, witness, &pair->found[SIDE_B].witnesses)
        has_old_race |= witness->kind == WITNESS_RACE && is_on_both_sides(d, pair, SIDE_B, witness);
    FOR_EACH (const Change, change, &found->changes)
        lost_order |= change->kind == CHANGE_OF_BARRIER && change->clauses.count &&
                      (change->clauses.items->predicate != SAYS_COUNT ||
                       change->clauses.items->side == SIDE_A);
    return has_old_race && lost_order;
}

ProblemRows compare_problems(Arena *arena, const Difference *d, const PartChanges *changes)
{
    Searches searches = {.d = d};
    ProblemRows problems = {0};
    /* Another toolchain changes every kernel, and seldom what its threads do. */
    bool is_rebuild = d->toolchain_differs && !d->sides[SIDE_B]->source.is_known;
    FOR_EACH (const Part, part, &d->parts)
        if (part->pair && only_side(part) != SIDE_A && function_of(d, part, SIDE_B)->is_kernel &&
            part->is_touched)
            ARRAY_PUSH(d->arena, &searches.pairs,
                       (KernelPair){.part = part, .is_glance = is_rebuild});
    search_pairs(&searches);
    FOR_EACH (KernelPair, pair, &searches.pairs) {
        problems.searches_cut_short += pair->found[SIDE_B].is_cut_short;
        problems.masked_races += may_mask_race(d, pair, &changes[pair->part - d->parts.items]);
        for (int side = 0; side < SIDES; side++)
            add_rows(arena, d, pair, &changes[pair->part - d->parts.items], side, &problems);
        for (int side = 0; side < SIDES; side++)
            arena_free(&pair->arenas[side]);
    }
    return problems;
}

/* Runs the rules for each part of a difference. */
#include "analyze/changes/edit.h"

#include "support/parallel.h"
#include "support/text.h"

enum { MOST_CALL_DEPTH = 16, FIRST_NEW_BACK_END = 100, MOST_SINGLE_EDITS = 7 };

Change *add_change(Edit *e, ChangeKind kind)
{
    ARRAY_PUSH(e->arena, &e->changes, (Change){.kind = kind, .uses = 1});
    return ARRAY_LAST(&e->changes);
}

Clause *add_clause(Edit *e, Change *change, Predicate predicate)
{
    if (!change->clauses.capacity)
        ARRAY_RESERVE(e->arena, &change->clauses, 1);
    ARRAY_PUSH(e->arena, &change->clauses, (Clause){.predicate = predicate, .side = NO_SIDE});
    return ARRAY_LAST(&change->clauses);
}

void point_to(Edit *e, Change *change, int side, uint32_t statement)
{
    if (statement != NONE)
        ARRAY_PUSH(e->arena, &change->statements[side], statement);
}

void point_to_heads(Edit *e, Change *change)
{
    for (int side = 0; side < SIDES; side++)
        if (e->part->pair->function[side] != NONE)
            point_to(e, change, side, function_of(e->d, e->part, side)->statements.first);
}

void add_unknown(Edit *e, ChangeKinds kinds, int side, uint32_t statement)
{
    e->unknown_kinds |= kinds;
    if (statement != NONE)
        ARRAY_PUSH(e->arena, &e->unknown[side], statement);
}

bool has_cause(const Edit *e, CauseId cause)
{
    FOR_EACH (const Reason, reason, &e->part->reasons)
        if (reason->cause == cause)
            return true;
    return false;
}

bool has_names(const Edit *e)
{
    return function_of(e->d, e->part, SIDE_A)->declared &&
           function_of(e->d, e->part, SIDE_B)->declared;
}

bool math_flags_differ(const Difference *d)
{
    static const SettingId MATH[] = {SETTING_FAST_MATH, SETTING_FTZ, SETTING_PRECISE_DIVISION,
                                     SETTING_PRECISE_SQRT};
    for (size_t i = 0; i < COUNT_OF(MATH); i++)
        if (side_with_setting(d, MATH[i]) != NO_SIDE)
            return true;
    return false;
}

/* `expf` for `__expf` in one place is an edit. With a flag behind it, it is the build's. */
bool is_from_build(const Difference *d, CauseId cause)
{
    if (cause == CAUSE_PRECISE_MATH && !compilers_differ(d))
        return math_flags_differ(d);
    return cause < CAUSE_COUNT && cause_is(cause, COMES_FROM_FLAG | IS_ONLY_TEXT);
}

/* One release of nvcc has a newer optimiser for sm_100 and later than for the other targets. */
bool compilers_differ(const Difference *d)
{
    const Build *a = &d->sides[SIDE_A]->build, *b = &d->sides[SIDE_B]->build;
    if (!d->toolchain_differs || d->unoptimised_side != NO_SIDE)
        return d->unoptimised_side != NO_SIDE;
    bool is_one_release = a->toolkit && b->toolkit ? equals(a->toolkit, b->toolkit)
                                                   : equals(a->ptx_version, b->ptx_version);
    return !is_one_release || producers_differ(a->producer, b->producer) ||
           a->address_size != b->address_size ||
           (target_number(a->target) >= FIRST_NEW_BACK_END) !=
               (target_number(b->target) >= FIRST_NEW_BACK_END);
}

typedef struct {
    const Difference *d;
    PartChanges *all;
    uint32_t *sorts_held[SIDES];
    uint32_t sorts_behind_pointers[SIDES];
    Indices callees[SIDES];
} ChangeSearch;

bool is_beyond_compilers(const Edit *e, const Change *change)
{
    return change->kind != CHANGE_UNKNOWN &&
           (!compilers_differ(e->d) || (change->kind <= CHANGE_OF_WARP &&
                                        (change->clauses.items->predicate != SAYS_VALUE ||
                                         (is_constant(change->clauses.items->values[SIDE_A]) &&
                                          is_constant(change->clauses.items->values[SIDE_B])))));
}

static Map count_calls(const Edit *e, int side)
{
    const Module *module = module_on(e, side);
    Map counts = {0};
    FOR_EACH_STATEMENT (statement, module, function_of(e->d, e->part, side)) {
        const Operand *callee = call_target(module, statement);
        if (callee && callee->kind == OPERAND_FUNCTION)
            ++*map_at(e->arena, &counts, e->d->basis.names[side].functions[callee->id], 0);
    }
    return counts;
}

/* A function that both sides call as often has rows of its own. Any other is followed. */
static Map find_kept_calls(const Edit *e)
{
    Map a = count_calls(e, SIDE_A), b = count_calls(e, SIDE_B), kept = {0};
    for (uint32_t i = 0; i < a.capacity; i++)
        if (a.slots[i].used && map_get(&b, a.slots[i].key) == a.slots[i].value)
            map_put(e->arena, &kept, a.slots[i].key, true);
    return kept;
}

/* A parameter is known by its position in B. */
static TracePlan first_plan(const Edit *e, const ChangeSearch *search, int side, Map kept_calls)
{
    uint32_t count = function_of(e->d, e->part, side)->parameters.count;
    uint32_t *positions = new_indices(e->arena, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t partner = e->part->map.sides[side].parameters[i];
        positions[i] = side == SIDE_B ? i : partner != NONE ? partner : i | OLD_PARAMETER;
    }
    return (TracePlan){positions,
                       e->d->basis.names[side].variables,
                       e->d->basis.names[side].functions,
                       search->sorts_held[side],
                       search->sorts_behind_pointers[side],
                       .kept_calls = kept_calls,
                       .known_as = function_of(e->d, e->part, SIDE_B)};
}

static void note_shapes(Edit *e, int side)
{
    const Trace *trace = &e->al->traces[side];
    for (uint32_t i = 0; i < function_of(e->d, e->part, side)->statements.count; i++)
        if (trace->results[i])
            map_put(e->arena, &e->shapes[side], trace->results[i]->shape, true);
    FOR_EACH (const Event, event, &trace->events) {
        const Value *base = event->span.address ? address_base(event->span.address) : NULL;
        if (base)
            map_put(e->arena, &e->shapes[side], base->shape, true);
    }
}

static Edit compare_traces(const Edit *blank, const TracePlan plans[SIDES])
{
    Edit e = *blank;
    e.al = ARENA_NEW(e.arena, Alignment, 1);
    *e.al = (Alignment){e.arena,
                        e.table,
                        {plans[SIDE_A], plans[SIDE_B]},
                        .unoptimised_side = e.d->unoptimised_side};
    align_traces(e.al, e.d->sides, e.part->pair);
    for (int side = 0; side < SIDES; side++)
        note_shapes(&e, side);
    compare_loops(&e);
    compare_events(&e);
    doubt_mixups(&e);
    find_crossings(&e);
    take_inventory(&e);
    take_censuses(&e);
    fold_findings(&e, false);
    return e;
}

/* How much there is to say. */
static uint32_t count_news(const Edit *e)
{
    uint32_t count = e->unknown[SIDE_B].count;
    FOR_EACH (const Change, change, &e->changes)
        count += change->clauses.count + change->more + change->uses - 1;
    return count;
}

static bool has_news(const Edit *e)
{
    return e->changes.count || e->unknown_kinds;
}

static bool has_skipped_copies(const Edit *e, int side)
{
    return memchr(e->al->traces[side].fates, WAS_COPY,
                  function_of(e->d, e->part, side)->statements.count);
}

/* One swap of two operands says more than that their parameters changed places. */
static void try_parameter_order(const Edit *blank, Edit *e)
{
    const uint32_t *places =
        count_news(e) && !compilers_differ(e->d) && !has_names(e) ? find_parameter_order(e) : NULL;
    uint32_t count = function_of(e->d, e->part, SIDE_B)->parameters.count;
    if (!places)
        return;
    TracePlan plans[SIDES] = {e->al->plans[SIDE_A], e->al->plans[SIDE_B]};
    uint32_t *positions = new_indices(e->arena, count);
    for (uint32_t i = 0; i < count; i++)
        positions[places[i]] = i;
    plans[SIDE_A].parameters = positions;
    Edit other = compare_traces(blank, plans);
    bool has_lone_parameter = false;
    for (uint32_t i = 0; i < count; i++)
        has_lone_parameter |= e->part->map.sides[SIDE_A].parameters[i] == NONE;
    if (count_news(&other) + 2 - has_lone_parameter > count_news(e)) {
        FOR_EACH (Change, change, &e->changes)
            change->may_be |= count_news(&other) ? 0 : kind_bit(CHANGE_OF_SIGNATURE);
        return;
    }
    *e = other;
    Change *change = add_change(e, CHANGE_OF_SIGNATURE);
    change->may_be = kind_bit(CHANGE_OF_ARITHMETIC) | kind_bit(CHANGE_OF_ADDRESS) |
                     kind_bit(CHANGE_OF_CONDITION);
    for (uint32_t i = 0; i < count; i++)
        if (places[i] != i)
            *add_clause(e, change, SAYS_PARAMETER_ROLE) = (Clause){
                SAYS_PARAMETER_ROLE, .numbers = {places[i], i},
                .name = function_of(e->d, e->part, SIDE_B)->is_kernel ? "kernel" : "function"};
    point_to_heads(e, change);
}

static void compare_code(Edit *e, const ChangeSearch *search, int64_t fates[FATE_COUNT])
{
    Map kept_calls = find_kept_calls(e);
    TracePlan plans[] = {first_plan(e, search, SIDE_A, kept_calls),
                         first_plan(e, search, SIDE_B, kept_calls)};
    const Edit blank = *e;
    *e = compare_traces(&blank, plans);
    try_parameter_order(&blank, e);
    /* Code that was unrolled by hand looks like the compiler's, and may be edited in one copy. */
    if (!has_news(e) && !e->part->reasons.count && !e->d->toolchain_differs &&
        has_skipped_copies(e, SIDE_A) && has_skipped_copies(e, SIDE_B)) {
        plans[SIDE_A].keeps_copies = plans[SIDE_B].keeps_copies = true;
        Edit whole = compare_traces(&blank, plans);
        *e = has_news(&whole) ? whole : *e;
    }
    if (!has_news(e))
        fold_findings(e, true);
    doubt_unedited_lines(e);
    account_for_instructions(e, fates);
}

static bool has_code_to_compare(const Part *part)
{
    return is_paired(part) && part->is_changed;
}

static void keep_changes(PartChanges *kept, const Edit *e)
{
    FOR_EACH (const Change, change, &e->changes) {
        Change copy = *change;
        keep_clauses(&kept->arena, &copy);
        restore_old_names(&kept->arena, e, &copy);
        for (int side = 0; side < SIDES; side++) {
            copy.statements[side] = (Indices){0};
            ARRAY_APPEND(&kept->arena, &copy.statements[side], &change->statements[side]);
        }
        ARRAY_PUSH(&kept->arena, &kept->changes, copy);
    }
}

/* What is declared goes first: how much shared memory there is says more than the accesses to it.
 */
static void compare_part(void *context, uint32_t index)
{
    static void (*const RULES[])(Edit *) = {compare_signatures, compare_attributes,
                                            compare_allocations, compare_aliases};
    const ChangeSearch *search = context;
    Arena scratch = {0};
    ValueTable table = {.arena = &scratch};
    Edit code = {search->d, &search->d->parts.items[index], &scratch, .table = &table},
         outline = code;
    if (has_code_to_compare(code.part))
        compare_code(&code, search, search->all[index].fates);
    bool has_swapped_parameters = false;
    FOR_EACH (const Change, change, &code.changes)
        has_swapped_parameters |= change->kind == CHANGE_OF_SIGNATURE;
    for (size_t i = has_swapped_parameters; is_paired(code.part) && i < COUNT_OF(RULES); i++)
        RULES[i](&outline);
    (code.part->pair ? compare_function_names : compare_tables)(&outline);
    keep_changes(&search->all[index], &outline);
    keep_changes(&search->all[index], &code);
    release_graphs(search->d->sides, code.part->pair);
    arena_free(&scratch);
}

static int64_t weigh_part(const void *context, uint32_t index)
{
    const Difference *d = ((const ChangeSearch *)context)->d;
    const Part *part = &d->parts.items[index];
    return has_code_to_compare(part) ? pair_bytes(d->sides, part->pair) : 0;
}

static uint32_t sorts_in(const Analysis *analysis, uint32_t function)
{
    const Module *module = &analysis->module;
    uint32_t sorts = 0;
    FOR_EACH_STATEMENT (statement, module, &module->functions.items[function])
        if (is_instruction(statement) && form_of(module, statement)->class >= CLASS_ATOMIC)
            sorts |= 1U << sort_of(form_of(module, statement));
    return sorts;
}

/* All that the changed functions may call, and the sorts of event that each of those holds. */
static void find_callees(ChangeSearch *search, int side)
{
    const Difference *d = search->d;
    const Analysis *analysis = d->sides[side];
    uint32_t count = analysis->module.functions.count;
    uint32_t *held = search->sorts_held[side] = ARENA_NEW(d->arena, uint32_t, count);
    bool *is_called = ARENA_NEW(d->arena, bool, count);
    FOR_EACH (const Part, part, &d->parts)
        if (has_code_to_compare(part))
            FOR_EACH (const uint32_t, callee, &facts_of(d, part, side)->refers_to)
                is_called[*callee] = true;
    if (count)
        spread_reach(analysis, is_called);
    for (uint32_t i = 0; i < count; i++) {
        if (analysis->module.prototypes.count && !analysis->module.functions.items[i].is_kernel)
            search->sorts_behind_pointers[side] |= sorts_in(analysis, i);
        if (!is_called[i] || !analysis->module.functions.items[i].has_body)
            continue;
        held[i] = sorts_in(analysis, i);
        ARRAY_PUSH(d->arena, &search->callees[side], i);
    }
    for (int depth = 0; depth < MOST_CALL_DEPTH; depth++)
        FOR_EACH (const uint32_t, function, &search->callees[side])
            FOR_EACH (const uint32_t, callee, &analysis->functions[*function].refers_to)
                held[*function] |= held[*callee];
}

/* Several threads may follow calls to one function, so its graph is built before. */
static void build_callee(void *context, uint32_t index)
{
    const ChangeSearch *search = context;
    int side = index >= search->callees[SIDE_A].count;
    index -= side ? search->callees[SIDE_A].count : 0;
    graph_of(&search->d->sides[side]->graphs, search->callees[side].items[index]);
}

PartChanges *find_changes(const Difference *d)
{
    ChangeSearch search = {d, .all = ARENA_NEW(d->arena, PartChanges, d->parts.count)};
    if (d->is_equivalent)
        return search.all;
    for (int side = 0; side < SIDES; side++)
        find_callees(&search, side);
    parallel_for(search.callees[SIDE_A].count + search.callees[SIDE_B].count, d->request->threads,
                 build_callee, &search);
    parallel_by_weight(d->parts.count, d->request->threads, compare_part, weigh_part, &search);
    return search.all;
}

bool is_reworked(const PartChanges *found)
{
    uint32_t count = 0;
    FOR_EACH (const Change, change, &found->changes)
        count += change->kind == CHANGE_BY_REWRITING ? MOST_SINGLE_EDITS + 1 : 1 + change->more;
    return count > MOST_SINGLE_EDITS;
}

void changes_hand_over(Arena *arena, const Difference *d, PartChanges *all)
{
    for (uint32_t i = 0; i < d->parts.count; i++)
        arena_adopt(arena, &all[i].arena);
}

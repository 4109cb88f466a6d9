/* A loop of constant length is unrolled. Any other is summarised: its body runs on names for what
 * it carries, and two loops are one term if those start alike and each iteration does the same. */
#include "analyze/results/loop_run.h"
#include "analyze/values/induction.h"

static const Value *leaving_decision(const LoopRun *run)
{
    const Value *leaving = run->terms->never;
    FOR_EACH (const uint32_t, edge, &run->exits)
        leaving = disjunction(run->terms, leaving, run->call->taken[*edge]);
    return leaving;
}

static void read_next_values(LoopRun *run)
{
    FOR_EACH (CarriedValue, own, &run->carried) {
        const Site *site = run->call->sites[own->phi];
        own->next = phi_on_arrival(run->call, own->phi, true);
        if (run->call->sites[own->phi])
            own->next = identified(run->execution, run->call->sites[own->phi], own->next);
        run->call->sites[own->phi] = site;
    }
}

/* ---- Unrolling ---- */

/* Whether a test for leaving was made, and is known to have failed. */
static bool has_passed_a_test(const LoopRun *run)
{
    const SymbolicCall *call = run->call;
    const Graph *graph = call->frame.graph;
    FOR_EACH (const uint32_t, edge, &run->exits) {
        uint32_t source = call->itinerary->sources[*edge];
        if (call->taken[*edge] == run->terms->never && call->reach[source] != run->terms->never &&
            graph->blocks.items[source].loop == run->loop &&
            !is_failure(graph, graph->successors.items[*edge]))
            return true;
    }
    return false;
}

/* `exits` and `values` gather what holds after the loop, whichever iteration leaves it. */
static void gather_exits(const LoopRun *run, const Value **exits, const Value **values,
                         const Value **left)
{
    TermTable *terms = run->terms;
    const Value *leaving = leaving_decision(run);
    if (leaving == terms->never)
        return;
    *left = disjunction(terms, *left, leaving);
    for (uint32_t i = 0; i < run->exits.count; i++)
        exits[i] = disjunction(terms, exits[i] ? exits[i] : terms->never,
                               run->call->taken[run->exits.items[i]]);
    for (uint32_t i = 0; i < run->live_out.count; i++) {
        const Value *value = run->call->frame.values[run->live_out.items[i]];
        if (value && value->type.bits == 1)
            value = decision_of(terms, value);
        values[i] = value && values[i]
                        ? choice(terms, cofactor(terms, leaving, *left), value, values[i])
                        : value;
    }
}

static bool run_to_the_end(LoopRun *run, Arena *scratch)
{
    SymbolicCall *call = run->call;
    Execution *e = run->execution;
    const Value **exits = ARENA_NEW(scratch, const Value *, run->exits.count);
    const Value **values = ARENA_NEW(scratch, const Value *, run->live_out.count);
    const Value *path = run->entry, *left = run->terms->never;
    int64_t limit = e->executed + e->prover->tactics.longest_unrolled;
    FOR_EACH (CarriedValue, own, &run->carried)
        own->next = own->start;
    while (path != run->terms->never && !run->terms->obstacle) {
        FOR_EACH (const CarriedValue, own, &run->carried)
            call->frame.values[own->phi] = own->next;
        path = execute_iteration(call, run->loop, path);
        if (path != run->terms->never && !has_passed_a_test(run))
            return false;
        if (path != run->terms->never && ++e->executed > limit) {
            run->is_long = true;
            return false;
        }
        gather_exits(run, exits, values, &left);
        read_next_values(run);
    }
    for (uint32_t i = 0; i < run->exits.count; i++)
        call->taken[run->exits.items[i]] = exits[i] ? exits[i] : run->terms->never;
    for (uint32_t i = 0; i < run->live_out.count; i++)
        call->frame.values[run->live_out.items[i]] = values[i];
    return true;
}

static bool unroll(LoopRun *run)
{
    Arena scratch = {0};
    ThreadHistory *history = &run->execution->history, before = {0};
    ARRAY_APPEND(&scratch, &before, history); /* a store of the body may merge with one of them */
    spend(run->terms, before.count / 16);
    bool has_ended = run_to_the_end(run, &scratch);
    if (!has_ended) {
        history->count = 0;
        ARRAY_APPEND(run->terms->arena, history, &before);
    }
    run->execution->prover->survey->has_unrolled |= has_ended;
    arena_free(&scratch);
    return has_ended;
}

/* ---- Summaries ---- */

/* Runs the body after a deed that stands for those of earlier iterations. */
static const Value *run_any_iteration(LoopRun *run, const Value *earlier, Regions regions)
{
    Execution *e = run->execution;
    e->history.count = run->first_deed;
    ARRAY_PUSH(run->terms->arena, &e->history,
               (ThreadDeed){earlier, run->entry, .stretch.regions = regions});
    const Value *stays = execute_iteration(run->call, run->loop, run->entry);
    read_next_values(run);
    for (uint32_t copy = 1; copy < run->copies; copy++) {
        FOR_EACH (const CarriedValue, own, &run->carried)
            run->call->frame.values[own->phi] = own->next;
        execute_iteration(run->call, run->loop, run->entry);
        read_next_values(run);
    }
    if (!run->trips)
        return stays;
    ValueTable *table = &run->terms->table;
    const Value *done = offset_by(table, iteration_term(run, run->trips->type.bits), 1);
    e->path = run->entry;
    return conjunction(
        run->terms, run->entry,
        integer_decision(e, IS_UNEQUAL, KIND_BITS, run->trips, scaled(table, done, run->copies)));
}

static Regions regions_written(const LoopRun *run)
{
    const ThreadHistory *history = &run->execution->history;
    Regions regions = 0;
    for (uint32_t i = run->first_deed + 1; i < history->count; i++)
        regions |= history->items[i].stretch.regions;
    return regions;
}

static const Value *placeholder(TermTable *terms, unsigned bits, uint32_t birth)
{
    const Value *value =
        intern(&terms->table,
               (Value){VALUE_OPAQUE, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                       .born = birth});
    return bits == 1 ? decision_of(terms, value) : value;
}

/* Finds the induction variables and the memory that the loop writes, by a run on placeholders. */
static void rehearse(LoopRun *run)
{
    Execution *e = run->execution;
    TermTable *terms = run->terms;
    uint32_t birth = run->birth = ++e->prover->clock;
    FOR_EACH (CarriedValue, own, &run->carried)
        run->call->frame.values[own->phi] = own->name =
            placeholder(terms, own->start->type.bits, birth);
    e->rehearsals++;
    run_any_iteration(run, placeholder(terms, 0, birth), ~(Regions)0);
    e->rehearsals--;
    run->regions = regions_written(run);
    FOR_EACH (CarriedValue, own, &run->carried) {
        const Value *step =
            own->name->type.bits > 1 ? minus(&terms->table, own->next, own->name) : NULL;
        own->step = step && step->born < birth ? step : NULL;
        own->format = own->step ? NO_FORMAT : known_format(&e->prover->reals, own->next);
    }
}

static const Value *as_carried(const LoopRun *run, const Value *value, FloatFormat format)
{
    return format ? as_format(&run->execution->prover->reals, value, format, AS_DOUBLE) : value;
}

const Value *as_held(const LoopRun *run, const Value *value, FloatFormat format)
{
    if (value->type.bits == 1)
        return decision_of(run->terms, value);
    return format ? as_format(&run->execution->prover->reals, value, AS_DOUBLE, format) : value;
}

/* What an earlier run of the loop has told apart stays apart, or a nest would take a time that is
 * exponential in its depth. The two parts of an imitated split would not get the other side's
 * names so. */
static void name_by_starts(LoopRun *run)
{
    Execution *e = run->execution;
    FOR_EACH (CarriedValue, own, &run->carried) {
        own->start = adopted(e, ROLE_START, e->loop_depth, as_carried(run, own->start, own->format),
                             run->entry);
        const Value *parts[] = {own->start, run->call->earlier_names[own->phi]};
        own->name = term(run->terms, TERM_CARRIED, own->start->type.bits, e->loop_depth, parts,
                         parts[1] && !run->execution->prover->tactics.imitates_splits ? 2 : 1);
    }
}

static const Value *run_on_names(LoopRun *run)
{
    Execution *e = run->execution;
    TermTable *terms = run->terms;
    const Value *iteration = iteration_term(run, 64);
    FOR_EACH (const CarriedValue, own, &run->carried)
        run->call->frame.values[own->phi] =
            own->step ? recurrence(&terms->table, own->start,
                                   scaled(&terms->table, own->step, run->copies), iteration)
                      : as_held(run, own->name, own->format);
    const Value *stays =
        run_any_iteration(run, term(terms, TERM_EARLIER, 0, e->loop_depth, NULL, 0), run->regions);
    FOR_EACH (CarriedValue, own, &run->carried)
        if (!own->step)
            own->next =
                adopted(e, ROLE_NEXT, own->name->id, as_carried(run, own->next, own->format),
                        run->trips ? run->entry : stays);
    return stays;
}

/* Values that have one name and go on differently get new names (Alpern, Wegman and Zadeck).
 * Returns whether any did. */
static bool tell_namesakes_apart(LoopRun *run)
{
    enum { AMBIGUOUS = NONE - 1 };
    Arena scratch = {0};
    Map next_of = {0};
    bool has_renamed = false;
    FOR_EACH (const CarriedValue, own, &run->carried) {
        uint32_t *next =
            own->step ? NULL : map_at(&scratch, &next_of, own->name->id, own->next->id);
        if (next && *next != own->next->id)
            *next = AMBIGUOUS;
    }
    FOR_EACH (CarriedValue, own, &run->carried) {
        if (own->step || map_get(&next_of, own->name->id) != AMBIGUOUS)
            continue;
        own->name = term(run->terms, TERM_CARRIED, own->name->type.bits, own->name->number,
                         OPERANDS(own->name, own->next));
        run->call->earlier_names[own->phi] = own->name;
        has_renamed = true;
    }
    arena_free(&scratch);
    return has_renamed;
}

static const Value *loop_term(const LoopRun *run, const Value *stays)
{
    TermTable *terms = run->terms;
    Values rules = {0};
    Map is_listed = {0};
    FOR_EACH (const CarriedValue, own, &run->carried)
        if (!own->step && !(*map_at(terms->arena, &is_listed, own->name->id, 0))++)
            ARRAY_PUSH(terms->arena, &rules,
                       term(terms, TERM_LIST, 0, 0, OPERANDS(own->name, own->next)));
    if (spend(terms, (int64_t)rules.count * rules.count / 64))
        sort_values(rules.items, rules.count);
    const Value *carried = term_list(terms, &rules);
    const Value *deeds =
        deeds_term(terms, &run->execution->history, run->first_deed + 1, ~(Regions)0);
    return term(terms, TERM_LOOP, 0, run->execution->loop_depth,
                OPERANDS(carried, deeds, cofactor(terms, stays, run->entry)));
}

const Value *final_value(const LoopRun *run, const Value *value)
{
    value = in_last_iteration(run, value);
    if (!is_bound_by_loop(run->execution, value))
        return value;
    FloatFormat format = known_format(&run->execution->prover->reals, value);
    value = as_carried(run, value, format);
    return as_held(run,
                   term(run->terms, TERM_FINAL, value->type.bits, 0, OPERANDS(run->summary, value)),
                   format);
}

static void leave_summarised(const LoopRun *run)
{
    TermTable *terms = run->terms;
    SymbolicCall *call = run->call;
    const Value *leaving = leaving_decision(run), *rest = run->entry;
    FOR_EACH (const uint32_t, definition, &run->live_out) {
        const Value *value = settled_value(call, *definition);
        call->frame.values[*definition] =
            value ? final_value(run, narrowed(terms, value, leaving)) : NULL;
    }
    /* One of the exits is taken, so the last needs no test. */
    FOR_EACH (const uint32_t, edge, &run->exits) {
        const Value *own = call->taken[*edge];
        if (own == terms->never)
            continue;
        const Value *test = final_value(run, cofactor(terms, own, leaving));
        call->taken[*edge] = conjunction(terms, rest, test);
        rest = except(terms, rest, test);
        leaving = except(terms, leaving, own);
    }
}

const Value *probe_iteration(LoopRun *run)
{
    LoopRun probe = *run;
    probe.carried = (CarriedValues){0};
    ARRAY_APPEND(run->terms->arena, &probe.carried, &run->carried);
    FOR_EACH (CarriedValue, own, &probe.carried)
        own->format = NO_FORMAT;
    run->execution->rehearsals++;
    const Value *stays = run_on_names(&probe);
    run->execution->rehearsals--;
    return stays;
}

void summarise(LoopRun *run)
{
    Execution *e = run->execution;
    Regions *written = &run->call->written[run->loop];
    bool is_settled = false, may_narrow = !*written;
    name_by_starts(run);
    run->regions = *written ? *written : run->regions;
    do {
        run->stays = run_on_names(run);
        /* A pointer that steps was unknown in the rehearsal, and is known now. */
        Regions seen = regions_written(run) | (may_narrow ? 0 : run->regions);
        is_settled = !tell_namesakes_apart(run) && seen == run->regions;
        run->regions = *written = seen;
        may_narrow = false;
    } while (!is_settled && !run->terms->obstacle);
    run->summary = loop_term(run, run->stays);
    e->history.count = run->first_deed;
    if (run->regions)
        ARRAY_PUSH(
            run->terms->arena, &e->history,
            (ThreadDeed){term(run->terms, TERM_LIST, 0, 0, OPERANDS(run->summary, run->entry)),
                         run->entry, .stretch.regions = run->regions});
}

/* The loop round it is only being rehearsed, and needs to know no more than what may change. */
static void leave_rehearsed(LoopRun *run)
{
    Execution *e = run->execution;
    TermTable *terms = run->terms;
    const Value *rest = run->entry;
    e->history.count = run->first_deed;
    ARRAY_PUSH(terms->arena, &e->history,
               (ThreadDeed){placeholder(terms, 0, e->prover->clock), run->entry,
                            .stretch.regions = run->regions});
    FOR_EACH (const uint32_t, definition, &run->live_out) {
        const Value **value = &run->call->frame.values[*definition];
        FloatFormat format = *value ? known_format(&e->prover->reals, *value) : NO_FORMAT;
        if (*value && (*value)->born >= run->birth)
            *value = placeholder(terms, (*value)->type.bits, e->prover->clock);
        if (format)
            *value = representative(&e->prover->reals,
                                    residue_of(&e->prover->reals, *value, format), format, *value);
    }
    for (uint32_t i = 0; i < run->exits.count; i++) {
        const Value *test =
            i + 1 < run->exits.count ? placeholder(terms, 1, e->prover->clock) : terms->always;
        run->call->taken[run->exits.items[i]] = conjunction(terms, rest, test);
        rest = except(terms, rest, test);
    }
}

static void execute_as_summary(LoopRun *run)
{
    run->execution->loop_depth++;
    rehearse(run);
    if (run->execution->rehearsals || run->terms->obstacle) {
        leave_rehearsed(run);
    } else if (!imitate_split(run)) {
        summarise(run);
        note_split(run);
        if (run->is_long)
            note_shape(run->execution, run->execution->prover->survey->long_loops,
                       cofactor(run->terms, run->stays, run->entry));
        leave_summarised(run);
    }
    run->execution->loop_depth--;
}

void execute_loop(SymbolicCall *call, uint32_t loop)
{
    Execution *e = call->execution;
    uint32_t header = call->frame.graph->loops.items[loop].header;
    LoopRun run = {call,
                   e,
                   e->terms,
                   loop,
                   arrival(call, header, false),
                   .exits = list_at(&call->itinerary->exits, loop),
                   .live_out = list_at(&call->itinerary->live_out, loop),
                   .first_deed = e->history.count,
                   .copies = 1};
    IndexList phis = list_at(&call->frame.graph->phis, header);
    FOR_EACH (const uint32_t, edge, &run.exits)
        call->taken[*edge] = e->terms->never;
    if (run.entry == e->terms->never)
        return;
    FOR_EACH (const uint32_t, phi, &phis) {
        if (!call->itinerary->is_live[*phi])
            continue;
        call->frame.values[*phi] = phi_on_arrival(call, *phi, false);
        ARRAY_PUSH(e->terms->arena, &run.carried,
                   (CarriedValue){*phi, .start = settled_value(call, *phi)});
    }
    LoopLength *length = &call->lengths[loop];
    if (!*length && (!e->prover->tactics.longest_unrolled || !unroll(&run)))
        *length = run.is_long ? LENGTH_LONG : LENGTH_VARIABLE;
    run.is_long = *length == LENGTH_LONG;
    if (*length && !e->terms->obstacle)
        execute_as_summary(&run);
}

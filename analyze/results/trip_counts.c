/* Loops whose length is known by a formula. nvcc splits such a loop into one of several copies and
 * one for the remainder. Where only one side's is split, the other's is run in the same two parts,
 * which is sound for any loop of that length. */
#include "analyze/results/loop_run.h"

enum { MOST_COPIES = 32 };

const Value *iteration_term(const LoopRun *run, unsigned bits)
{
    const Value *whole = term(run->terms, TERM_ITERATION, 64, run->execution->loop_depth, NULL, 0);
    return resized(&run->terms->table, whole, bits, KIND_UNSIGNED);
}

bool is_bound_by_loop(Execution *e, const Value *value)
{
    int64_t depth = e->loop_depth;
    const Value *loop = is_term(value, TERM_FINAL) ? value->operands[0] : value;
    bool is_name = is_term(value, TERM_ITERATION) || is_term(value, TERM_CARRIED) ||
                   is_term(value, TERM_EARLIER);
    if ((is_name && value->number <= depth) || !value->count ||
        (is_term(loop, TERM_LOOP) && loop->number <= depth))
        return is_name && value->number == depth;
    uint64_t key = (uint64_t)depth << ID_BITS | value->id;
    uint32_t is_bound = map_get(&e->bound_terms, key);
    if (is_bound != NONE || !enter_recursion(e->terms))
        return is_bound;
    is_bound = false;
    for (uint32_t i = value->count; i-- > 0 && !is_bound;)
        is_bound = is_bound_by_loop(e, value->operands[i]);
    leave_recursion(e->terms, value);
    map_put(e->terms->arena, &e->bound_terms, key, is_bound);
    return is_bound;
}

/* The one comparison of integers that decides whether a loop goes on, or NULL. `*is_negated` says
 * that it goes on where that fails. */
static const Value *staying_atom(const LoopRun *run, const Value *stays, bool *is_negated)
{
    const Value *test = cofactor(run->terms, stays, run->entry);
    if (is_constant(test) || !is_constant(test->operands[1]) || !is_constant(test->operands[2]))
        return NULL;
    const Value *atom = test->operands[0];
    *is_negated = !test->operands[1]->number;
    return atom->kind == VALUE_COMPARE && atom->source.kind != KIND_FLOAT ? atom : NULL;
}

static int64_t factor_in(const Value *sum, const Value *monomial)
{
    for (uint32_t i = 0; sum->kind == VALUE_POLYNOMIAL && i < sum->count; i += 2)
        if (sum->operands[i] == monomial)
            return sum->operands[i + 1]->number;
    return sum == monomial;
}

/* What is 0 when the loop ends, and only then; or NULL. */
static const Value *countdown(const LoopRun *run, const Value *stays)
{
    bool is_negated = false;
    const Value *atom = staying_atom(run, stays, &is_negated);
    return atom && is_negated && atom->operation == IS_EQUAL
               ? minus(&run->terms->table, atom->operands[0], atom->operands[1])
               : NULL;
}

/* Whether a thread can leave only by the test at the end of the body. */
static bool has_one_way_out(const LoopRun *run)
{
    const Value *leaving = run->exits.count == 1 ? run->call->taken[run->exits.items[0]] : NULL;
    uint32_t last = leaving ? run->call->itinerary->sources[run->exits.items[0]] : NONE;
    const Graph *graph = run->call->frame.graph;
    uint32_t header = graph->loops.items[run->loop].header, latches = 0;
    IndexList sources = predecessors_of(graph, header);
    FOR_EACH (const uint32_t, source, &sources)
        if (loop_holds(graph, run->loop, *source))
            latches += *source == last || (only_jumps(graph, *source) &&
                                           predecessors_of(graph, *source).count == 1 &&
                                           predecessors_of(graph, *source).items[0] == last)
                           ? 1
                           : 2;
    return leaving && latches == 1 && graph->blocks.items[last].loop == run->loop;
}

const Value *in_last_iteration(const LoopRun *run, const Value *value)
{
    ValueTable *table = &run->terms->table;
    const Value *zero = countdown(run, run->stays);
    if (!zero || zero->type.bits != value->type.bits)
        return value;
    const Value *iteration = iteration_term(run, value->type.bits);
    int64_t step = factor_in(zero, iteration), own = factor_in(value, iteration);
    bool is_multiple = own && step && own != INT64_MIN && own % step == 0;
    return is_multiple ? minus(table, value, scaled(table, zero, own / step)) : value;
}

/* ---- Splits ---- */

void note_split(const LoopRun *run)
{
    ProofSurvey *survey = run->execution->prover->survey;
    const Value *zero = countdown(run, run->stays);
    int64_t step = zero ? factor_in(zero, iteration_term(run, zero->type.bits)) : 0;
    uint64_t copies = step < 0 ? -(uint64_t)step : (uint64_t)step;
    for (uint32_t i = 0; copies > 1 && zero->kind == VALUE_POLYNOMIAL && i < zero->count; i += 2) {
        const Value *part = zero->operands[i];
        if (is_with_constant(part, OP_AND) && part->operands[1]->highest == copies - 1)
            note_shape(run->execution, survey->remainders, part);
    }
}

/* For a value of a probe. */
static bool varies_in(const LoopRun *run, const Value *value)
{
    return value->born >= run->birth || is_bound_by_loop(run->execution, value);
}

/* How often the body of a loop with a step of 1 runs, or NULL. `*kind` is KIND_SIGNED if that is
 * known to be no more than a signed number holds. */
static const Value *count_trips(LoopRun *run, TypeKind *kind)
{
    Execution *e = run->execution;
    ValueTable *table = &run->terms->table;
    bool is_negated = false;
    const Value *stays = probe_iteration(run), *atom = staying_atom(run, stays, &is_negated);
    if (!atom || is_negated != (atom->operation == IS_EQUAL) || !has_one_way_out(run))
        return NULL;
    const Value *iteration = iteration_term(run, atom->source.bits);
    const Value *rising = atom->operands[atom->operation == IS_GREATER];
    const Value *bound = atom->operands[atom->operation != IS_GREATER];
    const Value *left = minus(table, bound, rising);
    left = is_negated && factor_in(left, iteration) == 1 ? scaled(table, left, -1) : left;
    const Value *trips = offset_by(table, plus(table, left, iteration), 1);
    if (varies_in(run, trips) || (!is_negated && varies_in(run, bound)))
        return NULL;
    *kind = KIND_UNSIGNED;
    if (is_negated)
        return trips;
    /* `i < n` fails first at `i == n`, if it held before the first iteration. */
    const Value *start = minus(table, bound, trips);
    TypeKind tested = assumes(e->prover, PREMISE_NO_OVERFLOW) ? KIND_SIGNED : atom->source.kind;
    *kind = tested == KIND_SIGNED && is_non_negative(start) ? KIND_SIGNED : KIND_UNSIGNED;
    e->path = run->entry;
    return implies(run->terms, run->entry, integer_decision(e, IS_LESS, tested, start, bound))
               ? trips
               : NULL;
}

typedef struct {
    const Value *trips, *remainder;
    uint32_t copies;
    TypeKind kind;
} SplitPlan;

static bool find_split(LoopRun *run, SplitPlan *split)
{
    Prover *prover = run->execution->prover;
    ValueTable *table = &run->terms->table;
    const Value *trips = count_trips(run, &split->kind);
    for (int narrows = 0; trips && narrows <= assumes(prover, PREMISE_NO_OVERFLOW); narrows++) {
        split->trips = narrows ? resized(table, trips, 32, KIND_UNSIGNED) : trips;
        for (split->copies = 2; split->copies <= MOST_COPIES; split->copies *= 2) {
            const Value *mask = constant(table, split->trips->type.bits, split->copies - 1);
            split->remainder = tidied(
                run->terms, integer_operation(table, OP_AND, KIND_BITS, split->trips, mask), false);
            bool has_width = narrows || !assumes(prover, PREMISE_NO_OVERFLOW) ||
                             split->trips->kind != VALUE_EXTEND;
            if (has_width && split->remainder != split->trips &&
                (has_shape(&prover->survey->remainders[SIDE_A], split->remainder) ||
                 has_shape(&prover->survey->remainders[SIDE_B], split->remainder)))
                return true;
        }
    }
    return false;
}

/* Runs a part of the loop where `entry` holds, and chooses its values there for what lives on. */
static void run_part(const LoopRun *whole, LoopRun *part, const Value **live_out)
{
    TermTable *terms = whole->terms;
    part->carried = (CarriedValues){0};
    ARRAY_APPEND(terms->arena, &part->carried, &whole->carried);
    if (part->entry == terms->never)
        return;
    summarise(part);
    for (uint32_t i = 0; i < whole->live_out.count; i++) {
        const Value *value = settled_value(whole->call, whole->live_out.items[i]);
        value = value ? final_value(part, value) : NULL;
        live_out[i] =
            value && live_out[i]
                ? choice(terms, cofactor(terms, part->entry, whole->entry), value, live_out[i])
                : value;
    }
}

/* Gives the loop the starts that its main part leaves for the remainder. */
static void advance_starts(LoopRun *run, const LoopRun *main, TypeKind kind)
{
    TermTable *terms = run->terms;
    ValueTable *table = &terms->table;
    const Value *has_run = cofactor(terms, main->entry, run->entry);
    const Value *done =
        choice(terms, has_run, main->trips, constant(table, main->trips->type.bits, 0));
    bool assumes_no_overflow = assumes(run->execution->prover, PREMISE_NO_OVERFLOW);
    for (uint32_t i = 0; i < run->carried.count && main->entry != terms->never; i++) {
        CarriedValue *own = &run->carried.items[i];
        const Value *count = resized(table, done, own->start->type.bits, kind);
        if (own->step)
            own->start = tidied(terms, plus(table, own->start, times(table, own->step, count)),
                                assumes_no_overflow);
        else
            own->start =
                choice(terms, has_run,
                       final_value(main, as_held(run, main->carried.items[i].next, own->format)),
                       own->start);
    }
}

bool imitate_split(LoopRun *run)
{
    Execution *e = run->execution;
    TermTable *terms = run->terms;
    ValueTable *table = &terms->table;
    SplitPlan split;
    if (!e->prover->tactics.imitates_splits || !find_split(run, &split))
        return false;
    unsigned bits = split.trips->type.bits;
    const Value **live_out = ARENA_NEW(terms->arena, const Value *, run->live_out.count);
    e->path = run->entry;
    const Value *is_short =
        integer_decision(e, IS_LESS, KIND_UNSIGNED, offset_by(table, split.trips, -1),
                         constant(table, bits, split.copies - 1));
    const Value *has_rest =
        integer_decision(e, IS_UNEQUAL, KIND_BITS, split.remainder, constant(table, bits, 0));
    LoopRun main = *run, rest = *run;
    main.entry = except(terms, run->entry, is_short);
    main.trips = minus(table, split.trips, split.remainder);
    main.copies = split.copies;
    e->history.count = run->first_deed;
    run_part(run, &main, live_out);
    advance_starts(run, &main, split.kind);
    rest.entry = conjunction(terms, run->entry, has_rest);
    rest.trips = split.remainder;
    rest.first_deed = e->history.count;
    run_part(run, &rest, live_out);
    for (uint32_t i = 0; i < run->live_out.count; i++)
        run->call->frame.values[run->live_out.items[i]] = live_out[i];
    run->call->taken[run->exits.items[0]] = run->entry;
    return true;
}

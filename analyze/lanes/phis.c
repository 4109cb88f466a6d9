/* Values that depend on the way that control took: after a branch, and round a loop. */
#include "analyze/lanes/warp.h"
#include "analyze/values/induction.h"
#include "support/hash.h"

enum { MOST_BRANCHES = 16 };

/* One of two values, the same one in nearly all lanes. */
static const Sum *one_of(Warp *warp, uint64_t key, Divergence divergence, const Sum *a,
                         const Sum *b)
{
    Algebra *algebra = warp->algebra;
    const Sum *gap = sum_subtract(algebra, a, b);
    if (is_single_number(gap) && !gap->constant.first)
        return a;
    if (divergence >= BY_DATA || !is_uniform(gap) ||
        space_of_sum(algebra, a) != space_of_sum(algebra, b))
        return NULL;
    const Sum *sum =
        sum_add(algebra, b,
                sum_derived(algebra, hash_mix(key, warp->iteration), gap, NULL, zeros_of_sum(gap)));
    return divergence == NEARLY_ALL ? as_typical(algebra, sum) : sum;
}

const Sum *choose_sum(Warp *warp, uint64_t key, Condition condition, const Sum *then,
                      const Sum *otherwise)
{
    Algebra *algebra = warp->algebra;
    LaneMask holds = condition.holds.lanes & warp->present,
             fails = condition.fails.lanes & warp->present;
    if (!holds || !fails)
        return holds ? then : otherwise;
    if (holds & fails)
        return one_of(warp, key, agreement(warp, condition), then, otherwise);
    int64_t picks[WARP_SIZE];
    FOR_EACH_LANE (lane)
        picks[lane] = has_lane(holds, lane);
    if (!then || !otherwise || space_of_sum(algebra, then) != space_of_sum(algebra, otherwise))
        return NULL;
    return sum_add(algebra, otherwise,
                   sum_multiply(algebra, sum_of_lanes(algebra, picks),
                                sum_subtract(algebra, then, otherwise)));
}

static Divergence agreement_at(Warp *warp, uint32_t block)
{
    const Module *module = warp->lanes->module;
    const Statement *branch = block_end(warp->graph, block);
    if (successors_of(warp->graph, block).count < 2)
        return ALL_OR_NONE;
    if (has_opcode(module, branch, OP_BRX))
        return is_uniform(operand_sum(warp, statement_index(module, branch),
                                      operand_at(module, branch, 0)))
                   ? ALL_OR_NONE
                   : BY_DATA;
    return agreement(warp, guard_condition(warp, statement_index(module, branch)));
}

/* Whether control comes to a block either out of a remainder loop, or by the test that skips it. */
static bool follows_remainder(const Graph *graph, uint32_t block)
{
    IndexList sources = predecessors_of(graph, block);
    for (uint32_t i = 0; sources.count == 2 && i < 2; i++) {
        const Block *source = &graph->blocks.items[sources.items[i]];
        IndexList before = predecessors_of(graph, sources.items[i]);
        uint32_t loop = source->loop;
        if (loop == graph->blocks.items[block].loop && before.count == 1)
            loop = graph->blocks.items[before.items[0]].loop;
        if (loop != NONE && !loop_holds(graph, loop, block) && remainder_trips(graph, loop) &&
            dominates(graph, sources.items[1 - i], sources.items[i]))
            return true;
    }
    return false;
}

Divergence way_to(Warp *warp, uint32_t block)
{
    const Graph *graph = warp->graph;
    uint32_t top = graph->blocks.items[block].dominator.parent, seen = 0;
    IndexList sources = predecessors_of(graph, block);
    if (top == NONE || sources.count > MOST_BRANCHES)
        return BY_DATA;
    Divergence worst = agreement_at(warp, top);
    if (worst > NEARLY_ALL && follows_remainder(graph, block))
        return NEARLY_ALL;
    FOR_EACH (const uint32_t, source, &sources) {
        if (graph->blocks.items[*source].order >= graph->blocks.items[block].order)
            continue;
        Divergence own = agreement_at(warp, *source);
        for (uint32_t guard = graph->blocks.items[*source].guard;
             own < BY_DATA && guard != NONE &&
             !dominates(graph, graph->guards.items[guard].block, top);
             guard = graph->guards.items[guard].parent) {
            const Guard *outer = &graph->guards.items[guard];
            Divergence there = ++seen > MOST_BRANCHES || outer->when == WHEN_MIXED
                                   ? BY_DATA
                                   : agreement_at(warp, block_index(graph, outer->branch));
            own = MAX(own, there);
        }
        worst = MAX(worst, own);
    }
    return worst;
}

static Indices *find_exits(Arena *arena, const Graph *graph)
{
    Indices *exits = ARENA_NEW(arena, Indices, graph->loops.count);
    FOR_EACH (const uint32_t, block, &graph->order) {
        IndexList ways = successors_of(graph, *block);
        uint32_t loop = graph->blocks.items[*block].loop;
        FOR_EACH (const uint32_t, way, &ways)
            if (loop != NONE && !graph->blocks.items[*way].gives_up &&
                !loop_holds(graph, loop, *way))
                ARRAY_PUSH(arena, &exits[loop], *block);
    }
    return exits;
}

Divergence way_out(Warp *warp, uint32_t inner, uint32_t outer)
{
    const Graph *graph = warp->graph;
    Lanes *lanes = warp->lanes;
    Divergence worst = ALL_OR_NONE;
    uint32_t seen = 0;
    if (!enter_step(lanes))
        return BY_DATA;
    lanes->exits = lanes->exits ? lanes->exits : find_exits(lanes->arena, graph);
    for (uint32_t loop = graph->blocks.items[inner].loop;
         worst < BY_DATA && loop != NONE && !loop_holds(graph, loop, outer);
         loop = graph->loops.items[loop].parent) {
        /* All lanes have as much left over, but for the warp that meets the bound. */
        if (remainder_trips(graph, loop) && lanes->exits[loop].count == 1) {
            Divergence own = agreement_at(warp, lanes->exits[loop].items[0]);
            worst = MAX(worst, MIN(own, NEARLY_ALL));
            continue;
        }
        for (uint32_t i = 0; i < lanes->exits[loop].count && worst < BY_DATA; i++) {
            Divergence own =
                ++seen > MOST_BRANCHES ? BY_DATA : agreement_at(warp, lanes->exits[loop].items[i]);
            worst = MAX(worst, own);
        }
    }
    leave_step(lanes);
    return worst;
}

static bool comes_round(const Graph *graph, uint32_t header, uint32_t position)
{
    return dominates(graph, header, predecessors_of(graph, header).items[position]);
}

/* What comes into a phi from above, without what comes round a loop. */
static const Sum *entering(Warp *warp, uint32_t index)
{
    const Graph *graph = warp->graph;
    uint32_t block = graph->definitions.items[index].block;
    IndexList inputs = inputs_of(graph, index);
    const Sum *sum = NULL;
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i] == NONE || comes_round(graph, block, i))
            continue;
        const Sum *one = sum_seen_from(warp, block, inputs.items[i]);
        sum = !sum || !one || one == sum ? one : one_of(warp, index, way_to(warp, block), sum, one);
        if (!sum)
            return NULL;
    }
    return sum;
}

/* What each iteration adds to a value, if that is the same every time. */
static const Sum *step_of(Warp *warp, uint32_t index)
{
    Frame *frame = frame_of(warp->graph);
    const Value *step = step_of_phi(frame, index);
    return step ? value_sum(warp, warp->graph->definitions.items[index].block, step) : NULL;
}

static bool stays_as_guessed(Warp *warp, uint32_t index, const Sum *guess)
{
    const Graph *graph = warp->graph;
    uint32_t header = graph->definitions.items[index].block, latches = 0;
    IndexList inputs = inputs_of(graph, index), sources = predecessors_of(graph, header);
    for (uint32_t i = 0; i < inputs.count; i++)
        latches += comes_round(graph, header, i);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i] == NONE || !comes_round(graph, header, i))
            continue;
        const Sum *next = sum_seen_from(warp, sources.items[i], inputs.items[i]);
        if (!is_uniform(sum_subtract(warp->algebra, next, guess)) ||
            (latches > 1 && agreement_at(warp, sources.items[i]) == BY_DATA))
            return false;
    }
    return true;
}

/* Assumes that all lanes change the value alike, and then checks that one iteration bears that out.
 */
static const Sum *guess_and_check(Warp *warp, uint32_t index, const Sum *start)
{
    Symbol drift = {.key = hash_mix(index, OPERAND_REGISTER), .flags = ANY_VALUE};
    const Sum *guess = sum_add(warp->algebra, start, sum_of_symbol(warp->algebra, drift, 1));
    uint32_t mark = warp->filled.count;
    warp->guesses++;
    fill_slot(warp, index, (Slot){true, {guess}});
    bool is_right = stays_as_guessed(warp, index, guess);
    warp->guesses--;
    if (is_right)
        return guess;
    while (warp->filled.count > mark)
        warp->slots[warp->filled.items[--warp->filled.count]].is_done = false;
    warp->slots[index] = (Slot){true, {NULL}}; /* wrong under any other guess too */
    return NULL;
}

static const Sum *from_last_iteration(Warp *warp, uint32_t index)
{
    const Graph *graph = warp->graph;
    uint32_t header = graph->definitions.items[index].block, last = NONE, latch = NONE;
    IndexList inputs = inputs_of(graph, index);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (!comes_round(graph, header, i))
            continue;
        if (last != NONE && last != inputs.items[i])
            return NULL;
        last = inputs.items[i];
        latch = predecessors_of(graph, header).items[i];
    }
    return sum_seen_from(sampled_warp(warp->lanes, warp->index, warp->iteration - 1), latch, last);
}

static Symbol iterations_of(uint32_t loop)
{
    return (Symbol){.key = hash_mix(loop, OPERAND_LABEL), .flags = COUNTS};
}

int64_t step_per_iteration(const Lanes *lanes, const Sum *sum, uint32_t loop)
{
    uint32_t iterations = map_get(&lanes->algebra.symbol_of_key, iterations_of(loop).key);
    for (const SumTerm *term = sum->items; term < sum->items + sum->count; term++)
        if (term->symbol == iterations && !term->factor.spread)
            return term->factor.first;
    return 0;
}

const Sum *phi_sum(Warp *warp, uint32_t index)
{
    const Graph *graph = warp->graph;
    uint32_t block = graph->definitions.items[index].block, loop = graph->blocks.items[block].loop;
    if (loop != NONE && graph->loops.items[loop].is_irreducible)
        return NULL;
    if (loop == NONE || graph->loops.items[loop].header != block || warp->iteration == 0)
        return entering(warp, index);
    if (warp->iteration != ANY_ITERATION)
        return from_last_iteration(warp, index);
    const Sum *start = entering(warp, index), *step = start ? step_of(warp, index) : NULL;
    if (!step)
        return start ? guess_and_check(warp, index, start) : NULL;
    return sum_add(
        warp->algebra, start,
        sum_multiply(warp->algebra, step, sum_of_symbol(warp->algebra, iterations_of(loop), 1)));
}

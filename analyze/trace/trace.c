/* Goes through a function's blocks in order, and works out under which test each is reached. */
#include "analyze/trace/tracer.h"

#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

/* Unrolling and following calls may make a trace this much longer than its module's function. */
enum { LENGTH_FACTOR = 4, FREE_LENGTH = 60000, MOST_SORTED_ARMS = 32, DEEPEST_LOOP = 64 };

static const Graph *graph_in(const Activation *a)
{
    return a->frame.graph;
}

static uint32_t loop_of(const Activation *a, uint32_t block)
{
    return graph_in(a)->blocks.items[block].loop;
}

/* A routine's own branches decide nothing that its caller wrote. */
static bool branches_in_routine(const Activation *a, uint32_t block)
{
    const Graph *graph = graph_in(a);
    const Statement *end = block == NONE ? NULL : block_end(graph, block);
    const Statement *test = end ? writer_of(graph, guard_of(graph->module, end)) : NULL;
    return test && site_at(a->tracer->analysis, statement_index(graph->module, test));
}

static bool is_routines_loop(const Activation *a, uint32_t loop)
{
    uint32_t test = graph_in(a)->loops.items[loop].test;
    return test != NONE && branches_in_routine(a, block_index(graph_in(a), test));
}

static void read_switch(Activation *a, uint32_t block, const Statement *branch)
{
    const Graph *graph = graph_in(a);
    ValueTable *table = a->frame.table;
    const Operand *targets = operand_at(graph->module, branch, 1),
                  *index = operand_at(graph->module, branch, 0);
    if (!targets || targets->kind != OPERAND_LABEL || is_group(index))
        return;
    const Value *chosen = operand_value(&a->frame, index, (Type){KIND_BITS, 32});
    int64_t position = 0;
    FOR_EACH_OPERAND (label, graph->module, statement_at(graph->module, targets->id + 1)) {
        if (label->kind != OPERAND_LABEL || !range_holds(graph->function->statements, label->id))
            continue;
        const Value *test =
            comparison(table, IS_EQUAL, KIND_BITS, chosen, constant(table, 32, position++));
        uint32_t *known = map_at(table->arena, &a->switch_edges,
                                 (uint64_t)block << 32 | block_index(graph, label->id), NONE);
        *known = *known == NONE ? test->id : either(table, table->values.items[*known], test)->id;
    }
}

/* A way that only leads to a trap keeps nothing from the other. */
static const Value *branch_test(Activation *a, uint32_t from, uint32_t to)
{
    const Graph *graph = graph_in(a);
    ValueTable *table = a->frame.table;
    IndexList ways = successors_of(graph, from);
    uint32_t loop = loop_of(a, from), decided = a->splits.decided[from];
    uint32_t switched = map_get(&a->switch_edges, (uint64_t)from << 32 | to);
    if (decided != NONE || graph->blocks.items[from].gives_up)
        return truth(table, decided == to);
    if (switched != NONE)
        return table->values.items[switched];
    bool is_sure = ways.count != 2 || branches_in_routine(a, from) ||
                   (loop != NONE && a->tests[loop] == from) ||
                   graph->blocks.items[past_jump(graph, ways.items[ways.items[0] == to])].gives_up;
    const Value *test = is_sure ? NULL : edge_test(&a->frame, from, to);
    return test ? test : truth(table, true);
}

static const Value *edge_reach(Activation *a, uint32_t from, uint32_t to)
{
    uint32_t loop = loop_of(a, from);
    if (!a->reach[from] || is_false(a->reach[from]))
        return truth(a->frame.table, false);
    if (loop != NONE && a->tests[loop] == from && !loop_holds(graph_in(a), loop, to))
        return a->leaving[loop] ? a->leaving[loop] : truth(a->frame.table, false);
    return both(a->frame.table, a->reach[from], branch_test(a, from, to));
}

static bool comes_before(const Graph *graph, uint32_t source, uint32_t block)
{
    return graph->blocks.items[source].order < graph->blocks.items[block].order;
}

static bool is_simple(const Activation *a, uint32_t loop)
{
    return a->exits[loop] == 1 && a->ways_back[loop] == 1 &&
           graph_in(a)->loops.items[loop].test != NONE;
}

/* Where all ways from the dominator meet again, the block is reached as that is. */
static const Value *reach_of(Activation *a, uint32_t block)
{
    const Graph *graph = graph_in(a);
    const Value *reach = truth(a->frame.table, false);
    IndexList sources = predecessors_of(graph, block);
    uint32_t above = graph->blocks.items[block].dominator.parent, loop = loop_of(a, block);
    if (loop != NONE && graph->loops.items[loop].header == block)
        loop = graph->loops.items[loop].parent;
    for (uint32_t inner = loop_of(a, above); inner < loop; inner = graph->loops.items[inner].parent)
        above = graph->loops.items[inner].header;
    bool rejoins = sources.count > 1 && (loop == NONE || is_simple(a, loop)) &&
                   post_dominates(graph, block, above) && a->reach[above];
    FOR_EACH (const uint32_t, source, &sources) {
        const Value *way =
            comes_before(graph, *source, block) ? edge_reach(a, *source, block) : reach;
        if (rejoins && !is_false(way))
            return a->reach[above];
        reach = way == reach ? reach : either(a->frame.table, reach, way);
    }
    return reach;
}

/* One of the values that meet in a phi. */
typedef struct {
    const Value *value, *test;
} Arm;

typedef ARRAY(Arm) Arms;

/* Ways that only a routine's own branches tell apart are one, and the tallest value is its result.
 */
static Arms ways_into(Activation *a, uint32_t phi, bool from_behind)
{
    const Graph *graph = graph_in(a);
    const Definition *own = &graph->definitions.items[phi];
    IndexList inputs = inputs_of(graph, phi), sources = predecessors_of(graph, own->block);
    Arms ways = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (comes_before(graph, sources.items[i], own->block) == from_behind)
            continue;
        const Value *test = edge_reach(a, sources.items[i], own->block);
        if (is_false(test))
            continue;
        const Value *value = register_value(&a->frame, own->reg, inputs.items[i]);
        uint32_t at = ways.count > MOST_SORTED_ARMS ? ways.count : 0;
        while (at < ways.count && ways.items[at].test != test)
            at++;
        if (at == ways.count)
            ARRAY_PUSH(a->tracer->arena, &ways, (Arm){value, test});
        else if (value->height > ways.items[at].value->height)
            ways.items[at].value = value;
    }
    return ways;
}

/* One for each value. */
static Arms arms_of(Activation *a, uint32_t phi, bool from_behind)
{
    Arms ways = ways_into(a, phi, from_behind), arms = {ways.items, 0, ways.capacity};
    FOR_EACH (const Arm, way, &ways) {
        uint32_t at = arms.count > MOST_SORTED_ARMS ? arms.count : 0;
        while (at < arms.count && arms.items[at].value != way->value)
            at++;
        if (at == arms.count)
            arms.items[arms.count++] = *way;
        else
            arms.items[at].test = either(a->frame.table, arms.items[at].test, way->test);
    }
    return arms;
}

static bool is_plainer(const Value *test, const Value *other)
{
    uint32_t sizes[] = {is_junction(test) ? test->count : 1, is_junction(other) ? other->count : 1};
    return sizes[0] != sizes[1] ? sizes[0] < sizes[1] : test->shape < other->shape;
}

/* The arm with the plainest test is asked first, as in a chain of `else if`. */
static const Value *select_among(ValueTable *table, Arms arms, const Value *known)
{
    for (uint32_t done = 0; done + 1 < arms.count; done++) {
        uint32_t end = arms.count > MOST_SORTED_ARMS ? done + 1 : arms.count, best = done;
        for (uint32_t i = done; i < end; i++) {
            arms.items[i].test = given(table, arms.items[i].test, known);
            best = is_plainer(arms.items[i].test, arms.items[best].test) ? i : best;
        }
        Arm first = arms.items[best];
        arms.items[best] = arms.items[done];
        arms.items[done] = first;
        known = arms.count > MOST_SORTED_ARMS ? known : negation(table, first.test);
    }
    const Value *value = ARRAY_LAST(&arms)->value;
    for (uint32_t i = arms.count - 1; i-- > 0;)
        value = selection(table, arms.items[i].test, arms.items[i].value, value);
    return value;
}

static const Value *merged_value(Activation *a, uint32_t phi, bool from_behind)
{
    const Definition *own = &graph_in(a)->definitions.items[phi];
    Arms arms = arms_of(a, phi, from_behind);
    return arms.count ? select_among(a->frame.table, arms, a->reach[own->block])
                      : register_value(&a->frame, own->reg, NONE);
}

/* All phis of a block take their values at once. */
static const Value **merged_values(Activation *a, uint32_t block, bool from_behind)
{
    IndexList phis = list_at(&graph_in(a)->phis, block);
    const Value **values = ARENA_NEW(a->tracer->arena, const Value *, phis.count);
    for (uint32_t i = 0; i < phis.count; i++)
        values[i] = merged_value(a, phis.items[i], from_behind);
    return values;
}

static void set_phis(Activation *a, uint32_t block, const Value *const *values)
{
    const Graph *graph = graph_in(a);
    IndexList phis = list_at(&graph->phis, block);
    uint32_t above = graph->blocks.items[block].dominator.parent;
    for (uint32_t i = 0; i < phis.count; i++) {
        a->frame.values[phis.items[i]] = values[i];
        if (values[i]->kind == VALUE_SELECT && above != NONE)
            map_at(a->tracer->arena, &a->tracer->trace.origins, values[i]->id,
                   range_end(graph->blocks.items[above].statements) - 1);
    }
}

static void run_block(Activation *a, uint32_t block)
{
    const Graph *graph = graph_in(a);
    Tracer *t = a->tracer;
    Range statements = graph->blocks.items[block].statements;
    t->budget -= statements.count;
    if (!a->caller)
        memset(t->trace.fates + statements.first - graph->function->statements.first, WAS_TRACED,
               statements.count);
    FOR_EACH_INDEX (i, statements)
        if (is_instruction(statement_at(graph->module, i)))
            trace_instruction(a, i, a->reach[block]);
    const Statement *end = block_end(graph, block);
    if (end && has_opcode(graph->module, end, OP_BRX))
        read_switch(a, block, end);
}

static void trace_loop(Activation *a, uint32_t loop);

/* All of a loop but its header, or with NONE all of the function but its first block. */
static void run_members(Activation *a, uint32_t loop)
{
    const Graph *graph = graph_in(a);
    IndexList members = list_at(&a->members, MIN(loop, graph->loops.count));
    FOR_EACH (const uint32_t, block, &members) {
        a->reach[*block] = reach_of(a, *block);
        if (is_false(a->reach[*block]))
            continue;
        if (loop_of(a, *block) != loop) {
            trace_loop(a, loop_of(a, *block));
            continue;
        }
        set_phis(a, *block, merged_values(a, *block, false));
        run_block(a, *block);
    }
}

static void forget_block(Activation *a, uint32_t block)
{
    IndexList definitions = list_at(&a->definitions, block);
    FOR_EACH (const uint32_t, definition, &definitions)
        a->frame.values[*definition] = NULL;
}

/* Clears what an earlier pass through a loop has left. */
static void forget_loop(Activation *a, uint32_t loop)
{
    IndexList members = list_at(&a->members, loop);
    forget_block(a, graph_in(a)->loops.items[loop].header);
    FOR_EACH (const uint32_t, block, &members) {
        a->reach[*block] = NULL;
        if (loop_of(a, *block) == loop)
            forget_block(a, *block);
        else
            forget_loop(a, loop_of(a, *block));
    }
}

/* Returns what the header's phis get for the next iteration. */
static const Value **run_iteration(Activation *a, uint32_t loop, const Value *const *phis)
{
    const Graph *graph = graph_in(a);
    uint32_t header = graph->loops.items[loop].header;
    forget_loop(a, loop);
    set_phis(a, header, phis);
    run_block(a, header);
    run_members(a, loop);
    return merged_values(a, header, true);
}

static bool goes_round(Activation *a, uint32_t loop)
{
    const Graph *graph = graph_in(a);
    uint32_t header = graph->loops.items[loop].header;
    IndexList sources = predecessors_of(graph, header);
    FOR_EACH (const uint32_t, source, &sources)
        if (!comes_before(graph, *source, header) && !is_false(edge_reach(a, *source, header)))
            return true;
    return false;
}

static void unroll_fully(Activation *a, uint32_t loop, const Value **phis)
{
    uint32_t copies = 0;
    do
        phis = run_iteration(a, loop, phis);
    while (goes_round(a, loop) && copies++ < MOST_UNROLLED && a->tracer->budget > 0);
    a->tracer->trace.is_complete &= !goes_round(a, loop);
}

/* Each phi becomes a recurrence, or a value that is carried round. */
static void open_phis(Activation *a, uint32_t loop, const Value **phis, uint32_t factor)
{
    Tracer *t = a->tracer;
    IndexList own = list_at(&graph_in(a)->phis, graph_in(a)->loops.items[loop].header);
    for (uint32_t i = 0; i < own.count; i++) {
        const Value *step = step_of_phi(&a->frame, own.items[i]);
        if (step) {
            phis[i] = recurrence(t->table, phis[i], scaled(t->table, step, factor),
                                 a->frame.iterations[loop]);
            continue;
        }
        phis[i] = intern(t->table,
                         (Value){VALUE_CARRIED, .type = phis[i]->type, .count = 1, .born = t->clock,
                                 .number = t->trace.carried.count, .operands = &phis[i]});
        ARRAY_PUSH(t->arena, &t->trace.carried, (Carried){.loop = t->loop, .phi = phis[i]});
    }
}

static const Value *breaks_of(Activation *a, uint32_t loop, uint32_t member)
{
    const Graph *graph = graph_in(a);
    const Value *breaks = truth(a->frame.table, false);
    IndexList members = list_at(&a->members, member);
    for (uint32_t i = 0; i <= members.count; i++) {
        uint32_t block = i < members.count ? members.items[i] : graph->loops.items[member].header;
        IndexList ways = successors_of(graph, block);
        if (loop_of(a, block) != member) {
            breaks = either(a->frame.table, breaks, breaks_of(a, loop, loop_of(a, block)));
            continue;
        }
        FOR_EACH (const uint32_t, way, &ways)
            if (block != a->tests[loop] && !loop_holds(graph, loop, *way) &&
                !graph->blocks.items[*way].gives_up)
                breaks = either(a->frame.table, breaks, edge_reach(a, block, *way));
    }
    return breaks;
}

static void close_loop(Activation *a, uint32_t loop, TracedLoop *traced)
{
    ValueTable *table = a->frame.table;
    uint32_t test = traced->course.test;
    traced->breaks = a->exits[loop] > (test != NONE)
                         ? given(table, breaks_of(a, loop, loop), traced->reach)
                         : truth(table, false);
    if (test != NONE && !traced->course.step)
        traced->stays = staying_test(&a->frame, loop, test);
    a->leaving[loop] = both(table, traced->reach, negation(table, traced->breaks));
    traced->events.count = a->tracer->trace.events.count - traced->events.first;
}

static void keep_loop(Activation *a, uint32_t loop, const Value **phis, uint32_t factor)
{
    Tracer *t = a->tracer;
    const Graph *graph = graph_in(a);
    const Loop *own = &graph->loops.items[loop];
    uint32_t index = t->trace.loops.count, first_work = t->work.count;
    TracedLoop traced = {own,
                         t->loop,
                         t->loop == NONE ? 1 : t->trace.loops.items[t->loop].depth + 1,
                         .events.first = t->trace.events.count,
                         .reach = a->reach[own->header],
                         .is_simple = is_simple(a, loop),
                         .factor = factor,
                         .copies = factor};
    traced.iteration = a->frame.iterations[loop] =
        intern(t->table,
               (Value){VALUE_ITERATION, .type = {KIND_BITS, 64},
                       .operation = (uint16_t)traced.depth, .born = ++t->clock, .number = index});
    ARRAY_PUSH(t->arena, &t->trace.loops, traced);
    t->loop = index;
    forget_loop(a, loop);
    traced.course = read_course(&a->frame, loop);
    a->tests[loop] = traced.course.test == NONE ? NONE : block_index(graph, traced.course.test);
    open_phis(a, loop, phis, factor);
    const Value **next = phis;
    for (uint32_t copy = 0; copy < factor; copy++)
        next = run_iteration(a, loop, next);
    for (uint32_t i = 0; i < list_at(&graph->phis, own->header).count; i++)
        if (phis[i]->kind == VALUE_CARRIED && t->trace.carried.items[phis[i]->number].loop == index)
            t->trace.carried.items[phis[i]->number].next = next[i];
    close_loop(a, loop, &traced);
    t->loop = traced.parent;
    describe_loop(a, loop, &traced, first_work);
    t->trace.loops.items[index] = traced;
}

static void trace_loop(Activation *a, uint32_t loop)
{
    Tracer *t = a->tracer;
    const Loop *own = &graph_in(a)->loops.items[loop];
    uint32_t factor = map_get(&t->plan->unrolling, (uintptr_t)own);
    const Value **phis = merged_values(a, own->header, false);
    a->tests[loop] = NONE;
    a->leaving[loop] = NULL;
    t->trace.is_complete &= !own->is_irreducible && own->depth <= DEEPEST_LOOP && t->budget > 0;
    if (own->depth > DEEPEST_LOOP || t->budget <= 0)
        return;
    if (is_routines_loop(a, loop))
        run_iteration(a, loop, phis);
    else if (factor == UNROLL_FULLY)
        unroll_fully(a, loop, phis);
    else
        keep_loop(a, loop, phis, factor == NONE ? 1 : factor);
}

static void count_edges(Activation *a, uint32_t block)
{
    const Graph *graph = graph_in(a);
    IndexList ways = successors_of(graph, block);
    FOR_EACH (const uint32_t, way, &ways) {
        uint32_t loop = loop_of(a, block);
        for (int depth = 0; loop != NONE && depth < DEEPEST_LOOP && !loop_holds(graph, loop, *way);
             depth++) {
            a->exits[loop] += !graph->blocks.items[*way].gives_up;
            loop = graph->loops.items[loop].parent;
        }
        if (loop != NONE && graph->loops.items[loop].header == *way)
            a->ways_back[loop]++;
    }
}

/* By loop, and last for the function. A header stands for its loop in the one round it. */
static Lists members_of_loops(Arena *arena, const Graph *graph)
{
    ListEntries members = {0};
    FOR_EACH (const uint32_t, block, &graph->order) {
        uint32_t loop = graph->blocks.items[*block].loop;
        if (loop != NONE && graph->loops.items[loop].header == *block)
            loop = graph->loops.items[loop].parent;
        if (*block)
            ARRAY_PUSH(arena, &members, (ListEntry){MIN(loop, graph->loops.count), *block});
    }
    return group_entries(arena, &members, graph->loops.count + 1);
}

static void index_graph(Activation *a)
{
    const Graph *graph = graph_in(a);
    Arena *arena = a->tracer->arena;
    ListEntries definitions = {0};
    a->exits = ARENA_NEW(arena, uint32_t, graph->loops.count);
    a->ways_back = ARENA_NEW(arena, uint32_t, graph->loops.count);
    FOR_EACH (const uint32_t, block, &graph->order)
        count_edges(a, *block);
    for (uint32_t i = 0; graph->loops.count && i < graph->definitions.count; i++)
        if (loop_of(a, graph->definitions.items[i].block) != NONE)
            ARRAY_PUSH(arena, &definitions, (ListEntry){graph->definitions.items[i].block, i});
    a->definitions = group_entries(arena, &definitions, graph->blocks.count);
}

Activation *trace_call(Tracer *t, const Activation *caller, uint32_t function, Pieces arguments,
                       const Value *reach)
{
    static const FrameHooks HOOKS = {define_routine, name_variable, read_parameter};
    const Graph *graph = graph_of(&t->analysis->graphs, function);
    Activation *a = ARENA_NEW(t->arena, Activation, 1);
    *a = (Activation){open_frame(t->table, graph),
                      t,
                      caller,
                      function,
                      caller ? caller->depth + 1 : 0,
                      .members = members_of_loops(t->arena, graph),
                      .splits = t->plan->keeps_copies ? no_splits(t->arena, graph)
                                                      : find_splits(t->arena, t->analysis, graph),
                      .folds = find_folds(t->arena, t->analysis, function, NULL),
                      .reach = ARENA_NEW(t->arena, const Value *, graph->blocks.count),
                      .leaving = ARENA_NEW(t->arena, const Value *, graph->loops.count),
                      .tests = new_indices(t->arena, graph->loops.count),
                      .arguments = arguments};
    a->frame.hooks = &HOOKS;
    a->frame.clock = &t->clock;
    a->reach[0] = reach;
    index_graph(a);
    run_block(a, 0);
    run_members(a, NONE);
    return a;
}

Trace trace_function(ValueTable *table, const Analysis *analysis, uint32_t function,
                     const TracePlan *plan)
{
    const Graph *graph = graph_of(&analysis->graphs, function);
    Range statements = graph->function->statements;
    Tracer t = {table,
                table->arena,
                analysis,
                &analysis->module,
                plan,
                .trace = {.results = ARENA_NEW(table->arena, const Value *, statements.count),
                          .fates = ARENA_NEW(table->arena, uint8_t, statements.count),
                          .is_complete = true},
                .budget = (int64_t)LENGTH_FACTOR * statements.count + FREE_LENGTH,
                .clock = 1,
                .loop = NONE};
    const Activation *a = trace_call(&t, NULL, function, (Pieces){0}, truth(table, true));
    FOR_EACH_INDEX (i, statements)
        if (a->splits.is_copy[block_index(graph, i)])
            t.trace.fates[i - statements.first] = WAS_COPY;
    t.trace.work = t.work.count;
    return t.trace;
}

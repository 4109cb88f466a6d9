/* Walks the body of each loop a few times, and notes how much arithmetic stands between a load and
 * the first instruction that must wait for it. */
#include "analyze/workload/overlap.h"

#include "analyze/workload/instruction_work.h"
#include "analyze/workload/loop_bodies.h"

enum { LAPS = 3, MOST_STAGES = 16, MOST_GROUPS = 64, LONGEST_PROLOGUE = 4096 };

#define NEVER 1e30

typedef struct Arrival {
    bool is_pending; /* nothing has waited for it yet */
    double since;    /* the clock when its load began */
    uint32_t round;  /* how many loads, one after another, it took in this lap */
    uint32_t lap;
} Arrival;

typedef struct {
    const Workload *workload;
    const double *operations;
    Arrival *arrivals;
    uint32_t body, lap;
    double clock;     /* the arithmetic done so far */
    double least;     /* of it that any load has had to itself */
    uint32_t awaited; /* the rounds that this lap has waited for */
    /* The assembler moves a load up, but not past a barrier, nor past a store that may alias it. */
    uint32_t barrier_round, store_round;
    /* Asynchronous copies, by the clock when each group began. */
    double groups[MOST_GROUPS];
    uint32_t oldest, newest;
    bool has_open_group;
} LoopWalk;

static void await(LoopWalk *walk, double since)
{
    walk->least = MIN(walk->least, walk->clock - since);
}

static void await_groups(LoopWalk *walk, uint32_t left)
{
    bool waits = walk->newest - walk->oldest > left;
    for (; walk->newest - walk->oldest > left; walk->oldest++)
        await(walk, walk->groups[walk->oldest % MOST_GROUPS]);
    walk->awaited += waits;
}

static void begin_group(LoopWalk *walk)
{
    if (!walk->has_open_group)
        walk->groups[walk->newest % MOST_GROUPS] = walk->clock;
    walk->has_open_group = true;
}

static void commit_group(LoopWalk *walk)
{
    begin_group(walk);
    walk->has_open_group = false;
    walk->newest++;
    walk->oldest += walk->newest - walk->oldest == MOST_GROUPS;
}

static bool waits_on_mbarrier(const Form *form)
{
    return form->opcode == OP_MBARRIER && strstr(form->text, "_wait");
}

/* cp.async says how many groups may stay in flight. An mbarrier's wait takes the oldest. */
static void follow_copies(LoopWalk *walk, const Statement *instruction, const Form *form)
{
    const Operand *left = operand_at(walk->workload->module, instruction, 0);
    if (is_thread_copy(form)) {
        begin_group(walk);
    } else if (form->opcode == OP_MBARRIER) {
        if (expects_bulk_copy(form))
            commit_group(walk);
        else if (waits_on_mbarrier(form) && walk->newest > walk->oldest)
            await_groups(walk, walk->newest - walk->oldest - 1);
    } else if (has_modifier(form, "bulk")) {
        return;
    } else if (has_modifier(form, "wait_group")) {
        await_groups(walk, left && is_number(left) ? (uint32_t)left->value : 0);
    } else if (has_modifier(form, "commit_group") || has_modifier(form, "wait_all")) {
        commit_group(walk);
        await_groups(walk, has_modifier(form, "wait_all") ? 0 : MOST_GROUPS);
    }
}

static Arrival arrival_of(const LoopWalk *walk, uint32_t definition)
{
    const Graph *graph = walk->workload->graph;
    if (definition == NONE ||
        body_of_block(walk->workload, graph->definitions.items[definition].block) != walk->body)
        return (Arrival){0};
    Arrival arrival = walk->arrivals[definition];
    arrival.round = arrival.lap == walk->lap ? arrival.round : arrival.is_pending;
    return arrival;
}

static void merge(Arrival *total, Arrival part)
{
    total->round = MAX(total->round, part.round);
    if (part.is_pending && (!total->is_pending || part.since > total->since))
        *total = (Arrival){true, part.since, total->round, total->lap};
}

static void follow_instruction(LoopWalk *walk, uint32_t statement)
{
    const Workload *workload = walk->workload;
    const Statement *instruction = statement_at(workload->module, statement);
    const Form *form = form_of(workload->module, instruction);
    Arrival made = {.lap = walk->lap};
    FOR_EACH_OPERAND (operand, workload->module, instruction)
        if (operand->flags & IS_READ)
            merge(&made, arrival_of(walk, definition_read(workload->graph, operand)));
    if (made.is_pending && form->class != CLASS_MOVE) {
        await(walk, made.since);
        walk->awaited = MAX(walk->awaited, made.round);
        made.is_pending = false;
    }
    const Access *access = form->class == CLASS_MEMORY && form->space != SPACE_PARAM
                               ? access_at(workload, statement, SPACE_GLOBAL)
                               : NULL;
    if (form->opcode == OP_CP || form->opcode == OP_MBARRIER) {
        follow_copies(walk, instruction, form);
    } else if (access && access->kind == ACCESS_LOAD) {
        uint32_t floor = form->modifiers & MOD_NC ? walk->barrier_round : walk->store_round;
        made = (Arrival){true, walk->clock, MAX(made.round, floor) + 1, walk->lap};
    } else if (access) {
        walk->store_round = MAX(walk->store_round, made.round);
    } else if (form->class == CLASS_SYNC && is_block_barrier(form)) {
        walk->barrier_round = walk->store_round = walk->awaited;
    }
    FOR_EACH_OPERAND (operand, workload->module, instruction)
        if (operand->flags & IS_WRITTEN && definition_made(workload->graph, operand) != NONE)
            walk->arrivals[definition_made(workload->graph, operand)] = made;
    walk->clock += walk->operations[statement - workload->graph->function->statements.first];
}

static void follow_block(LoopWalk *walk, uint32_t block)
{
    const Graph *graph = walk->workload->graph;
    const LoopBody *body = &walk->workload->bodies[body_of_block(walk->workload, block)];
    if (body->host != walk->body) {
        walk->clock += body->trips * all_operations(&body->nested);
        return;
    }
    IndexList phis = list_at(&graph->phis, block);
    FOR_EACH (const uint32_t, phi, &phis) {
        IndexList inputs = inputs_of(graph, *phi);
        Arrival merged = {.lap = walk->lap};
        FOR_EACH (const uint32_t, input, &inputs)
            merge(&merged, arrival_of(walk, *input));
        merged.round *= merged.is_pending;
        walk->arrivals[*phi] = merged;
    }
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements)
        if (is_instruction(statement_at(graph->module, i)))
            follow_instruction(walk, i);
}

/* The bulk copies that are on their way when a loop starts: those since the last wait. */
static uint32_t count_started(const Workload *workload, uint32_t loop)
{
    const Graph *graph = workload->graph;
    uint32_t at = graph->blocks.items[graph->loops.items[loop].header].statements.first;
    double started = 0, entries = workload->bodies[outer_body(workload, loop)].runs;
    for (uint32_t left = MIN(at - graph->function->statements.first, LONGEST_PROLOGUE); left > 0;
         left--) {
        const Statement *statement = statement_at(graph->module, --at);
        const Form *form = is_instruction(statement) ? form_of(graph->module, statement) : NULL;
        if (form && (waits_on_mbarrier(form) || is_thread_copy(form)))
            break;
        started += form && expects_bulk_copy(form) ? MAX(runs_of(workload, at) / entries, 1) : 0;
    }
    return (uint32_t)MIN(started, MOST_STAGES);
}

/* Only the last lap counts. Those before it fill the pipeline. */
void measure_overlap(const Overlaps *overlaps, uint32_t index, LoopBody *body)
{
    const Workload *workload = overlaps->workload;
    LoopWalk walk = {workload, overlaps->operations, overlaps->arrivals, .body = index};
    bool is_loop = index < workload->graph->loops.count;
    uint32_t laps = !is_loop ? 1 : body->has_copies ? MOST_STAGES + LAPS : LAPS;
    if (is_loop && body->has_copies)
        walk.newest = count_started(workload, index);
    double start = 0;
    for (walk.lap = 1; walk.lap <= laps; walk.lap++) {
        walk.awaited = walk.barrier_round = walk.store_round = 0;
        walk.least = NEVER;
        start = walk.clock;
        FOR_EACH (const uint32_t, block, &overlaps->blocks[index])
            follow_block(&walk, *block);
    }
    body->round_trips = walk.awaited;
    if (is_loop && walk.clock > start && walk.least < NEVER)
        body->ahead = walk.least / (walk.clock - start);
}

Overlaps open_overlaps(Arena *arena, const Workload *workload, const double *operations)
{
    const Graph *graph = workload->graph;
    Overlaps overlaps = {workload, operations, ARENA_NEW(arena, Indices, graph->loops.count + 1),
                         ARENA_NEW(arena, Arrival, graph->definitions.count)};
    FOR_EACH (const uint32_t, block, &graph->order) {
        uint32_t index = body_of_block(workload, *block);
        ARRAY_PUSH(arena, &overlaps.blocks[index], *block);
        if (index < graph->loops.count && graph->loops.items[index].header == *block)
            ARRAY_PUSH(arena, &overlaps.blocks[outer_body(workload, index)], *block);
    }
    return overlaps;
}

#include "analyze/workload/loop_bodies.h"

#include "analyze/values/induction.h"
#include "analyze/workload/instruction_work.h"
#include "analyze/workload/overlap.h"

/* A loop whose bound is known only at run time is taken to iterate this often. */
enum { USUAL_TRIPS = 32, MOST_TRIPS = 4096, LINE_BYTES = 128 };

/* An H200 starts a block on each multiprocessor every 140 cycles. */
enum { BLOCK_START_COST = 140 * SLOTS_PER_CYCLE };

/* The mean of the cycles for which an instruction waits for the result of an earlier one. */
#define DEPENDENCY_STALL 0.75

#define MOST_RUNS 1e15

static bool spins_on_barrier(const Graph *graph, const Loop *loop)
{
    const Statement *test = statement_at(graph->module, loop->test);
    uint32_t definition = definition_read(graph, guard_of(graph->module, test)),
             writer = definition == NONE ? NONE : graph->definitions.items[definition].statement;
    return writer != NONE &&
           has_opcode(graph->module, statement_at(graph->module, writer), OP_MBARRIER);
}

static double estimate_trips(const Graph *graph, uint32_t loop)
{
    uint64_t known = course_of(graph, loop)->trips, most = remainder_trips(graph, loop);
    return known ? (double)MIN(known, MOST_TRIPS) : most ? (double)(most + 1) / 2 : USUAL_TRIPS;
}

LoopBody *list_bodies(Arena *arena, const Analysis *analysis, const Graph *graph)
{
    uint32_t outside = graph->loops.count;
    LoopBody *bodies = ARENA_NEW(arena, LoopBody, outside + 1);
    bodies[outside] = (LoopBody){outside, .trips = 1, .runs = 1};
    for (uint32_t i = outside; i-- > 0;) {
        const Loop *loop = &graph->loops.items[i];
        const LoopBody *outer = &bodies[bodies[MIN(loop->parent, outside)].host];
        bool is_guest = loop->test != NONE && (analysis->owners[loop->test] == OWNER_ROUTINE ||
                                               spins_on_barrier(graph, loop));
        double trips = is_guest ? 1 : estimate_trips(graph, i);
        bodies[i] = (LoopBody){is_guest ? outer->host : i, .trips = trips,
                               .runs = MIN(trips * outer->runs, MOST_RUNS)};
    }
    return bodies;
}

uint32_t outer_body(const Workload *workload, uint32_t loop)
{
    const Graph *graph = workload->graph;
    return workload->bodies[MIN(graph->loops.items[loop].parent, graph->loops.count)].host;
}

/* Returns, by statement of the function, the operations that each does. */
static double *measure_own_work(Arena *arena, Workload *workload)
{
    const Graph *graph = workload->graph;
    WorkMeter meter = open_meter(arena, workload);
    double *operations = ARENA_NEW(arena, double, graph->function->statements.count);
    FOR_EACH_INDEX (i, graph->function->statements) {
        const Statement *statement = statement_at(graph->module, i);
        Owner owner = workload->analysis->owners[i];
        if (!is_instruction(statement) || owner == OWNER_ASSERT || owner == OWNER_PRINTF ||
            block_of(graph, i)->order == NONE)
            continue;
        LoopBody *body = &workload->bodies[body_of(workload, i)];
        const Form *form = form_of(graph->module, statement);
        double before = all_operations(&body->own);
        measure_instruction(&meter, i, &body->own);
        operations[i - graph->function->statements.first] = all_operations(&body->own) - before;
        body->has_copies |= is_thread_copy(form) || expects_bulk_copy(form);
    }
    return operations;
}

/* A loop that takes less than a line of the cache each time mostly finds it there. */
static double wait_for_loads(const Workload *workload, const LoopBody *body)
{
    double lines = body->own.amounts[AMOUNT_LOADED] / LINE_BYTES,
           misses = body->trips > 1 ? MIN(body->round_trips, lines) : body->round_trips;
    double wait = waiting_cost(MEMORY_LATENCY, workload->residence);
    double latency = misses * MAX(0, wait - body->ahead * busy_cost(&body->nested));
    /* A block that stages its tile through registers also stands still while the bytes come in. */
    bool is_staged = !body->has_copies && body->own.amounts[AMOUNT_BARRIERS] > 0 &&
                     workload->multiplies_matrices;
    double share = (double)workload->residence.together / workload->residence.warps;
    return latency +
           (is_staged ? share * MAX(0, 1 - body->ahead) * body->own.busy[PIPE_GLOBAL] : 0);
}

void measure_bodies(Arena *arena, Workload *workload)
{
    Overlaps overlaps = open_overlaps(arena, workload, measure_own_work(arena, workload));
    if (workload->graph->function->is_kernel)
        workload->bodies[workload->graph->loops.count].own.busy[PIPE_LAUNCH] =
            (double)BLOCK_START_COST / workload->block_warps;
    for (uint32_t i = 0; i <= workload->graph->loops.count; i++) {
        LoopBody *body = &workload->bodies[i];
        if (body->host != i)
            continue;
        body->own.busy[PIPE_WAITING] +=
            waiting_cost(DEPENDENCY_STALL * body->own.busy[PIPE_ISSUE], workload->residence);
        work_add(&body->nested, &body->own, 1);
        if (body->own.amounts[AMOUNT_LOADED] > 0)
            measure_overlap(&overlaps, i, body);
        body->load_wait = wait_for_loads(workload, body);
        body->nested.busy[PIPE_WAITING] += body->load_wait;
        if (i == workload->graph->loops.count)
            break;
        LoopBody *outer = &workload->bodies[outer_body(workload, i)];
        work_add(&outer->nested, &body->nested, body->runs / outer->runs);
    }
}

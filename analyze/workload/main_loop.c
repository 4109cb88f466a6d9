#include "analyze/workload/main_loop.h"

#include "analyze/values/induction.h"
#include "analyze/workload/loop_bodies.h"

#define LEAST_SHARE 0.25 /* of the function's cost */
#define MOST_OF_IT 0.75
#define LARGE_FACTOR 1.25

/* In iterations. Any compiler puts loads a little before their use; a pipeline covers nearly all.
 */
#define LEAST_PIPELINE 0.8
#define LARGE_FALL 0.5

static double cost_in_all(const Workload *workload, uint32_t index)
{
    const LoopBody *body = &workload->bodies[index];
    return body->runs * total_cost(&body->nested, workload->residence);
}

/* By body: the costliest loop that stands right in it, or NONE. */
static const uint32_t *find_costliest(Arena *arena, const Workload *workload)
{
    uint32_t *best = new_indices(arena, workload->graph->loops.count + 1);
    for (uint32_t i = 0; i < workload->graph->loops.count; i++) {
        uint32_t *rival = &best[outer_body(workload, i)];
        if (workload->bodies[i].host == i &&
            (*rival == NONE || cost_in_all(workload, i) > cost_in_all(workload, *rival)))
            *rival = i;
    }
    return best;
}

/* A loop of constant length over what is at hand, such as a tile, is a part of the iteration round
 * it. One that loads for itself, or whose length is open, is the main one. */
static bool stands_alone(const Workload *workload, uint32_t inner, uint32_t outer)
{
    const LoopBody *own = &workload->bodies[inner], *around = &workload->bodies[outer];
    return cost_in_all(workload, inner) >= MOST_OF_IT * cost_in_all(workload, outer) &&
           (!course_of(workload->graph, inner)->trips ||
            own->nested.amounts[AMOUNT_LOADED] * own->trips > around->own.amounts[AMOUNT_LOADED]);
}

uint32_t find_main_body(Arena *arena, const Workload *workload)
{
    const uint32_t *costliest = find_costliest(arena, workload);
    uint32_t outside = workload->graph->loops.count, loop = costliest[outside];
    if (loop == NONE || cost_in_all(workload, loop) < LEAST_SHARE * cost_in_all(workload, outside))
        return outside;
    for (uint32_t inner; (inner = costliest[loop]) != NONE && stands_alone(workload, inner, loop);)
        loop = inner;
    return loop;
}

const MainLoop *main_loop_of(Arena *arena, const Workload *workload, Pipe limit)
{
    const Graph *graph = workload->graph;
    const LoopBody *body = &workload->bodies[workload->main];
    if (workload->main == graph->loops.count)
        return NULL;
    const Block *header = &graph->blocks.items[graph->loops.items[workload->main].header];
    MainLoop *loop = ARENA_NEW(arena, MainLoop, 1);
    *loop = (MainLoop){statement_at(graph->module, header->statements.first)->line, body->nested,
                       body->ahead, limit, workload->gpu};
    return loop;
}

double intensity_of(const Work *work)
{
    return global_bytes(work) > 0 ? all_operations(work) / global_bytes(work) : 0;
}

bool lead_lost(double ahead, double was_ahead)
{
    return was_ahead >= LEAST_PIPELINE && ahead <= was_ahead - LARGE_FALL;
}

static bool are_far_apart(double a, double b)
{
    return MIN(a, b) > 0 && MAX(a, b) >= LARGE_FACTOR * MIN(a, b);
}

/* Outside tiled kernels nearly any edit moves the ratios, and they say little. */
bool differ_much(const MainLoop *a, const MainLoop *b)
{
    const double *x = a->work.amounts, *y = b->work.amounts;
    if (lead_lost(a->ahead, b->ahead) || lead_lost(b->ahead, a->ahead))
        return true;
    return x[AMOUNT_TENSOR_OPERATIONS] + y[AMOUNT_TENSOR_OPERATIONS] > 0 &&
           (are_far_apart(intensity_of(&a->work), intensity_of(&b->work)) ||
            are_far_apart(x[AMOUNT_BARRIERS] * all_operations(&b->work),
                          y[AMOUNT_BARRIERS] * all_operations(&a->work)));
}

double balance_for(const MainLoop *loop)
{
    const double *amounts = loop->work.amounts;
    return operations_per_byte(loop->gpu,
                               amounts[AMOUNT_TENSOR_OPERATIONS] > amounts[AMOUNT_OPERATIONS]);
}

double bytes_in_flight(const LoopBody *body)
{
    return body->own.amounts[AMOUNT_LOADED] / MAX(body->round_trips, 1) * (1 + body->ahead);
}

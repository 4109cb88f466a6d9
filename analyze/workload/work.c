#include "analyze/workload/work.h"

#include "analyze/workload/gpus.h"

#include <math.h>

#define CLEAR_LEAD 1.3

void work_add(Work *total, const Work *part, double times)
{
    for (Amount amount = 0; amount < AMOUNT_COUNT; amount++)
        total->amounts[amount] += times * part->amounts[amount];
    for (Pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        total->busy[pipe] += times * part->busy[pipe];
}

double waiting_cost(double cycles, Residence residence)
{
    return cycles * SLOTS_PER_CYCLE / residence.warps;
}

/* Pipes never overlap perfectly, so this is the 4-norm in place of the maximum. Square roots are
 * rounded alike on all systems, which pow is not. */
double busy_cost(const Work *work)
{
    double sum = 0;
    for (Pipe pipe = 0; pipe < PIPE_WAITING; pipe++) {
        double square = work->busy[pipe] * work->busy[pipe];
        sum += square * square;
    }
    return sqrt(sqrt(sum));
}

/* A wait is hidden as far as other warps have work meanwhile. Where one block has the
 * multiprocessor to itself, none has. */
double total_cost(const Work *work, Residence residence)
{
    double busy = busy_cost(work), waiting = work->busy[PIPE_WAITING];
    double cover = busy * (1 - (double)residence.together / residence.warps);
    return busy + (waiting > 0 ? waiting * waiting / (waiting + cover) : 0);
}

Pipe busiest_pipe(const Work *work)
{
    Pipe busiest = 0;
    for (Pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        busiest = work->busy[pipe] > work->busy[busiest] ? pipe : busiest;
    for (Pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        if (pipe != busiest && CLEAR_LEAD * work->busy[pipe] >= work->busy[busiest])
            return PIPE_COUNT;
    return busiest;
}

const char *pipe_name(Pipe pipe)
{
    static const char *const NAMES[PIPE_COUNT + 1] = {
        "instructions", "special-functions", "tensor-cores", "shared-memory", "global-memory",
        "launch",       "latency",           "unknown"};
    return NAMES[pipe];
}

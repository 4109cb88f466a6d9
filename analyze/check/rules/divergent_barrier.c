/* A barrier that only some threads come to. analyze/witness/ finds it. */
#include "analyze/check/checker.h"

const Check DIVERGENT_BARRIER_CHECK = {
    .wording =
        {
            .id = "divergent-barrier",
            .title = "Divergent barrier",
            .why = "Some threads of a block wait at a barrier that others go past. CUDA leaves "
                   "that undefined: the block may hang, or pair the barrier with a later one, "
                   "which then orders nothing.",
            .fix = "Move the barrier out of the condition, or give all threads the same number of "
                   "iterations, and keep only the work under the test.",
            .tradeoff = "Threads without work wait at the barrier too.",
        },
    .in_function = report_witnesses,
};

/* Two threads on one byte of shared memory. analyze/witness/ finds it. */
#include "analyze/check/checker.h"

const Check DATA_RACE_CHECK = {
    .wording =
        {
            .id = "data-race",
            .title = "Data race",
            .why = "Two threads reach one address in shared memory, at least one writes, and "
                   "nothing orders them. The result depends on which comes first, so the kernel "
                   "may pass its tests and fail on another GPU or under load.",
            .fix = "Call __syncthreads() between the two accesses, where every thread of the block "
                   "comes to it. If only the lanes of one warp share the data, __syncwarp() is "
                   "enough.",
            .tradeoff = "A barrier makes each warp wait for the slowest. In a loop, two buffers "
                        "that take turns need one barrier in place of two.",
        },
    .in_function = report_witnesses,
};

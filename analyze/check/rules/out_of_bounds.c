/* An index that leaves its array. analyze/witness/ finds it. */
#include "analyze/check/checker.h"

const Check OUT_OF_BOUNDS_CHECK = {
    .wording =
        {
            .id = "out-of-bounds",
            .title = "Out-of-bounds access",
            .why = "An index leaves a shared, local or constant array. The GPU seldom faults: the "
                   "access lands in a neighbouring variable, and the results are wrong without a "
                   "sign.",
            .fix = "Correct the index, test it against the length of the array, or make the array "
                   "as large as the block needs.",
            .tradeoff = "A larger shared array may lower the occupancy.",
        },
    .in_function = report_witnesses,
};

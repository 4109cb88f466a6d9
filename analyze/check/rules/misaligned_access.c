/* An address that is no multiple of its width. analyze/witness/ finds it. */
#include "analyze/check/checker.h"

const Check MISALIGNED_ACCESS_CHECK = {
    .wording =
        {
            .id = "misaligned-access",
            .title = "Misaligned access",
            .why = "A load or store must start at a multiple of its width. Otherwise the kernel "
                   "ends with the error 'misaligned address'. The usual cause is a cast to float4 "
                   "in a row that was padded by one element.",
            .fix = "Pad each row by a multiple of the vector's width, such as 4 floats for a "
                   "float4, or use scalar accesses.",
            .tradeoff =
                "Such padding takes more shared memory, and may bring back some bank conflicts.",
        },
    .in_function = report_witnesses,
};

/* A barrier for the whole block in an OptiX program. */
#include "analyze/check/checker.h"

static bool is_forbidden_barrier(const Checker *checker, const Statement *instruction)
{
    return is_barrier_beyond_warp(form_of(checker->module, instruction));
}

static void check_barriers(Checker *checker, uint32_t function)
{
    forbid_in_optix(checker, function, is_forbidden_barrier, "is a barrier");
}

const Check OPTIX_BARRIER_CHECK = {
    .wording =
        {
            .id = "optix-barrier",
            .title = "A barrier in an OptiX program",
            .why =
                "OptiX schedules each ray by itself, so there is no block of threads to wait for. "
                "The OptiX 7 guide does not allow __syncthreads or other barriers.",
            .fix = "Remove the barrier. Where one step needs the results of another, make them two "
                   "launches.",
            .tradeoff = "The results of the first launch pass through global memory.",
        },
    .in_function = check_barriers,
};

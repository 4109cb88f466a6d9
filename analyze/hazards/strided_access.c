/* Global accesses in which a warp touches far more sectors than its data would fill. */
#include "analyze/hazards/lane_words.h"

#include "support/text.h"

static void find(HazardSearch *search)
{
    note_waste(search, SPACE_GLOBAL, SECTOR_COST);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Access *access = access_at(search->own, occurrence->statement, SPACE_GLOBAL),
                 *before = counterpart(search, access);
    Text text = {.arena = search->arena};
    (void)other;
    text_format(&text, "%s: %s%.0f sectors a warp", describe_distance(search, access),
                access->certainty == PATTERN_IF_FAR ? "unless that is small, " : "", access->used);
    if (before && before->used < access->used)
        text_format(&text, ", against %.0f in %s", before->used, search->other_name);
    else
        text_format(&text, ", where %.0f would do", access->needed);
    return remark_on_access(search, text_string(&text), access, before);
}

static const Wording WORDING = {
    "strided-access",
    "Strided access",
    "Global memory is moved in sectors of 32 bytes. When the 32 threads of a warp use addresses "
    "that "
    "lie apart, each brings a sector of its own, and most of those bytes go unused.",
    "Let threadIdx.x run along the index that is contiguous in memory: swap row and column, keep "
    "each field in an array of its own, or let threads take turns in place of a chunk each. If one "
    "side must be strided, stage it through shared memory.",
    "The data's layout or the launch changes, and other kernels may prefer the old one.",
    .fix_for = {
        [PRODUCER_TRITON] =
            ("Let the last tl.arange of a block run along the contiguous dimension, and make "
             "the tensor contiguous or its stride of 1 a tl.constexpr."),
        [PRODUCER_NUMBA] = ("Index the last axis of a C-ordered array with threadIdx.x (the "
                            "first value of cuda.grid), and keep each field in an array of "
                            "its own."),
        [PRODUCER_JULIA] =
            "Arrays are stored by columns, so take the first index from threadIdx().x.",
        [PRODUCER_CUPY] = ("Pass contiguous arrays (cupy.ascontiguousarray). In a RawKernel, let "
                           "threadIdx.x run along the last axis."),
        [PRODUCER_INDUCTOR] = ("Give the inputs the layout of the output, with .contiguous() where "
                               "a transposed tensor is made, and reduce over the last dimension."),
        [PRODUCER_XLA] = ("Store the array so that the axis that is read or reduced comes last, "
                          "and look for a new transpose.")}};

const Hazard STRIDED_ACCESS_RULE = {.wording = &WORDING,
                                    .flags = COMES_WITH_DEBUG | VARIES | TELLS_EACH_OCCURRENCE,
                                    .find = find,
                                    .describe = describe};

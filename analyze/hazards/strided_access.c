/* Global accesses in which a warp touches far more sectors than its data would fill. */
#include "analyze/hazards/lane_words.h"

#include "analyze/values/alias.h"
#include "analyze/values/induction.h"
#include "support/text.h"

enum { MOST_ASKED = 64 }; /* each look at the other side goes through all its accesses */

/* Each lane goes on element by element from a start that it has loaded, as through the row of a
 * sparse matrix. An unrolled loop takes as many elements in one step as it has copies. */
static bool walks_own_run(const Workload *workload, const Access *access)
{
    uint32_t loop = block_of(workload->graph, access->statement)->loop;
    if (access->certainty != PATTERN_UNKNOWN || access->space != SPACE_GLOBAL || loop == NONE ||
        !(address_lineage(workload, access).flags & FROM_MEMORY))
        return false;
    Frame *frame = frame_of(workload->graph);
    int64_t offset;
    const Value *step = linear_step(frame->table, address_stem(frame, access->address, &offset),
                                    iteration_of(frame, loop));
    return step && is_constant(step) && step->number > 0 &&
           step->number < (int64_t)WARP_SIZE * access->width;
}

/* The same load on the other side, if a whole warp shares a run there. */
static const Access *shared_run(const HazardSearch *search, const Access *access)
{
    uint32_t array = address_lineage(search->own, access).array;
    FOR_EACH (const Access, other, &search->other->accesses)
        if (array && address_lineage(search->other, other).array == array &&
            other->kind == access->kind && other->certainty == PATTERN_KNOWN &&
            !is_wasteful(other) && !is_uniform(other->sum) &&
            loop_depth(search->other->graph, other->statement))
            return other;
    return NULL;
}

static void find(HazardSearch *search)
{
    int asked = 0;
    note_waste(search, SPACE_GLOBAL, SECTOR_COST);
    FOR_EACH (const Access, access, &search->own->accesses)
        if (search->other && walks_own_run(search->own, access) && asked++ < MOST_ASKED &&
            shared_run(search, access))
            note_occurrence(search, access->statement, SECTOR_COST * (WARP_SIZE - access->width));
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Access *access = access_at(search->own, occurrence->statement, SPACE_GLOBAL);
    if (access->certainty == PATTERN_UNKNOWN)
        return (Remark){
            .text = arena_format(search->arena,
                                 "each thread walks along a row of its own, from a start that it "
                                 "loads: up to %d sectors a warp, against %.0f in %s",
                                 WARP_SIZE, shared_run(search, access)->used, search->other_name),
            .assumed_width = assumed_width(search->other->lanes)};
    const Access *before = counterpart(search, access);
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
                                    .pipe = PIPE_GLOBAL,
                                    .find = find,
                                    .describe = describe};

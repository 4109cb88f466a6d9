/* Shared accesses in which a warp wants several words from one bank. */
#include "analyze/hazards/lane_words.h"

#include "support/text.h"

enum { PASS_COST = 4 };

static void find(HazardSearch *search)
{
    note_waste(search, SPACE_SHARED, PASS_COST);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Access *access = access_at(search->own, occurrence->statement, SPACE_SHARED),
                 *before = counterpart(search, access);
    WarpRequest request = request_of(access);
    Traffic worst = count_passes(&request);
    Text text = {.arena = search->arena};
    (void)other;
    text_format(&text, "%s in shared memory: a bank conflict of %.0f ways",
                describe_distance(search, access), (double)worst.used / worst.needed);
    if (access->iteration != ANY_ITERATION && loop_depth(search->own->graph, access->statement) &&
        worst.used * access->needed != access->used * worst.needed)
        text_format(&text, " by iteration %d", access->iteration + 1);
    if (before && !is_wasteful(before))
        text_format(&text, ", against none in %s", search->other_name);
    else if (before && before->used * worst.needed < worst.used * before->needed)
        text_format(&text, ", against %.0f in %s", before->used / before->needed,
                    search->other_name);
    return remark_on_access(search, text_string(&text), access, before);
}

static const Wording WORDING = {
    "bank-conflict",
    "A bank conflict",
    "Shared memory has 32 banks, each 4 bytes wide: an address lies in bank (address / 4) % 32, so "
    "words 128 bytes apart share a bank. Threads of a warp that want different words of "
    "one bank are served one after another; those that want the same word are served at once.",
    "Pad each row by one element (tile[32][33]), swizzle the column (tile[row][column ^ row]), or "
    "let threadIdx.x index the last dimension.",
    "Padding takes more shared memory and can break the alignment of vector accesses. A swizzle "
    "costs an instruction or two.",
    .plain_tradeoff = "Another layout can take more shared memory, or cost an instruction or two.",
    .fix_for = {
        [PRODUCER_TRITON] = ("Triton lays shared memory out itself: try other block sizes or "
                             "num_warps, and avoid tl.trans and reshapes between layouts."),
        [PRODUCER_NUMBA] = ("Pad each row of the cuda.shared.array by one element, as in (32, 33), "
                            "or let cuda.threadIdx.x index its last axis."),
        [PRODUCER_INDUCTOR] =
            ("Inductor and Triton lay shared memory out themselves. Avoid a transpose between "
             "fused operations, or let torch.compile(mode=\"max-autotune\") try other tiles.")}};

const Hazard BANK_CONFLICT_RULE = {.wording = &WORDING,
                                   .flags = COMES_WITH_DEBUG | VARIES | TELLS_EACH_OCCURRENCE,
                                   .pipe = PIPE_SHARED,
                                   .find = find,
                                   .describe = describe};

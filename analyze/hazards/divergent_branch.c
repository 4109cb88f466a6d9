/* Branches that are sure to split every warp between two long arms, which then run in turn. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

enum { SHORTEST_ARM = 16, FEWEST_LANES = 2, WARPS_ASKED = 2 };

typedef struct {
    int taken, others; /* lanes that are sure to go each way */
    bool is_unknown;
} WarpSplit;

/* By block: the instructions that it and all the blocks that it dominates carry out. */
static const double *weigh_regions(const HazardSearch *search)
{
    const Graph *graph = search->own->graph;
    double *weights = ARENA_NEW(search->arena, double, graph->blocks.count);
    for (uint32_t i = graph->order.count; i-- > 0;) {
        uint32_t block = graph->order.items[i],
                 parent = graph->blocks.items[block].dominator.parent;
        weights[block] += runs_of_block(search->own, block) * search->own->instructions[block];
        if (parent != NONE)
            weights[parent] += weights[block];
    }
    return weights;
}

/* The length of the second longest arm, for each time that the branch runs. */
static double shorter_arm(const Workload *own, const double *weights, uint32_t block)
{
    const Graph *graph = own->graph;
    IndexList ways = successors_of(graph, block);
    double longest = 0, second = 0;
    FOR_EACH (const uint32_t, way, &ways) {
        const Block *arm = &graph->blocks.items[*way];
        const Guard *guard = arm->guard == NONE ? NULL : &graph->guards.items[arm->guard];
        uint32_t loop = graph->blocks.items[block].loop;
        if (!guard || guard->block != *way || arm->dominator.parent != block || arm->gives_up ||
            (guard->when == WHEN_MIXED && predecessors_of(graph, *way).count > 1) ||
            (loop != NONE && !loop_holds(graph, loop, *way)))
            continue;
        second = MAX(second, MIN(longest, weights[*way]));
        longest = MAX(longest, weights[*way]);
    }
    return second / runs_of_block(own, block);
}

/* For a table of targets, the lanes that take the first lane's against all others. */
static Condition branch_condition(const Workload *own, Warp *warp, uint32_t index, LaneMask lanes)
{
    const Statement *branch = statement_at(own->module, index);
    if (!has_opcode(own->module, branch, OP_BRX))
        return guard_condition(warp, index);
    const Sum *choice = operand_sum(warp, index, operand_at(own->module, branch, 0));
    Divergence divergence = is_uniform(choice) ? ALL_OR_NONE : BY_DATA;
    LaneMask alike = 0;
    if (!is_known(choice))
        return (Condition){{ALL_LANES, divergence}, {ALL_LANES, divergence}};
    FOR_EACH_LANE (lane)
        alike |= (LaneMask)(row_at(choice->constant, lane) ==
                            row_at(choice->constant, __builtin_ctz(lanes)))
                 << lane;
    return (Condition){{alike, ALL_OR_NONE}, {~alike, ALL_OR_NONE}};
}

static WarpSplit split_in(const Workload *own, Warp *warp, uint32_t branch)
{
    LaneSet reaching = reaching_lanes(warp, branch);
    if (!reaching.lanes || reaching.divergence == HARDLY_ANY)
        return (WarpSplit){0};
    Condition c = branch_condition(own, warp, branch, reaching.lanes);
    return (WarpSplit){count_lanes(reaching.lanes & ~c.fails.lanes),
                       count_lanes(reaching.lanes & ~c.holds.lanes),
                       c.holds.divergence == BY_DATA || c.fails.divergence == BY_DATA};
}

static bool diverges(WarpSplit split)
{
    return MIN(split.taken, split.others) >= FEWEST_LANES;
}

/* `threadIdx.x < 16` splits only the first warp of a block, so the next is asked too. */
static WarpSplit split_at_branch(const Workload *own, uint32_t branch)
{
    WarpSplit split = {0};
    for (unsigned index = WARPS_ASKED; index-- > 0;) {
        Warp *warp = sampled_warp(own->lanes, index, ANY_ITERATION);
        if (!warp)
            continue;
        split = split_in(own, warp, branch);
        unsigned iterations = !split.is_unknown ? 0 : loop_depth(own->graph, branch) ? 2 : 1;
        for (unsigned iteration = 0; iteration < iterations && (!iteration || diverges(split));
             iteration++)
            split = split_in(own, sampled_warp(own->lanes, index, iteration), branch);
        if (!diverges(split))
            break;
    }
    return split;
}

static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    const double *weights = weigh_regions(search);
    FOR_EACH (const WorkloadStep, step, &own->steps) {
        uint32_t block = block_index(own->graph, step->statement);
        double arm =
            is_jump(step->form) && runs_of_block(own, block) ? shorter_arm(own, weights, block) : 0;
        WarpSplit split =
            arm >= SHORTEST_ARM ? split_at_branch(own, step->statement) : (WarpSplit){0};
        if (diverges(split))
            note_occurrence(search, step->statement, 2 * arm);
        else if (split.is_unknown)
            note_doubt(search, step->statement, 2 * arm);
    }
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    WarpSplit split = split_at_branch(search->own, occurrence->statement);
    Text text = {.arena = search->arena};
    text_format(&text,
                "a branch sends %d threads of a warp one way and %d another, so the warp runs "
                "both arms",
                split.taken, split.others);
    if (other && !other->occurrences.count)
        text_format(&text, "; no long branch in %s is known to split a warp", search->other_name);
    return (Remark){.text = text_string(&text), .assumed_width = assumed_width(search->own->lanes)};
}

static const Wording WORDING = {
    "divergent-branch",
    "A divergent branch",
    "The 32 threads of a warp share one stream of instructions. When a branch splits them, the "
    "warp "
    "runs one arm and then the other, with some threads idle in each.",
    "Branch on something that a whole warp shares, such as threadIdx.x / 32 or blockIdx.x, and "
    "arrange the data to match. Or run one arm with operands that a condition selects.",
    .tradeoff = "Each thread then works on other elements, which can make its accesses strided.",
    .fix_for = {[PRODUCER_TRITON] = ("Compute both values and choose with tl.where, or branch on "
                                     "something that a whole program shares."),
                [PRODUCER_NUMBA] =
                    ("Branch on something that a whole warp shares, such as cuda.threadIdx.x // 32 "
                     "or cuda.blockIdx.x, and arrange the data to match.")}};

const Hazard DIVERGENT_BRANCH_RULE = {.wording = &WORDING,
                                      .flags = COMES_WITH_DEBUG | VARIES | TELLS_EACH_OCCURRENCE |
                                               IS_PER_OPERATION,
                                      .find = find,
                                      .describe = describe};

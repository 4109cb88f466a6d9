/* What the lanes of a warp hand each other. */
#include "analyze/witness/block_run.h"

enum { LANE_BITS = WARP_SIZE - 1, SEGMENT_SHIFT = 8 };

typedef enum { SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_BUTTERFLY, SHUFFLE_INDEX } ShuffleMode;

/* As the ISA defines it. -1 where the lane is out of range, and so keeps its own value. */
static int source_lane(ShuffleMode mode, int lane, int64_t operand, int64_t limits)
{
    int by = (int)(operand & LANE_BITS), segment = (int)(limits >> SEGMENT_SHIFT & LANE_BITS),
        bound = (lane & segment) | ((int)(limits & LANE_BITS) & ~segment);
    const int sources[] = {lane - by, lane + by, lane ^ by, (lane & segment) | (by & ~segment)};
    int source = sources[mode];
    return (mode == SHUFFLE_UP ? source >= bound : source <= bound) ? source : -1;
}

static ShuffleMode mode_of(const Form *form)
{
    static const char *const NAMES[] = {"up", "down", "bfly"};
    ShuffleMode mode = SHUFFLE_UP;
    while (mode < SHUFFLE_INDEX && !has_modifier(form, NAMES[mode]))
        mode++;
    return mode;
}

void shuffle(Run *run, const Step *step)
{
    Contents value = read_operand(run, step->operands[1]),
             by = read_operand(run, step->operands[2]),
             limits = read_operand(run, step->operands[3]);
    inherit(&by, limits);
    if (by.knowledge != KNOWS_NUMBER) {
        forget_results(run, step);
        return;
    }
    ShuffleMode mode = mode_of(step->form);
    Spread *values = new_spread(&run->store), *in_range = new_spread(&run->store);
    FOR_EACH_THREAD (thread, run->threads) {
        int lane = source_lane(mode, (int)(thread % WARP_SIZE), column_at(by.column, thread),
                               column_at(limits.column, thread));
        uint32_t source = lane < 0 ? thread : thread - thread % WARP_SIZE + (uint32_t)lane;
        if (!has_thread(run->threads, source))
            value.knowledge = KNOWS_NOTHING;
        values->of[thread] = column_at(value.column, source);
        in_range->of[thread] = lane >= 0;
    }
    value.column = seal_spread(&run->store, values, run->threads);
    value.inputs |= by.inputs;
    value.flags |=
        mode == SHUFFLE_BUTTERFLY && value.knowledge != KNOWS_NUMBER ? FROM_BUTTERFLY : 0;
    by.column = seal_spread(&run->store, in_range, run->threads);
    write_operand(run, step->operands[0], value);
    if (step->operands[0][1].joint == JOINT_BAR)
        write_operand(run, step->operands[0] + 1, by);
}

typedef enum { VOTE_ALL, VOTE_ANY, VOTE_BALLOT, VOTE_OTHER } VoteMode;

/* Only a vote of whole warps is worked out: which lanes are converged is the hardware's choice. */
void vote(Run *run, const Step *step)
{
    static const char *const NAMES[] = {"all", "any", "ballot"};
    VoteMode mode = VOTE_ALL;
    while (mode < VOTE_OTHER && !has_modifier(step->form, NAMES[mode]))
        mode++;
    Contents result = read_operand(run, step->operands[1]),
             mask = step->operands[2] ? read_operand(run, step->operands[2]) : number_contents(-1);
    bool is_of_all = mask.knowledge == KNOWS_NUMBER && !mask.column.spread &&
                     (LaneMask)mask.column.base == ALL_LANES;
    FOR_EACH_WARP (warp)
        is_of_all &=
            !run->threads->warps[warp] || run->threads->warps[warp] == run->live.warps[warp];
    if (mode == VOTE_OTHER || result.knowledge != KNOWS_NUMBER || !is_of_all) {
        forget_results(run, step);
        return;
    }
    ThreadSet ayes = nonzero_threads(&run->store, result.column, run->threads);
    Spread *spread = new_spread(&run->store);
    FOR_EACH_THREAD (thread, run->threads) {
        LaneMask lanes = ayes.warps[thread / WARP_SIZE];
        const int64_t outcomes[] = {lanes == run->threads->warps[thread / WARP_SIZE], lanes != 0,
                                    (int32_t)lanes};
        spread->of[thread] = outcomes[mode];
    }
    result.column = seal_spread(&run->store, spread, run->threads);
    write_operand(run, step->operands[0], result);
}

/* Carries out one step for the group that is running. */
#include "analyze/witness/block_run.h"

typedef void StepRule(Run *run, const Step *step);

static void load(Run *run, const Step *step)
{
    (step->form->space == SPACE_PARAM ? load_parameter : access_memory)(run, step);
}

static void store(Run *run, const Step *step)
{
    (step->form->space == SPACE_PARAM ? store_parameter : access_memory)(run, step);
}

static void commit(Run *run, const Step *step)
{
    (void)step;
    commit_copies(run);
}

static void sync_otherwise(Run *run, const Step *step)
{
    lose_order(run);
    forget_results(run, step);
}

static const struct {
    StepRule *rule;
    bool only_gives_result;
} RULES[ACTION_COUNT] = {
    [ACT_COMPUTE] = {compute, true},
    [ACT_LOAD] = {load, false},
    [ACT_STORE] = {store, false},
    [ACT_ATOMIC] = {access_memory, false},
    [ACT_ROW_LOAD] = {access_memory, false},
    [ACT_ROW_STORE] = {access_memory, false},
    [ACT_TILE_LOAD] = {access_memory, false},
    [ACT_TILE_STORE] = {access_memory, false},
    [ACT_COPY] = {access_memory, false},
    [ACT_COMMIT] = {commit, false},
    [ACT_WAIT] = {await_copies, false},
    [ACT_SHUFFLE] = {shuffle, true},
    [ACT_VOTE] = {vote, true},
    [ACT_COLLECTIVE] = {forget_results, true},
    [ACT_OTHER_SYNC] = {sync_otherwise, false},
};

void carry_out(Run *run, const Step *step)
{
    Action action = step->meaning.action;
    if (RULES[action].rule && (step->is_result_used || !RULES[action].only_gives_result))
        RULES[action].rule(run, step);
}

static void take_unsure_step(Run *run, const Step *step, Contents guard)
{
    unsigned effects = statement_effects(run->plan, statement_at(run->module, step->statement));
    bool was_conditional = run->is_conditional;
    if (guard.flags & IS_FREE_TEST && effects & MAY_ACCESS && !(effects & MAY_SYNC)) {
        run->is_conditional = true;
        carry_out(run, step);
        run->is_conditional = was_conditional;
    } else if (effects & MAY_SYNC_BLOCK) {
        run->state = IS_CUT_SHORT;
    } else if (effects & MAY_SYNC) {
        lose_order(run);
    }
    if (effects & MAY_PASS_ARGUMENTS)
        run->slot_of_argument = (Map){0};

    forget_results(run, step);
}

/* Barriers and calls move threads, so those that a guard keeps from one go on as another group. */
static bool moves_threads(const Step *step)
{
    return step->meaning.action == ACT_CALL ||
           step->meaning.effects & (MAY_SYNC_BLOCK | MAY_SYNC_WARP);
}

static void take_guarded_step(Run *run, const Step *step, const ThreadSet *chosen)
{
    const ThreadSet *threads = run->threads;
    bool is_whole = run->is_whole;
    run->threads = chosen;
    run->is_whole = false;
    carry_out(run, step);
    run->threads = threads;
    run->is_whole = is_whole;
}

/* False if the step is done with. Otherwise all the threads that the group still has take it. */
static bool pass_guard(Run *run, Group *group, const Step *step)
{
    Contents guard = read_operand(run, step->guard);
    if (guard.knowledge != KNOWS_NUMBER) {
        take_unsure_step(run, step, guard);
        return false;
    }
    run->deciding |= guard.inputs;
    ThreadSet chosen = nonzero_threads(&run->store, guard.column, run->threads);
    if (first_thread(&chosen) == NONE || includes_threads(&chosen, run->threads))
        return first_thread(&chosen) != NONE;
    if (!moves_threads(step)) {
        take_guarded_step(run, step, &chosen);
        return false;
    }
    Group rest = *group;
    remove_threads(&rest.threads, &chosen);
    add_group(run, &rest);
    group->threads = chosen;
    run->is_whole = run->may_overwrite = false;
    return true;
}

bool take_step(Run *run, Group *group, const Step *step)
{
    Action action = step->meaning.action;
    run->store.work_left -= WORK_OF_STEP;
    if (step->guard && !pass_guard(run, group, step))
        return true;
    if (action == ACT_CALL)
        return !enter_call(run, group, step);
    if (action == ACT_BARRIER) {
        arrive_at_barrier(run, group, step);
        return false;
    }
    carry_out(run, step);
    if (step->meaning.effects & MAY_SYNC_WARP)
        meet_in_warps(run, group,
                      action == ACT_WARP_BARRIER ? step->operands[0]
                      : action == ACT_SHUFFLE && step->operands[4] && is_number(step->operands[4])
                          ? step->operands[4]
                          : NULL);
    return group->state == RUNS;
}

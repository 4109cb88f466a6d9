/* Where a group goes at the end of a block. Where that cannot be told, it goes to where the ways
 * meet again, and forgets all that it might have done on them. */
#include "analyze/witness/block_run.h"

/* Enough for two buffers, or the stages of a pipeline of copies, to come round. */
enum { OPEN_ITERATIONS = 4, PIPELINE_ITERATIONS = 8, MOST_ITERATIONS = 256 };

static const Program *running(const Run *run)
{
    return run->context->program;
}

static LoopState *loop_state(const Run *run, uint32_t loop)
{
    return &run->programs.items[running(run)->index].loops[loop];
}

static void forget_registers(Run *run, const Region *region)
{
    uint32_t first = running(run)->graph->function->registers.first;
    run->store.work_left -= region->registers.count;
    FOR_EACH (const uint32_t, reg, &region->registers)
        run->registers[*reg - first] = (Contents){.flags = IS_SET};
    if (region->effects & MAY_PASS_ARGUMENTS)
        run->slot_of_argument = (Map){0};
}

static void go_to(Run *run, Group *group, uint32_t block);

static void skip_region(Run *run, Group *group, const Region *region)
{
    if (!region || region->end == NONE || (region->effects & MAY_SYNC_BLOCK && !run->is_whole)) {
        run->state = IS_CUT_SHORT;
        return;
    }
    forget_registers(run, region);
    if (region->effects & MAY_SYNC_OTHER || (region->effects & MAY_POLL && region->has_loop))
        lose_order(run);
    if (region->effects & MAY_COPY)
        drop_copies(run);
    if (region->effects & MAY_SYNC_BLOCK)
        start_phase(run);
    if (region->effects & MAY_SYNC_WARP)
        meet_in_warps(run, group, NULL);
    go_to(run, group, region->end);
}

static void go_to(Run *run, Group *group, uint32_t block)
{
    const Graph *graph = running(run)->graph;
    uint32_t from = group->block, loop = graph->blocks.items[block].loop;
    group->block = block;
    group->step = running(run)->blocks[block].steps.first;
    if (loop != NONE && graph->loops.items[loop].header == block) {
        LoopState *state = loop_state(run, loop);
        *state = loop_holds(graph, loop, from) ? *state : (LoopState){0};
        state->iterations++;
        state->started = run->events.count;
    }
}

bool leave_long_loop(Run *run, Group *group)
{
    const Graph *graph = running(run)->graph;
    uint32_t loop = graph->blocks.items[group->block].loop;
    if (loop == NONE || graph->loops.items[loop].header != group->block ||
        group->step != running(run)->blocks[group->block].steps.first)
        return false;
    const LoopState *state = loop_state(run, loop);
    /* Once half of the work is spent, the rest goes to the code after the loops. */
    uint32_t most = run->store.work_left < run->half_of_work ? 2
                    : state->is_open                         ? OPEN_ITERATIONS
                                                             : MOST_ITERATIONS;
    if (state->iterations <= most)
        return false;
    const Region *region = loop_region(run->plan, running(run), group->block);
    if (most == OPEN_ITERATIONS && region && region->effects & MAY_COPY &&
        state->iterations <= PIPELINE_ITERATIONS)
        return false;
    run->has_cut_loop = true;
    skip_region(run, group, region);
    return true;
}

/* Runs the first block of an arm that any thread may take, for the accesses in it. */
static void try_arms(Run *run, const Group *group, const Region *region)
{
    const Program *program = running(run);
    IndexList ways = successors_of(program->graph, group->block);
    FOR_EACH (const uint32_t, way, &ways) {
        const PlannedBlock *arm = &program->blocks[*way];
        if (*way == region->end || arm->effects & MAY_SYNC || !(arm->effects & MAY_SHARE))
            continue;
        run->store.work_left -= (int64_t)WORK_OF_STEP * arm->steps.count;
        run->is_conditional = true;
        run->may_overwrite = false;
        for (uint32_t i = arm->steps.first; i < range_end(arm->steps) && run->store.work_left > 0;
             i++) {
            const Step *step = &program->steps.items[i];
            (step->guard || step->meaning.action == ACT_CALL ? forget_results : carry_out)(run,
                                                                                           step);
        }
        run->is_conditional = false;
        forget_registers(run, region);
    }
}

static bool only_leaves(const Program *program, uint32_t block)
{
    const Graph *graph = program->graph;
    block = past_jump(graph, block);
    IndexList ways = successors_of(graph, block);
    return graph->function->is_kernel && !program->blocks[block].effects &&
           (!ways.count || (ways.count == 1 && ways.items[0] + 1 == graph->blocks.count));
}

static void follow_test(Run *run, Group *group, const Statement *jump, Contents test);

/* Where each thread's own element of an input decides on a barrier, one scenario lets the first
 * thread go its own way. That shows a divergent barrier, but nothing that follows can be trusted.
 */
static bool split_by_data(Run *run, Group *group, Contents test, const Region *region)
{
    const Statement *jump = block_end(running(run)->graph, group->block);
    if (run->sample->scenario != SIZES_DISTINCT || !run->is_whole || !region ||
        !(region->effects & MAY_SYNC_BLOCK) || !test.knowledge ||
        test.flags & (FROM_SHARED | FROM_THREAD_INDEX) || !test.column.spread)
        return false;
    uint32_t first = first_thread(&group->threads);
    if (first + 1 == run->block.most_threads || !has_thread(&group->threads, first + 1) ||
        column_at(test.column, first) == column_at(test.column, first + 1))
        return false;
    ThreadSet alone = {0};
    add_thread(&alone, first);
    test.column = blend_columns(&run->store, &alone, same_column(1), same_column(0));
    run->is_split_by_data = true;
    follow_test(run, group, jump, test);
    return true;
}

static void pass_unknown_branch(Run *run, Group *group, Contents test)
{
    const Program *program = running(run);
    IndexList ways = successors_of(program->graph, group->block);
    for (uint32_t i = 0; i < 2 && ways.count == 2 && test.flags & IS_FREE_TEST; i++) {
        if (only_leaves(program, ways.items[i]) &&
            program->graph->blocks.items[group->block].loop == NONE) {
            run->has_assumed_stay = true;
            run->deciding |= MEMORY_INPUT;
            go_to(run, group, ways.items[!i]);
            return;
        }
    }
    const Region *region = branch_region(run->plan, program, group->block);
    if (split_by_data(run, group, test, region))
        return;
    run->has_skipped_barrier |= region && region->effects & MAY_SYNC_BLOCK;
    if (region && test.flags & IS_FREE_TEST && !(region->effects & MAY_SYNC) && !region->has_loop)
        try_arms(run, group, region);

    skip_region(run, group, region);
}

static void take_jump(Run *run, Group *group, const Statement *jump)
{
    const Graph *graph = running(run)->graph;
    Opcode opcode = form_of(run->module, jump)->opcode;
    IndexList ways = successors_of(graph, group->block);
    if (opcode == OP_TRAP || gives_up(run->module, jump))
        run->state = HAS_TRAPPED;
    else if (opcode == OP_EXIT)
        leave_kernel(run, group);
    else if (opcode == OP_BRX || !ways.count)
        run->state = IS_CUT_SHORT;
    else
        go_to(run, group, ways.items[0]);
}

static void follow_test(Run *run, Group *group, const Statement *jump, Contents test)
{
    const Graph *graph = running(run)->graph;
    uint32_t block = group->block, loop = graph->blocks.items[block].loop;
    ThreadSet jumping = nonzero_threads(&run->store, test.column, &group->threads);
    run->deciding |= test.inputs;
    if (test.inputs && loop != NONE && is_loop_exit(graph, loop, block)) {
        loop_state(run, loop)->is_open = true;
        /* A loop that shared data ends may be waiting for another thread. */
        const Region *region = test.flags & FROM_DATA ? loop_region(run->plan, running(run),
                                                                    graph->loops.items[loop].header)
                                                      : NULL;
        if (region && region->effects & MAY_POLL && !(region->effects & MAY_SYNC_BLOCK))
            lose_order(run);
    }
    if (first_thread(&jumping) == NONE) {
        go_to(run, group, block + 1);
        return;
    }
    Group rest = *group;
    remove_threads(&rest.threads, &jumping);
    if (first_thread(&rest.threads) != NONE) {
        go_to(run, &rest, block + 1);
        add_group(run, &rest);
    }
    group->threads = jumping;
    take_jump(run, group, jump);
}

void leave_block(Run *run, Group *group)
{
    const Program *program = running(run);
    const Graph *graph = program->graph;
    const Statement *jump = block_end(graph, group->block);
    const Operand *guard = jump ? guard_of(run->module, jump) : NULL;
    uint32_t end = graph->blocks.items[group->block].post_dominator.parent;
    if (group->block + 1 == graph->blocks.count) {
        return_from_call(run, group);
    } else if (!jump) {
        go_to(run, group, group->block + 1);
    } else if (!guard && !has_opcode(run->module, jump, OP_BRX)) {
        take_jump(run, group, jump);
    } else if (!program->blocks[group->block].has_steps_to_choose && end != NONE) {
        go_to(run, group, end);
    } else {
        Contents test =
            has_opcode(run->module, jump, OP_BRX) ? (Contents){0} : read_operand(run, guard);
        if (test.knowledge == KNOWS_NUMBER)
            follow_test(run, group, jump, test);
        else
            pass_unknown_branch(run, group, test);
    }
}

/* Chooses the group to run, so that groups meet again where their ways do. */
#include "analyze/witness/block_run.h"

enum { DEEPEST_CONTEXT = 24, MOST_GROUPS = 256, WORK_OF_BLOCK = 64, FIRST_WITHOUT_LOCKSTEP = 70 };

static bool are_together(const Group *a, const Group *b)
{
    return a->context == b->context && a->block == b->block && a->step == b->step &&
           a->state == b->state;
}

void add_group(Run *run, const Group *group)
{
    if (first_thread(&group->threads) == NONE)
        return;
    FOR_EACH (Group, other, &run->groups) {
        if (are_together(other, group) &&
            (group->state != WAITS_FOR_BARRIER || other->barrier == group->barrier)) {
            add_threads(&other->threads, &group->threads);
            return;
        }
    }
    if (run->groups.count == MOST_GROUPS)
        run->state = IS_CUT_SHORT;
    ARRAY_PUSH(run->arena, &run->groups, *group);
}

static uint32_t activate(Run *run, CallContext context)
{
    const Graph *graph = context.program->graph;
    while (run->programs.count <= context.program->index)
        ARRAY_PUSH(run->arena, &run->programs, (ProgramState){0});
    ProgramState *state = &run->programs.items[context.program->index];
    if (!state->registers) {
        *state = (ProgramState){ARENA_NEW(run->arena, Contents, graph->function->registers.count),
                                ARENA_NEW(run->arena, LoopState, graph->loops.count)};
        run->store.work_left -= graph->function->registers.count;
    }
    ARRAY_PUSH(run->arena, &run->contexts, context);
    return run->contexts.count - 1;
}

static bool is_active(const Run *run, uint32_t context, const Function *function)
{
    for (; context != NONE; context = run->contexts.items[context].caller)
        if (run->contexts.items[context].program->graph->function == function)
            return true;
    return false;
}

bool enter_call(Run *run, Group *group, const Step *step)
{
    const Statement *call = statement_at(run->module, step->statement);
    const Operand *callee = call_target(run->module, call);
    uint32_t depth = run->context->depth + 1;
    forget_results(run, step);
    if (gives_up(run->module, call) || is_fatal_function(callee_name(run->module, call))) {
        run->state = HAS_TRAPPED;
        return true;
    }
    if (!callee || !has_body(run->module, callee) || depth > DEEPEST_CONTEXT ||
        run->plan->work_left < 0 ||
        is_active(run, group->context, &run->module->functions.items[callee->id])) {
        run->slot_of_argument = (Map){0};
        if (statement_effects(run->plan, call))
            lose_order(run);
        return false;
    }
    uint32_t *known = map_at(run->arena, &run->context_of_call,
                             (uint64_t)group->context << 32 | step->statement, NONE);
    if (*known == NONE)
        *known = activate(run, (CallContext){program_of(run->plan, callee->id), group->context,
                                             depth, group->block, group->step - 1});
    group->context = *known;
    group->block = group->step = 0;
    return true;
}

void leave_kernel(Run *run, Group *group)
{
    remove_threads(&run->live, &group->threads);
    group->threads = (ThreadSet){0};
}

void return_from_call(Run *run, Group *group)
{
    const CallContext *context = run->context;
    if (context->caller == NONE) {
        leave_kernel(run, group);
        return;
    }
    group->context = context->caller;
    group->block = context->call_block;
    group->step = context->call_step + 1;
}

/* The deepest call first, then the deepest loop, then reverse postorder. */
static uint64_t rank_of(const Run *run, const Group *group)
{
    const CallContext *context = &run->contexts.items[group->context];
    const Graph *graph = context->program->graph;
    const Block *block = &graph->blocks.items[group->block];
    uint64_t loops =
        block->loop == NONE ? 0 : MIN(graph->loops.items[block->loop].depth, UINT8_MAX);
    uint64_t steps =
        MIN(group->step - context->program->blocks[group->block].steps.first, UINT16_MAX);
    return (uint64_t)(UINT8_MAX - context->depth) << 56 | (UINT8_MAX - loops) << 48 |
           (uint64_t)block->order << 16 | steps;
}

/* Takes the next group out of the list, with those that are at the same place. */
static bool take_group(Run *run, Group *next)
{
    const Group *best = NULL;
    FOR_EACH (const Group, group, &run->groups)
        if (group->state == RUNS && (!best || rank_of(run, group) < rank_of(run, best)))
            best = group;
    if (!best)
        return false;
    *next = *best;
    uint32_t kept = 0;
    FOR_EACH (const Group, group, &run->groups) {
        if (are_together(group, next))
            add_threads(&next->threads, &group->threads);
        else
            run->groups.items[kept++] = *group;
    }
    run->groups.count = kept;
    return true;
}

/* A register with one definition is read only in blocks that the definition dominates. */
static bool may_overwrite(const Run *run, const Group *group)
{
    FOR_EACH (const Group, other, &run->groups)
        if (other->context != group->context ||
            dominates(run->context->program->graph, group->block, other->block))
            return false;
    return true;
}

static void run_group(Run *run, Group *group)
{
    run->context = &run->contexts.items[group->context];
    const Program *program = run->context->program;
    run->registers = run->programs.items[program->index].registers;
    run->threads = &group->threads;
    run->is_whole = !run->groups.count;
    run->may_overwrite = may_overwrite(run, group);
    run->store.work_left -= WORK_OF_BLOCK * (1 + run->groups.count);
    if (leave_long_loop(run, group))
        return;
    if (group->step == program->blocks[group->block].steps.first)
        note_passing(run, group);
    uint32_t end = range_end(program->blocks[group->block].steps);
    while (group->step < end)
        if (!take_step(run, group, &program->steps.items[group->step++]) || run->state != GOES_ON ||
            run->store.work_left < 0)
            return;
    leave_block(run, group);
}

static bool has_lockstep(const Module *module)
{
    const char *digits = module->target + strcspn(module->target, "0123456789");
    return strtoll(digits, NULL, 10) < FIRST_WITHOUT_LOCKSTEP;
}

Run *run_block(Arena *arena, Plan *plan, Sample *sample, BlockShape block, int64_t work)
{
    Run *run = ARENA_NEW(arena, Run, 1);
    uint32_t warps = (block.most_threads + WARP_SIZE - 1) / WARP_SIZE;
    *run = (Run){.arena = arena,
                 .plan = plan,
                 .module = plan->module,
                 .sample = sample,
                 .block = block,
                 .store = {arena, warps, work},
                 .half_of_work = work / 2,
                 .ordering = {.last_barrier = NONE,
                              .lane_synced = ARENA_NEW(arena, uint32_t, (size_t)warps * WARP_SIZE),
                              .has_lockstep = has_lockstep(plan->module)}};
    for (uint32_t thread = 0; thread < block.most_threads; thread++)
        add_thread(&run->live, thread);
    /* Time 0 is before every phase. */
    ARRAY_PUSH(arena, &run->events, (MemoryEvent){.allocation = NONE});
    start_phase(run);
    activate(run, (CallContext){program_of(plan, plan->kernel), .caller = NONE});
    add_group(run, &(Group){.threads = run->live});
    while (run->state == GOES_ON) {
        Group group;
        if (run->store.work_left < 0 || plan->work_left < 0) {
            run->state = IS_CUT_SHORT;
        } else if (take_group(run, &group)) {
            run_group(run, &group);
            add_group(run, &group);
            if (run->has_arrival)
                release_barriers(run);
            run->has_arrival = false;
        } else if (!release_warps(run) && !release_barriers(run)) {
            run->state = run->groups.count ? IS_CUT_SHORT : HAS_ENDED;
        }
    }
    return run;
}

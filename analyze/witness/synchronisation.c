/* Barriers of the block, of named groups and of warps, and the waits for asynchronous copies. */
#include "analyze/witness/block_run.h"

static uint32_t last_meeting(const Ordering *ordering, uint32_t thread)
{
    return MAX(ordering->warp_synced[thread / WARP_SIZE], ordering->lane_synced[thread]);
}

/* Two lanes that have each met some lanes since are taken to have met each other. */
bool is_ordered(const Run *run, const MemoryEvent *earlier, uint32_t its_thread, uint32_t thread)
{
    const Ordering *ordering = &run->ordering;
    uint32_t time = earlier->time, its_warp = its_thread / WARP_SIZE, warp = thread / WARP_SIZE;
    if (time == NONE)
        return false;
    if (its_warp != warp)
        return time < ordering->seen[warp][its_warp];
    return its_thread == thread || ordering->has_lockstep ||
           (time < last_meeting(ordering, thread) &&
            (time < last_meeting(ordering, its_thread) || !has_thread(&run->live, its_thread)));
}

void start_phase(Run *run)
{
    Ordering *ordering = &run->ordering;
    ordering->phase++;
    ordering->phase_start = run->events.count;
    ordering->carried.count = 0;
    ARRAY_APPEND(run->arena, &ordering->carried, &ordering->in_flight);
    run->store.work_left -= ordering->in_flight.count;
}

void drop_copies(Run *run)
{
    FOR_EACH (const uint32_t, copy, &run->ordering.in_flight)
        run->events.items[*copy].time = 0;
    run->ordering.in_flight.count = 0;
}

void lose_order(Run *run)
{
    drop_copies(run);
    run->ordering.is_unknown = true;
}

static void mark_meeting(Run *run, const ThreadSet *threads)
{
    Ordering *ordering = &run->ordering;
    for (uint32_t warp = 0; warp < run->store.warps; warp++) {
        LaneMask lanes = threads->warps[warp];
        if (lanes == run->live.warps[warp])
            ordering->warp_synced[warp] = run->events.count;
        else
            for (; lanes; lanes &= lanes - 1)
                ordering->lane_synced[warp * WARP_SIZE + (uint32_t)__builtin_ctz(lanes)] =
                    run->events.count;
    }
}

/* Without a mask, it waits for the whole warp or until nothing else can run. */
void meet_in_warps(Run *run, Group *group, const Operand *mask)
{
    Contents members = read_operand(run, mask);
    for (uint32_t warp = 0; warp < run->store.warps; warp++) {
        LaneMask lanes = group->threads.warps[warp], absent = run->live.warps[warp] & ~lanes;
        if (lanes && absent && members.knowledge == KNOWS_NUMBER)
            absent &= (LaneMask)column_at(members.column,
                                          warp * WARP_SIZE + (uint32_t)__builtin_ctz(lanes));
        if (lanes && absent)
            group->state = WAITS_FOR_WARP;
    }
    if (group->state == RUNS)
        mark_meeting(run, &group->threads);
}

/* Those that only arrive are given the others' past too, which can hide a race but make none. */
static void join_warps(Run *run, const ThreadSet *threads)
{
    Ordering *ordering = &run->ordering;
    uint32_t latest[MOST_WARPS] = {0}, warps = run->store.warps;
    for (uint32_t warp = 0; warp < warps; warp++)
        for (uint32_t other = 0; threads->warps[warp] && other < warps; other++)
            latest[other] =
                other == warp ? run->events.count : MAX(latest[other], ordering->seen[warp][other]);
    for (uint32_t warp = 0; warp < warps; warp++)
        if (threads->warps[warp])
            memcpy(ordering->seen[warp], latest, sizeof latest);
    run->store.work_left -= warps * warps;
    mark_meeting(run, threads);
}

static bool is_complete(const Run *run, const NamedBarrier *barrier)
{
    uint32_t count = 0;
    FOR_EACH_WARP (warp)
        if (barrier->arrived.warps[warp] &&
            !(run->live.warps[warp] & ~barrier->arrived.warps[warp]))
            count += WARP_SIZE;
    return barrier->expected ? count >= barrier->expected
                             : count && includes_threads(&barrier->arrived, &run->live);
}

static void end_phase(Run *run, uint32_t statement)
{
    FOR_EACH (Witness, witness, &run->witnesses)
        if (witness->kind == WITNESS_RACE && witness->barrier_after == NONE)
            witness->barrier_after = statement;
    start_phase(run);
    run->ordering.last_barrier = statement;
    run->ordering.is_unknown = false;
}

static bool release_barrier(Run *run, uint32_t number)
{
    NamedBarrier *barrier = &run->ordering.barriers[number];
    uint32_t statement = NONE;
    if (!is_complete(run, barrier))
        return false;
    if (!barrier->expected)
        look_for_divergence(run, number);
    if (run->is_split_by_data && run->state == GOES_ON)
        run->state = IS_CUT_SHORT;
    FOR_EACH (Group, group, &run->groups) {
        if (group->state == WAITS_FOR_BARRIER && group->barrier == number) {
            statement = group->waits_at->statement;
            group->state = RUNS;
        }
    }
    if (includes_threads(&barrier->arrived, &run->live))
        end_phase(run, statement);
    else
        join_warps(run, &barrier->arrived);
    *barrier = (NamedBarrier){0};
    return true;
}

/* Leaves the group the threads that name the barrier that its first does. */
static void split_by_barrier(Run *run, Group *group, BlockColumn numbers)
{
    int64_t number = column_at(numbers, first_thread(&group->threads));
    Group rest = *group;
    rest.threads = (ThreadSet){0};
    rest.step--;
    FOR_EACH_THREAD (thread, &group->threads)
        if (column_at(numbers, thread) != number)
            add_thread(&rest.threads, thread);
    remove_threads(&group->threads, &rest.threads);
    add_group(run, &rest);
}

void arrive_at_barrier(Run *run, Group *group, const Step *step)
{
    const Operand *const *operands = step->operands + step->meaning.reduces;
    bool has_count = operands[1 + step->meaning.reduces];
    Contents number = read_operand(run, operands[0]),
             count = has_count ? read_operand(run, operands[1]) : number_contents(0);
    if (step->meaning.reduces)
        write_operand(run, step->operands[0], (Contents){0});
    inherit(&number, count);
    if (number.column.spread)
        split_by_barrier(run, group, number.column);
    uint32_t first = first_thread(&group->threads);
    group->barrier = (uint32_t)column_at(number.column, first) % NAMED_BARRIERS;
    NamedBarrier *barrier = &run->ordering.barriers[group->barrier];
    if (number.knowledge != KNOWS_NUMBER || number.inputs ||
        share_threads(&barrier->arrived, &group->threads)) {
        run->state = IS_CUT_SHORT;
        return;
    }
    add_threads(&barrier->arrived, &group->threads);
    barrier->expected = (uint32_t)column_at(count.column, first);
    group->waits_at = step;
    group->passer.statement = NONE;
    group->state = step->meaning.only_arrives ? RUNS : WAITS_FOR_BARRIER;
    run->has_arrival = true;
}

bool release_barriers(Run *run)
{
    bool has_released = false;
    for (uint32_t number = 0; number < NAMED_BARRIERS; number++)
        if (first_thread(&run->ordering.barriers[number].arrived) != NONE)
            has_released |= release_barrier(run, number);
    return has_released;
}

bool release_warps(Run *run)
{
    ThreadSet released = {0};
    FOR_EACH (Group, group, &run->groups) {
        if (group->state == WAITS_FOR_WARP) {
            add_threads(&released, &group->threads);
            group->state = RUNS;
        }
    }
    mark_meeting(run, &released);
    return first_thread(&released) != NONE;
}

void commit_copies(Run *run)
{
    run->store.work_left -= run->ordering.in_flight.count * WARP_SIZE;
    FOR_EACH (const uint32_t, copy, &run->ordering.in_flight)
        run->events.items[*copy].commits +=
            share_threads(run->events.items[*copy].threads, run->threads);
}

/* A copy that has landed counts as written now, so that it takes a barrier to show it to others. */
void await_copies(Run *run, const Step *step)
{
    Indices *copies = &run->ordering.in_flight;
    int64_t may_stay = step->operands[0] ? step->operands[0]->value : -1;
    uint32_t kept = 0, now = run->events.count;
    run->store.work_left -= copies->count * WARP_SIZE;
    FOR_EACH (const uint32_t, copy, copies) {
        MemoryEvent *event = &run->events.items[*copy];
        if (event->commits > may_stay && share_threads(event->threads, run->threads))
            event->time = now;
        else
            copies->items[kept++] = *copy;
    }
    copies->count = kept;
    ARRAY_PUSH(run->arena, &run->events, (MemoryEvent){.allocation = NONE, .time = now});
}

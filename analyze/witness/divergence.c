/* Barriers of the whole block that only some threads come to. One that has left the kernel holds up
 * nobody, so it counts only if it did work that stands after the barrier. */
#include "analyze/witness/block_run.h"

static uint32_t first_effect(Run *run, const Graph *graph, uint32_t block)
{
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements) {
        const Statement *statement = statement_at(run->module, i);
        if (is_instruction(statement) && !guard_of(run->module, statement) &&
            planned_meaning(run->plan, statement).effects & (MAY_WRITE | MAY_SYNC_BLOCK))
            return i;
    }
    return NONE;
}

/* The block of a context in which a group stands, itself or through calls. NONE if none. */
static uint32_t block_within(const Run *run, const Group *group, uint32_t context)
{
    uint32_t block = group->block;
    for (uint32_t at = group->context; at != NONE; at = run->contexts.items[at].caller) {
        if (at == context)
            return block;
        block = run->contexts.items[at].call_block;
    }
    return NONE;
}

void note_passing(Run *run, const Group *group)
{
    const Program *program = run->contexts.items[group->context].program;
    if (!(program->blocks[group->block].effects & (MAY_WRITE | MAY_SYNC_BLOCK)))
        return;
    FOR_EACH (Group, waiting, &run->groups) {
        if (waiting->state != WAITS_FOR_BARRIER || waiting->passer.statement != NONE)
            continue;
        uint32_t block = block_within(run, waiting, group->context);
        if (block != NONE && block != group->block &&
            post_dominates(program->graph, group->block, block) &&
            !dominates(program->graph, group->block, block))
            waiting->passer = (Party){first_effect(run, program->graph, group->block),
                                      first_thread(&group->threads), DOES_PASS};
    }
}

/* The first thread of `other` that shares a warp with one of `group`, or NONE. */
static uint32_t warp_mate(const Group *group, const Group *other)
{
    FOR_EACH_WARP (warp)
        if (group->threads.warps[warp] && other->threads.warps[warp])
            return warp * WARP_SIZE + (uint32_t)__builtin_ctz(other->threads.warps[warp]);
    return NONE;
}

/* Whole warps may meet at different instructions, as specialised warps do. */
static Party stray_thread(const Run *run, const Group *group)
{
    FOR_EACH (const Group, other, &run->groups) {
        if (other->state != WAITS_FOR_BARRIER || other->waits_at == group->waits_at)
            continue;
        bool has_passed =
            group->passer.statement != NONE && has_thread(&other->threads, group->passer.thread);
        uint32_t thread = has_passed ? group->passer.thread
                          : group->waits_at->meaning.is_aligned && other->passer.statement == NONE
                              ? warp_mate(group, other)
                              : NONE;
        if (thread != NONE)
            return (Party){other->waits_at->statement, thread, DOES_WAIT};
    }
    return group->passer;
}

/* They follow from the barrier that failed. */
static void drop_races_of_phase(Run *run)
{
    uint32_t kept = 0;
    FOR_EACH (const Witness, witness, &run->witnesses)
        if (witness->kind != WITNESS_RACE || witness->barrier_after != NONE)
            run->witnesses.items[kept++] = *witness;
    run->witnesses.count = kept;
}

void look_for_divergence(Run *run, uint32_t barrier)
{
    FOR_EACH (const Group, group, &run->groups) {
        if (group->state != WAITS_FOR_BARRIER || group->barrier != barrier)
            continue;
        Party stray = stray_thread(run, group);
        if (stray.statement == NONE)
            continue;
        drop_races_of_phase(run);
        add_witness(run,
                    (Witness){.kind = WITNESS_DIVERGENCE,
                              .parties = {{group->waits_at->statement,
                                           first_thread(&group->threads), DOES_WAIT},
                                          stray},
                              .variable = NONE},
                    0);
        run->state = HAS_DIVERGED; /* what follows is undefined */
        return;
    }
}

#include "analyze/witness/scenarios.h"

#include "analyze/witness/shape_evidence.h"

enum { MOST_NAMESAKES = 64 };

static bool are_namesakes(const Witness *a, const Witness *b)
{
    return a->kind == b->kind && a->variable == b->variable;
}

const Witness *find_namesake(const Witnesses *list, const Witness *wanted)
{
    FOR_EACH (const Witness, witness, list)
        if (are_namesakes(witness, wanted))
            return witness;
    return NULL;
}

static bool has_same_statements(const Witnesses *list, const Witness *wanted)
{
    uint32_t first = wanted->parties[0].statement, second = wanted->parties[1].statement;
    FOR_EACH (const Witness, witness, list) {
        uint32_t a = witness->parties[0].statement, b = witness->parties[1].statement;
        if (are_namesakes(witness, wanted) &&
            ((a == first && b == second) || (a == second && b == first)))
            return true;
    }
    return false;
}

void add_witness(Run *run, Witness witness, InputSet address_inputs)
{
    uint32_t namesakes = 0;
    FOR_EACH (const Witness, other, &run->witnesses)
        namesakes += are_namesakes(other, &witness);
    run->store.work_left -= run->witnesses.count;
    if ((run->is_split_by_data && witness.kind != WITNESS_DIVERGENCE) ||
        namesakes >= MOST_NAMESAKES || has_same_statements(&run->witnesses, &witness))
        return;
    witness.block = run->block;
    witness.scenario = witness.first_scenario = run->sample->scenario;
    witness.has_sampled_address = address_inputs;
    add_premises(run->sample, run->deciding | address_inputs, &witness);
    ARRAY_PUSH(run->arena, &run->witnesses, witness);
}

Run *run_within_budget(KernelSearch *search, Arena *arena, BlockShape block)
{
    int64_t work = MIN(search->work_of_run, search->work_left);
    Run *run = run_block(arena, &search->plan, &search->sample, block, work);
    search->work_left -= work - run->store.work_left;
    return run;
}

static bool rests_on_sizes(const Witness *witness)
{
    for (uint32_t i = 0; i < witness->premise_count; i++)
        if (!witness->premises[i].is_flag)
            return true;
    return witness->depends_on_data;
}

/* Callers keep to limits that the kernel does not state, and beyond those one array runs into the
 * next. So an address that an argument gives must collide for small and for distinct arguments; and
 * an overrun or two writes to one place must come both for small ones and for others. */
static bool is_confirmed(const Witnesses found[SCENARIO_COUNT], const Witness *witness)
{
    if (witness->has_sampled_address)
        return witness->scenario == SIZES_SMALL &&
               has_same_statements(&found[SIZES_DISTINCT], witness);
    if (witness->kind == WITNESS_DIVERGENCE) /* callers may always fill their blocks */
        return witness->scenario != SIZES_MEDIUM;
    bool are_writes =
        witness->parties[0].deed != DOES_READ && witness->parties[1].deed != DOES_READ;
    if (!rests_on_sizes(witness) ||
        !(witness->kind == WITNESS_OVERRUN || (witness->kind == WITNESS_RACE && are_writes)))
        return true;
    for (Scenario other = 0; other < SCENARIO_COUNT; other++)
        if (witness->scenario == SIZES_SMALL && other != SIZES_SMALL &&
            find_namesake(&found[other], witness))
            return true;
    return false;
}

/* Whether the next scenario could show anything new. */
static bool is_next_useful(const Run *run, bool has_cut_loop, bool has_ended)
{
    if (run->sample->scenario == SIZES_EQUAL)
        return run->deciding || run->has_sampled_address || run->has_skipped_barrier;
    return run->sample->scenario != SIZES_SMALL || has_cut_loop || !has_ended;
}

Witnesses confirmed_witnesses(KernelSearch *search, BlockShape block)
{
    Witnesses found[SCENARIO_COUNT] = {0}, confirmed = {0};
    bool goes_on = true, has_cut_loop = false, has_ended = false;
    search->sample = (Sample){0};
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT && goes_on && search->work_left > 0;
         scenario++) {
        Arena arena = {0};
        search->sample.scenario = scenario;
        Run *run = run_within_budget(search, &arena, block);
        /* A failed assert shows that the launch is not a legal one. */
        if (run->state != HAS_TRAPPED)
            ARRAY_APPEND(&search->arena, &found[scenario], &run->witnesses);
        has_ended |= run->state == HAS_ENDED || run->state == HAS_DIVERGED;
        search->is_for_many_warps |= run->witnesses.count && has_element_for_each_warp(run);
        has_cut_loop |= run->has_cut_loop;
        goes_on = is_next_useful(run, has_cut_loop, has_ended);
        arena_free(&arena);
    }
    search->has_ended |= has_ended;
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++)
        FOR_EACH (const Witness, witness, &found[scenario])
            if (is_confirmed(found, witness) && !find_namesake(&confirmed, witness))
                ARRAY_PUSH(&search->arena, &confirmed, *witness);
    FOR_EACH (Witness, witness, &confirmed)
        for (Scenario scenario = witness->scenario; scenario-- > 0;)
            witness->first_scenario =
                find_namesake(&found[scenario], witness) ? scenario : witness->first_scenario;
    return confirmed;
}

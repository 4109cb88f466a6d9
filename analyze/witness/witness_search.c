/* Chooses the launches to try, and keeps the witnesses that rest on no accident of the sample. */
#include "analyze/witness/block_run.h"
#include "support/text.h"

enum { MOST_CANDIDATES = 64, WORK_OF_RUN = 1 << 21 };

typedef struct {
    Arena scratch;
    Plan plan;
    Sample sample;
    int64_t work; /* for each run */
    bool is_cut_short;
} Search;

static bool are_alike(const Witness *a, const Witness *b)
{
    uint32_t x[] = {a->parties[0].statement, a->parties[1].statement},
             y[] = {b->parties[0].statement, b->parties[1].statement};
    return a->kind == b->kind && a->variable == b->variable &&
           ((x[0] == y[0] && x[1] == y[1]) || (x[0] == y[1] && x[1] == y[0]));
}

static const Witness *find_alike(const Witnesses *list, const Witness *wanted)
{
    FOR_EACH (const Witness, witness, list)
        if (are_alike(witness, wanted))
            return witness;
    return NULL;
}

void add_witness(Run *run, Witness witness, InputSet address_inputs)
{
    uint32_t namesakes = 0;
    FOR_EACH (const Witness, other, &run->witnesses)
        namesakes += other->kind == witness.kind && other->variable == witness.variable;
    run->store.work_left -= run->witnesses.count;
    if (namesakes >= MOST_CANDIDATES || find_alike(&run->witnesses, &witness))
        return;
    witness.block = run->block;
    witness.has_sampled_address = address_inputs;
    add_premises(run->sample, run->deciding | address_inputs, &witness);
    ARRAY_PUSH(run->arena, &run->witnesses, witness);
}

/* What each scenario gave for one shape of block. */
typedef struct {
    Witnesses of[SCENARIO_COUNT];
    BlockShape shown[SCENARIO_COUNT]; /* where there are witnesses, and it was asked for */
} Outcomes;

static bool rests_on_inputs(const Witness *witness)
{
    return witness->premise_count || witness->depends_on_data;
}

/* Callers keep to limits that the kernel does not state. So an address that an argument gives must
 * collide for two sets of them, and an index must leave its array for small ones too. */
static bool is_confirmed(const Outcomes *outcomes, Scenario scenario, const Witness *witness)
{
    if (witness->has_sampled_address)
        return scenario != SIZES_DISTINCT && find_alike(&outcomes->of[SIZES_DISTINCT], witness) &&
               find_alike(&outcomes->of[SIZES_SMALL], witness);
    if (witness->kind == WITNESS_OVERRUN && rests_on_inputs(witness))
        return scenario == SIZES_SMALL;
    return true;
}

static Outcomes run_scenarios(Search *search, BlockShape block, bool wants_shape)
{
    Outcomes outcomes = {0};
    bool goes_on = true, has_cut_loop = false, has_ended = false;
    search->sample = (Sample){0};
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT && goes_on; scenario++) {
        Arena arena = {0};
        search->sample.scenario = scenario;
        Run *run = run_block(&arena, &search->plan, &search->sample, block, search->work);
        /* A failed assert shows that the launch is not a legal one. */
        if (run->state != HAS_TRAPPED)
            ARRAY_APPEND(&search->scratch, &outcomes.of[scenario], &run->witnesses);
        if (outcomes.of[scenario].count && wants_shape)
            outcomes.shown[scenario] = shown_shape(run, search->work);
        has_ended |= run->state == HAS_ENDED;
        has_cut_loop |= run->has_cut_loop;
        goes_on = scenario == SIZES_EQUAL   ? run->deciding || run->has_sampled_address
                  : scenario == SIZES_SMALL ? has_cut_loop || !has_ended
                                            : true;
        arena_free(&arena);
    }
    search->is_cut_short |= !has_ended;
    return outcomes;
}

static uint32_t count_candidates(const Outcomes *outcomes)
{
    uint32_t count = 0;
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++)
        FOR_EACH (const Witness, witness, &outcomes->of[scenario])
            count += is_confirmed(outcomes, scenario, witness);
    return count;
}

static void keep_witness(Arena *arena, Witnesses *kept, const Witness *witness)
{
    FOR_EACH (const Witness, other, kept)
        if (other->kind == witness->kind && other->variable == witness->variable)
            return;
    ARRAY_PUSH(arena, kept, *witness);
}

static Witnesses confirmed_witnesses(Arena *arena, const Outcomes *outcomes)
{
    Witnesses all = {0};
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++)
        FOR_EACH (const Witness, witness, &outcomes->of[scenario])
            if (is_confirmed(outcomes, scenario, witness))
                ARRAY_PUSH(arena, &all, *witness);
    return all;
}

static BlockShape widest_shown(const Outcomes *outcomes)
{
    BlockShape widest = {{1, 1, 1}, 1};
    for (Scenario scenario = 0; scenario < SCENARIO_COUNT; scenario++)
        for (int axis = 0; axis < AXES; axis++)
            widest.extent[axis] = MAX(widest.extent[axis], outcomes->shown[scenario].extent[axis]);
    widest.most_threads = widest.extent[0] * widest.extent[1] * widest.extent[2];
    return widest;
}

/* A witness from a generous block counts if it comes again in the least block that the indices
 * show. Such a block always reaches to the end of an array, so there only its first thread can
 * overrun one, unless the launch bound is met. A test that splits the block shows both its parts.
 */
static Witnesses without_shape(Search *search, const Outcomes *generous, uint32_t bound)
{
    Arena *arena = &search->scratch;
    Witnesses candidates = confirmed_witnesses(arena, generous), kept = {0};
    BlockShape shown = widest_shown(generous);
    Outcomes again = run_scenarios(search, shown, false);
    Witnesses witnesses = confirmed_witnesses(arena, &again);
    FOR_EACH (const Witness, witness, &witnesses)
        if (find_alike(&candidates, witness) &&
            (witness->kind != WITNESS_OVERRUN || !witness->parties[0].thread ||
             shown.most_threads == bound))
            ARRAY_PUSH(arena, &kept, *witness);
    FOR_EACH (const Witness, witness, &candidates)
        if (witness->kind == WITNESS_DIVERGENCE)
            ARRAY_PUSH(arena, &kept, *witness);
    return kept;
}

static bool is_shape_stated(const Module *module, const Function *kernel, BlockShape shape,
                            BlockShape gave)
{
    FOR_EACH_INDEX (i, kernel->attributes)
        if (equals(name_text(module, module->attributes.items[i].name), ".reqntid"))
            return true;
    return memcmp(shape.extent, gave.most_threads ? gave.extent : kernel->launched_block,
                  sizeof shape.extent) == 0;
}

WitnessSearch find_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel, BlockShape gave)
{
    const Function *function = &graphs->module->functions.items[kernel];
    Search search = {.work = WORK_OF_RUN};
    WitnessSearch result = {0};
    search.plan = plan_open(&search.scratch, graphs, kernel, false);
    if (function_effects(&search.plan, kernel) & (MAY_NAME_SPACE | MAY_SYNC_BLOCK)) {
        BlockShape stated = block_shape(graphs->module, function, gave);
        bool has_shape = stated.extent[0];
        BlockShape block = has_shape ? stated : generous_shape(&search.plan, stated.most_threads);
        Outcomes outcomes = run_scenarios(&search, block, false);
        if (count_candidates(&outcomes)) {
            /* What is stored may excuse a race, but is only now worth following. */
            search.plan = plan_open(&search.scratch, graphs, kernel, true);
            search.work *= 4;
            outcomes = run_scenarios(&search, block, !has_shape);
        }
        Witnesses found = has_shape || !count_candidates(&outcomes)
                              ? confirmed_witnesses(&search.scratch, &outcomes)
                              : without_shape(&search, &outcomes, stated.most_threads);
        FOR_EACH (Witness, witness, &found) {
            witness->is_shape_assumed =
                !has_shape || !is_shape_stated(graphs->module, function, stated, gave);
            keep_witness(arena, &result.witnesses, witness);
        }
    }
    result.is_cut_short = search.is_cut_short;
    result.gaps = search.plan.gaps.count;
    arena_free(&search.scratch);
    return result;
}

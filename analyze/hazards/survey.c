#include "analyze/hazards/survey.h"

#include "analyze/hazards/occurrence_words.h"
#include "analyze/hazards/weighing.h"

#define CLEAR_RISE 1.5
#define SLIGHT_RISE 1.01
#define RISE_BEYOND_COPIES 1.25
#define LEAST_SHARE_IN_PROFILE 0.01 /* of what the function costs */

/* The other side has many copies in place of a loop, whose iterations here are only a guess. */
static bool is_rolled_up(Load own, Load other)
{
    return own.depth > other.depth && own.loops > other.loops &&
           other.occurrences >= 2 * own.occurrences && other.runs > 0;
}

/* Unrolling multiplies a hazard and the work round it alike. So do more iterations of the same
 * loop, or a bound that only one side shows. */
static double growth(Load own, Load other)
{
    double overall = MAX(own.work, 1) / MAX(other.work, 1),
           nearby = other.occurrences ? MAX(own.setting, 1) / MAX(other.setting, 1) : 1;
    if (own.depth && own.depth == other.depth)
        nearby *= own.runs / other.runs;
    if (is_rolled_up(own, other))
        nearby = own.runs * own.occurrences / (other.runs * other.occurrences);
    return MAX(1, MAX(overall, nearby));
}

bool outweighs(const Terms *terms, const Hazard *rule, Load own, Load other)
{
    double bar = other.weight + MAX(other.doubt - own.doubt, 0), copies = growth(own, other);
    if (rule->flags & VARIES || terms->compilers_differ)
        return own.weight >= bar * copies * CLEAR_RISE && own.weight > 0;
    return own.weight > bar * copies * (copies < CLEAR_RISE ? SLIGHT_RISE : RISE_BEYOND_COPIES);
}

static Load load_of(const HazardSearch *search)
{
    const Workload *workload = search->own;
    Load load = {.doubt = search->doubt,
                 .work = workload->payload,
                 .occurrences = search->occurrences.count,
                 .loops = workload->graph->loops.count};
    if (!search->occurrences.count)
        return load;
    bool *is_counted = ARENA_NEW(search->arena, bool, workload->graph->loops.count + 1);
    FOR_EACH (const Occurrence, occurrence, &search->occurrences) {
        load.weight += occurrence->weight;
        if (occurrence->statement == NONE)
            continue;
        uint32_t loop = body_of(workload, occurrence->statement);
        load.setting += is_counted[loop] ? 0 : workload->bodies[loop].payload;
        is_counted[loop] = true;
        if (runs_of(workload, occurrence->statement) > load.runs) {
            load.runs = runs_of(workload, occurrence->statement);
            load.depth = loop_depth(workload->graph, occurrence->statement);
        }
    }
    return load;
}

static bool has_any(const Tally *tally, Traits traits)
{
    for (; traits; traits &= traits - 1)
        if (tally->count[__builtin_ctz(traits)])
            return true;
    return false;
}

/* A debug build has everything in other functions and loops, so only a new kind of work tells. */
static bool comes_with_debug(const Terms *terms, const Hazard *rule)
{
    return rule->flags & COMES_WITH_DEBUG ||
           (!terms->is_profile && has_any(&terms->sides[SIDE_A]->tally, rule->traits) &&
            has_any(&terms->sides[SIDE_B]->tally, rule->traits));
}

static bool applies(const Terms *terms, const Hazard *rule, const Workload *const own[SIDES])
{
    bool has_traits = !rule->traits;
    for (int side = 0; side < SIDES; side++)
        has_traits |= own[side] && has_any(own[side]->tally, rule->traits);
    return has_traits && !(terms->excuses_debug && comes_with_debug(terms, rule)) &&
           !(rule->flags & IS_A_LOSS && !(own[SIDE_A] && own[SIDE_B]));
}

static bool does_other_work(const EditedPair *edited, const Hazard *rule)
{
    if (rule->flags & IS_PER_OPERATION)
        return edited->has_other_loops || edited->is_rewritten;
    return edited->is_rewritten && !(rule->flags & (IS_A_LOSS | COVERS_CALLEES));
}

/* NULL if there is nothing to keep. */
static Stock *add_stock(Arena *arena, SideSurvey *survey, HazardId hazard, Load load)
{
    if (!load.occurrences && load.doubt == 0)
        return NULL;
    if (!survey->stocks)
        survey->stocks = ARENA_NEW(arena, Stock *, HAZARD_COUNT);
    survey->stocks[hazard] = ARENA_NEW(arena, Stock, 1);
    survey->stocks[hazard]->load = load;
    return survey->stocks[hazard];
}

static void apply_rule(Survey *survey, Arena *scratch, const Terms *terms, HazardId hazard,
                       const EditedPair *edited, const Workload *const own[SIDES])
{
    const Hazard *rule = hazard_rule(hazard);
    HazardSearch searches[SIDES];
    Load loads[SIDES] = {{0}};
    Stock *stocks[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        searches[side] =
            (HazardSearch){.arena = scratch,
                           .own = own[side],
                           .other = own[side ^ 1],
                           .other_name = side == SIDE_A ? "B" : "A",
                           .is_profile = terms->is_profile,
                           .request = terms->request,
                           .old_positions = side == SIDE_B ? edited->old_positions : NULL,
                           .does_other_work = does_other_work(edited, rule),
                           .compilers_differ = terms->compilers_differ};
        if (!own[side])
            continue;
        rule->find(&searches[side]);
        loads[side] = load_of(&searches[side]);
        stocks[side] = add_stock(&survey->arena, &survey->sides[side], hazard, loads[side]);
    }
    for (int side = 0; side < SIDES; side++) {
        Load load = loads[side], other = loads[side ^ 1];
        Stock *stock = stocks[side];
        bool is_trifle = terms->is_profile && own[side] &&
                         load.weight < LEAST_SHARE_IN_PROFILE * bulk_of(own[side]);
        if (!stock || is_trifle || !outweighs(terms, rule, load, other) ||
            (rule->is_news && !rule->is_news(&searches[side])))
            continue;
        stock->gained = load.weight - other.weight * growth(load, other);
        stock->evidence =
            tell_occurrences(&survey->arena, hazard, &searches[side],
                             own[side ^ 1] ? &searches[side ^ 1] : NULL, stock->gained);
    }
}

static void list_calls(Arena *arena, const Workload *workload, SideSurvey *survey)
{
    FOR_EACH (const WorkloadStep, step, &workload->steps) {
        if (step->form->opcode != OP_CALL)
            continue;
        const Operand *callee =
            call_target(workload->module, statement_at(workload->module, step->statement));
        if (callee && has_body(workload->module, callee))
            ARRAY_PUSH(arena, &survey->calls,
                       (Call){callee->id, runs_of(workload, step->statement)});
    }
}

void survey_pair(Survey *survey, const Terms *terms, const EditedPair *edited)
{
    const FunctionPair *pair = &edited->pair;
    Arena scratch = {0};
    Workload workloads[SIDES];
    const Workload *own[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        if (pair->function[side] == NONE)
            continue;
        workloads[side] = weigh_function(&scratch, terms->sides[side], pair->function[side],
                                         terms->traits[side], terms->request->block, terms->target);
        own[side] = &workloads[side];
        list_calls(&survey->arena, own[side], &survey->sides[side]);
        survey->sides[side].payload = own[side]->payload;
    }
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        if (applies(terms, hazard_rule(hazard), own))
            apply_rule(survey, &scratch, terms, hazard, edited, own);
    if (own[SIDE_A] && own[SIDE_B])
        weigh_hazards(survey, own);
    for (int side = 0; side < SIDES; side++)
        if (own[side] && own[side]->graph->function->is_kernel)
            survey->sides[side].main_loop = main_loop_of(
                &survey->arena, own[side], limiting_pipe(&survey->sides[side], own[side]));
    arena_free(&scratch);
}

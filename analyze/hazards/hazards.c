/* Surveys each pair of functions that changed. A function's gain then stands, unless the code has
 * only moved there from a caller or a callee. */
#include "analyze/changes/change.h"
#include "analyze/hazards/survey.h"
#include "support/text.h"

/* Chains of calls are followed no deeper, which also ends recursion. */
enum { DEEPEST_CALL = 64 };

/* What is known of a function's relatives, for the hazard in hand. */
typedef struct {
    Load below; /* of all that it calls */
    bool knows_below;
    Answer came_down;
} Relatives;

typedef struct {
    EditedPair edited;
    Survey *survey;
    bool has_changed, is_surveyed; /* an unchanged pair is surveyed only if a relative asks */
    Indices callers[SIDES];
    Relatives relatives[SIDES];
} JudgedPair;

typedef struct {
    Arena scratch;
    Terms terms;
    ARRAY(JudgedPair) entries;
    uint32_t *entry_of[SIDES]; /* by function; NONE if it is not selected */
    HazardId hazard;           /* the one in hand */
    Job *after_survey;         /* optional; see profile_hazards */
    void *context;
} Judge;

/* A function that only one side has, and that nothing there uses, slows nothing down. */
static bool has_changed(const Difference *d, const Part *part)
{
    if (!is_paired(part)) {
        const FunctionFacts *lone = facts_of(d, part, only_side(part));
        return lone->is_reached && !lone->is_duplicate &&
               !function_of(d, part, only_side(part))->is_stray;
    }
    if (keeps_machine_code(d, part))
        return false;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT && !part->is_changed; hazard++)
        if (hazard_rule(hazard)->may_differ &&
            hazard_rule(hazard)->may_differ(d->sides, part->pair))
            return true;
    return part->is_changed;
}

static const SideSurvey *surveyed(const Judge *judge, JudgedPair *entry, int side)
{
    if (!entry->is_surveyed)
        survey_pair(entry->survey, &judge->terms, &entry->edited);
    entry->is_surveyed = true;
    return &entry->survey->sides[side];
}

static void survey_if_changed(void *context, uint32_t index)
{
    const Judge *judge = context;
    JudgedPair *entry = &judge->entries.items[index];
    if (entry->has_changed)
        surveyed(judge, entry, SIDE_B);
    if (judge->after_survey)
        judge->after_survey(judge->context, entry->edited.pair.function[SIDE_B]);
    else
        release_graphs(judge->terms.sides, &entry->edited.pair);
}

static Load load_below(Judge *judge, JudgedPair *entry, int side, int depth);

static Load total_load(Judge *judge, JudgedPair *entry, int side, int depth)
{
    Load own = stock_of(surveyed(judge, entry, side), judge->hazard).load,
         below = load_below(judge, entry, side, depth);
    return (Load){.weight = own.weight + below.weight,
                  .doubt = own.doubt + below.doubt,
                  .work = own.work + below.work};
}

static Load load_below(Judge *judge, JudgedPair *entry, int side, int depth)
{
    if (entry->relatives[side].knows_below || depth == DEEPEST_CALL)
        return entry->relatives[side].below;
    Load sum = {0};
    entry->relatives[side].knows_below = true;
    FOR_EACH (const Call, call, &surveyed(judge, entry, side)->calls) {
        uint32_t callee = judge->entry_of[side][call->callee];
        if (callee == NONE)
            continue;
        Load load = total_load(judge, &judge->entries.items[callee], side, depth + 1);
        sum.weight += call->runs * load.weight;
        sum.doubt += call->runs * load.doubt;
        sum.work += call->runs * load.work;
    }
    return entry->relatives[side].below = sum;
}

static bool gains_in_total(Judge *judge, JudgedPair *entry, int side)
{
    Terms terms = judge->terms;
    terms.compilers_differ = true; /* inlined code is optimised anew */
    return outweighs(&terms, hazard_rule(judge->hazard), total_load(judge, entry, side, 0),
                     total_load(judge, entry, side ^ 1, 0));
}

static bool is_less(Load a, Load b)
{
    return a.weight + a.doubt < b.weight + b.doubt;
}

static bool came_from_callees(Judge *judge, JudgedPair *entry, int side)
{
    return entry->edited.pair.function[side ^ 1] != NONE &&
           is_less(load_below(judge, entry, side, 0), load_below(judge, entry, side ^ 1, 0)) &&
           !gains_in_total(judge, entry, side);
}

static bool came_from_callers(Judge *judge, JudgedPair *entry, int side, int depth);

/* A caller that is new, or that had none of it, may have handed it on from its own callers. */
static bool handed_down(Judge *judge, JudgedPair *caller, int side, int depth)
{
    HazardId hazard = judge->hazard;
    if (is_less(stock_of(surveyed(judge, caller, side), hazard).load,
                stock_of(surveyed(judge, caller, side ^ 1), hazard).load))
        return !gains_in_total(judge, caller, side);
    return came_from_callers(judge, caller, side, depth + 1);
}

static bool came_from_callers(Judge *judge, JudgedPair *entry, int side, int depth)
{
    if (entry->relatives[side].came_down != ANSWER_UNKNOWN || depth == DEEPEST_CALL)
        return entry->relatives[side].came_down == ANSWER_YES;
    entry->relatives[side].came_down = ANSWER_NO;
    FOR_EACH (const uint32_t, caller, &entry->callers[side])
        if (!handed_down(judge, &judge->entries.items[*caller], side, depth))
            return false;
    entry->relatives[side].came_down = entry->callers[side].count ? ANSWER_YES : ANSWER_NO;
    return entry->callers[side].count;
}

/* A new instance is not charged with what its siblings had before. */
static bool is_inherited(Judge *judge, const JudgedPair *entry, int side)
{
    FOR_EACH (const FunctionPair *, sibling, &entry->edited.pair.siblings) {
        uint32_t index = judge->entry_of[side][(*sibling)->function[side]];
        if (index != NONE &&
            stock_of(surveyed(judge, &judge->entries.items[index], side ^ 1), judge->hazard)
                .load.occurrences)
            return true;
    }
    return false;
}

static int64_t count_on_side(const Judge *judge, const JudgedPair *entry, int side)
{
    if (entry->has_changed)
        return stock_of(&entry->survey->sides[side], judge->hazard).load.occurrences;
    if (entry->edited.pair.function[side] == NONE)
        return 0;
    int64_t count = 0;
    const Tally *tally =
        &judge->terms.sides[side]->functions[entry->edited.pair.function[side]].tally;
    for (Traits traits = hazard_rule(judge->hazard)->traits; traits; traits &= traits - 1)
        count += tally->count[__builtin_ctz(traits)];
    return count;
}

static HazardResult judge_hazard(Arena *arena, Judge *judge)
{
    HazardResult result = {0};
    bool can_move = !judge->terms.is_profile &&
                    !(hazard_rule(judge->hazard)->flags & (IS_A_LOSS | COVERS_CALLEES));
    FOR_EACH (JudgedPair, entry, &judge->entries)
        memset(entry->relatives, 0, sizeof entry->relatives);
    FOR_EACH (JudgedPair, entry, &judge->entries) {
        for (int side = 0; side < SIDES; side++) {
            result.count[side] += count_on_side(judge, entry, side);
            HazardEvidenceList list = stock_of(&entry->survey->sides[side], judge->hazard).evidence;
            if (entry->has_changed && list.count && !is_inherited(judge, entry, side) &&
                !(can_move && (came_from_callees(judge, entry, side) ||
                               came_from_callers(judge, entry, side, 0))))
                ARRAY_APPEND(arena, &result.evidence[side], &list);
        }
    }
    return result;
}

static void index_side(Judge *judge, int side)
{
    const Analysis *analysis = judge->terms.sides[side];
    const Module *module = &analysis->module;
    judge->terms.target = MAX(judge->terms.target, target_number(module->target));
    judge->terms.traits[side] = traits_by_form(&judge->scratch, module);
    uint32_t *entry_of = judge->entry_of[side] =
        new_indices(&judge->scratch, module->functions.count);
    for (uint32_t i = 0; i < judge->entries.count; i++)
        if (judge->entries.items[i].edited.pair.function[side] != NONE)
            entry_of[judge->entries.items[i].edited.pair.function[side]] = i;
    for (uint32_t i = 0; i < module->functions.count; i++)
        FOR_EACH (const uint32_t, callee, &analysis->functions[i].refers_to)
            if (entry_of[i] != NONE && entry_of[*callee] != NONE && *callee != i &&
                analysis->functions[i].is_reached)
                ARRAY_PUSH(&judge->scratch, &judge->entries.items[entry_of[*callee]].callers[side],
                           entry_of[i]);
}

static int64_t weigh_entry(const void *context, uint32_t index)
{
    const Judge *judge = context;
    return pair_bytes(judge->terms.sides, &judge->entries.items[index].edited.pair);
}

static bool has_loop_hazard(const SideSurvey *survey)
{
    static const HazardId OF_LOOPS[] = {HAZARD_LOST_PIPELINING, HAZARD_LESS_REUSE,
                                        HAZARD_MORE_SYNCHRONISATION};
    for (size_t i = 0; i < COUNT_OF(OF_LOOPS); i++) {
        HazardEvidenceList evidence = stock_of(survey, OF_LOOPS[i]).evidence;
        if (evidence.count && evidence.items->is_heavy)
            return true;
    }
    return false;
}

static void add_main_loops(Arena *arena, const Judge *judge, const JudgedPair *entry,
                           KernelLoopsList *list)
{
    const SideSurvey *a = &entry->survey->sides[SIDE_A], *b = &entry->survey->sides[SIDE_B];
    if (!entry->has_changed || !(a->main_loop || b->main_loop))
        return;
    int side = b->main_loop ? SIDE_B : SIDE_A;
    const Module *module = &judge->terms.sides[side]->module;
    const char *name =
        name_text(module, module->functions.items[entry->edited.pair.function[side]].name);
    bool is_notable =
        a->main_loop && b->main_loop && !judge->terms.excuses_debug &&
        (has_loop_hazard(a) || has_loop_hazard(b) || differ_much(a->main_loop, b->main_loop));
    ARRAY_PUSH(arena, list,
               (KernelLoops){arena_string(arena, name),
                             NULL,
                             {a->main_loop ? *a->main_loop : (MainLoop){0},
                              b->main_loop ? *b->main_loop : (MainLoop){0}},
                             is_notable});
}

static Hazards judge_entries(Arena *arena, Judge *judge)
{
    Hazards hazards = {0};
    Survey *surveys = ARENA_NEW(&judge->scratch, Survey, judge->entries.count);
    FOR_EACH (JudgedPair, entry, &judge->entries)
        entry->survey = surveys++;
    for (int side = 0; side < SIDES; side++)
        if (judge->terms.sides[side])
            index_side(judge, side);
    parallel_by_weight(judge->entries.count, judge->terms.request->threads, survey_if_changed,
                       weigh_entry, judge);
    for (judge->hazard = 0; judge->hazard < HAZARD_COUNT; judge->hazard++)
        hazards.of[judge->hazard] = judge_hazard(arena, judge);
    FOR_EACH (const JudgedPair, entry, &judge->entries) {
        add_main_loops(arena, judge, entry, &hazards.main_loops);
        if (entry->is_surveyed)
            arena_adopt(arena, &entry->survey->arena);
    }
    arena_free(&judge->scratch);
    return hazards;
}

/* Loops of lengths that are known can be weighed against each other. */
static bool is_of_other_loop(const Clause *clause)
{
    const Value *a = clause->values[SIDE_A], *b = clause->values[SIDE_B];
    bool is_of_length = clause->predicate == SAYS_TRIPS || clause->predicate == SAYS_BOUND ||
                        clause->predicate == SAYS_RANGE;
    return clause->predicate == SAYS_LONE_LOOP
               ? !clause->numbers[clause->side]
               : is_of_length && !(a && b && is_constant(a) && is_constant(b));
}

static EditedPair read_edit(const Part *part, const PartChanges *found)
{
    EditedPair edited = {.pair = *part->pair};
    if (is_paired(part) && part->is_changed)
        edited.old_positions = part->map.sides[SIDE_B].parameters;
    FOR_EACH (const Change, change, &found->changes) {
        edited.is_rewritten |= change->kind == CHANGE_BY_REWRITING;
        FOR_EACH (const Clause, clause, &change->clauses)
            edited.has_other_loops |= is_of_other_loop(clause);
    }
    return edited;
}

Hazards compare_hazards(Arena *arena, const Difference *d, const PartChanges *changes)
{
    bool is_one_unoptimised = d->unoptimised_side != NO_SIDE;
    Judge judge = {.terms = {.sides = d->sides,
                             .request = d->request,
                             .excuses_debug = is_one_unoptimised,
                             .compilers_differ = is_one_unoptimised || d->toolchain_differs}};
    FOR_EACH (const Part, part, &d->parts)
        if (part->pair)
            ARRAY_PUSH(&judge.scratch, &judge.entries,
                       (JudgedPair){read_edit(part, &changes[part - d->parts.items]),
                                    .has_changed = has_changed(d, part)});
    return judge_entries(arena, &judge);
}

Hazards profile_hazards(Arena *arena, const Analysis *analysis, const Request *request, Job *after,
                        void *context)
{
    const Analysis *const sides[SIDES] = {[SIDE_B] = analysis};
    const Module *module = &analysis->module;
    Judge judge = {.terms = {.sides = sides,
                             .request = request,
                             .is_profile = true,
                             .excuses_debug = is_unoptimised(analysis)},
                   .after_survey = after,
                   .context = context};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->has_body && is_selected(module, function, request))
            ARRAY_PUSH(&judge.scratch, &judge.entries,
                       (JudgedPair){{.pair.function = {NONE, i}}, .has_changed = true});
    }
    return judge_entries(arena, &judge);
}

/* The search for a proof: which premises to try, and with which tactics. */
#include "analyze/results/prover.h"
#include "support/text.h"

/* An attempt may take so many steps, and so many more for each instruction that it can reach. */
enum {
    BASE_STEPS = 600000,
    STEPS_PER_INSTRUCTION = 60,
    MOST_HURRIED_STEPS = 2000000,
    AGREEMENT_SHARE = 16
};
enum { LONG_FUNCTIONS = 6000, GLANCE = 500, FEW_VALUES = 8 };
enum { SHORT_LOOP = 600, LONG_LOOP = 60000, WIDEST_UNIT = 8 };

typedef struct {
    const Conjecture *conjecture;
    ProofSurvey survey;
    int64_t steps;
    int64_t spare_steps; /* for all attempts; when they are gone, only the likeliest are made */
    int64_t longest_unrolled;
    int leading_side;
} ProofInquiry;

const char *results_name(Results results)
{
    static const char *const NAMES[] = {"unknown", "rounding", "same"};
    return NAMES[results];
}

static Proof attempt(ProofInquiry *inquiry, const Premises *premises, Tactics tactics)
{
    Arena arena = {0};
    int first = inquiry->leading_side;
    Prover prover = {.reals.terms = &prover.terms,
                     .conjecture = inquiry->conjecture,
                     .premises = premises,
                     .tactics = tactics,
                     .survey = &inquiry->survey,
                     .leading_side = first,
                     .agreement.steps_left = inquiry->steps / AGREEMENT_SHARE,
                     .precision.statement = {NONE, NONE}};
    open_terms(&prover.terms, &arena, inquiry->steps);
    const Value *outcome = execute_root(&prover, first);
    prover.leading_terms = prover.terms.table.values.count;
    prover.reals.leading_constants = prover.reals.constants.count;
    bool are_equal = !prover.terms.obstacle && execute_root(&prover, first ^ 1) == outcome;
    Proof proof = {are_equal && !prover.terms.obstacle, *premises, prover.terms.obstacle,
                   .precision = prover.precision};
    for (int side = 0; side < SIDES; side++) {

        proof.odd_value[side] =
            prover.agreement.odd[side] ? prover.agreement.odd_statement[side] : NONE;
    }
    if (tactics.glance)
        proof = (Proof){.obstacle = prover.agreement.unmatched >
                                            MAX(prover.agreement.matched / 4, FEW_VALUES)
                                        ? OBSTACLE_GLANCE
                                        : OBSTACLE_NONE};
    if (!prover.agreement.odd[first])
        proof.premises.assumed &= ~(unsigned)PREMISE_ONE_VALUE;
    inquiry->spare_steps -=
        inquiry->steps - prover.terms.steps_left + prover.terms.table.values.count;
    arena_free(&arena);
    return proof;
}

static uint32_t narrowest_unshared_width(const ProofSurvey *survey)
{
    uint32_t narrowest = WIDEST_UNIT;
    for (Space space = 0; space < SPACE_COUNT; space++) {
        uint32_t a = survey->widths[SIDE_A] >> 4 * space & 15,
                 b = survey->widths[SIDE_B] >> 4 * space & 15;
        if (a != b && a && b)
            narrowest = MIN(narrowest, (a | b) & -(a | b));
    }
    return narrowest;
}

static uint32_t count_loops(const Conjecture *conjecture, int side)
{
    return graph_of(&conjecture->sides[side]->graphs, conjecture->functions[side])->loops.count;
}

/* Those that suit the ways in which the sides were seen to differ. */
static Tactics further_tactics(const ProofInquiry *inquiry)
{
    const ProofSurvey *survey = &inquiry->survey;
    const ShapeSet *splits = survey->remainders;
    bool has_other_loops =
        count_loops(inquiry->conjecture, SIDE_A) != count_loops(inquiry->conjecture, SIDE_B);
    return (Tactics){
        survey->long_loops[SIDE_A].sum != survey->long_loops[SIDE_B].sum ? LONG_LOOP : SHORT_LOOP,
        narrowest_unshared_width(survey),
        .trusts_read_only = survey->read_only[SIDE_A].sum && survey->read_only[SIDE_B].sum,
        .imitates_splits =
            splits[SIDE_A].sum != splits[SIDE_B].sum || (splits[SIDE_A].sum && has_other_loops)};
}

static Proof try_tactics(ProofInquiry *inquiry, const Premises *premises)
{
    Tactics plain = {inquiry->longest_unrolled, .unit = WIDEST_UNIT};
    Proof first = attempt(inquiry, premises, plain);
    if (first.obstacle == OBSTACLE_SIZE && inquiry->survey.has_unrolled && plain.longest_unrolled) {
        inquiry->longest_unrolled = plain.longest_unrolled = 0;
        first = attempt(inquiry, premises, plain);
    }
    Tactics further = further_tactics(inquiry);
    further.longest_unrolled *= plain.longest_unrolled != 0;
    bool is_other = further.longest_unrolled != plain.longest_unrolled ||
                    further.unit != plain.unit || further.trusts_read_only ||
                    further.imitates_splits;
    if (first.holds || first.obstacle || !is_other || inquiry->spare_steps < 0)
        return first;
    Proof next = attempt(inquiry, premises, further);
    return next.holds ? next : first;
}

/* Tries all of `allowed` at once, since most edits fail even so. Then drops what is not needed. */
static Proof try_premises(ProofInquiry *inquiry, Premises premises, unsigned allowed)
{
    static const unsigned DROPPED_IN_ORDER[] = {PREMISE_ONE_VALUE, PREMISE_NO_ALIASING,
                                                PREMISE_NO_OVERFLOW, PREMISE_NO_FAILURE,
                                                PREMISE_REAL_NUMBERS};
    premises.assumed |= allowed;
    Proof proof = try_tactics(inquiry, &premises);
    /* The search for one odd value may have taken the wrong one. */
    if (!proof.holds && !proof.obstacle && inquiry->spare_steps > 0 &&
        proof.premises.assumed & PREMISE_ONE_VALUE) {
        premises.assumed &= ~(unsigned)PREMISE_ONE_VALUE;
        proof = try_tactics(inquiry, &premises);
    }
    for (size_t i = 0; i < COUNT_OF(DROPPED_IN_ORDER) && proof.holds; i++) {
        premises = proof.premises;
        premises.assumed &= ~DROPPED_IN_ORDER[i];
        Proof stronger =
            premises.assumed == proof.premises.assumed ? proof : try_tactics(inquiry, &premises);
        proof = stronger.holds ? stronger : proof;
    }
    return proof;
}

/* A new parameter most often keeps the old behaviour when it is 0 or 1. */
static Proof try_lone_inputs(ProofInquiry *inquiry, unsigned allowed)
{
    Premises premises = inquiry->survey.lone;
    Proof proof = {0};
    for (uint32_t ones = 0; ones < 1U << premises.fixed_count && !proof.holds &&
                            (ones < 2 || inquiry->spare_steps > 0);
         ones++) {
        for (uint32_t i = 0; i < premises.fixed_count; i++)
            premises.fixed[i].number = (int)(ones >> i & 1);
        proof = try_premises(inquiry, premises, allowed);
    }
    return proof;
}

/* ---- What is compared ---- */

static const Function *conjectured(const Conjecture *conjecture, int side)
{
    return &conjecture->sides[side]->module.functions.items[conjecture->functions[side]];
}

/* A hash of the attributes that decide how many threads there are, and which work together. */
static uint64_t required_launch(const Module *module, const Function *function)
{
    uint64_t sum = 0;
    FOR_EACH_INDEX (i, function->attributes) {
        const Attribute *attribute = &module->attributes.items[i];
        const char *name = name_text(module, attribute->name);
        uint64_t own = hash_string(name);
        for (uint32_t at = 0; at < 3; at++)
            own = hash_mix(
                own, at < attribute->operands.count
                         ? (uint64_t)module->operands.items[attribute->operands.first + at].value
                         : 1);
        sum += is_one_of(name, ".reqntid .reqnctapercluster .blocksareclusters") ? own : 0;
    }
    return sum;
}

static bool are_launched_alike(const Conjecture *conjecture)
{
    const Function *a = conjectured(conjecture, SIDE_A), *b = conjectured(conjecture, SIDE_B);
    bool are_known = a->launched_block[0] && b->launched_block[0];
    return a->is_kernel == b->is_kernel &&
           (!are_known ||
            !memcmp(a->launched_block, b->launched_block, sizeof a->launched_block)) &&
           required_launch(&conjecture->sides[SIDE_A]->module, a) ==
               required_launch(&conjecture->sides[SIDE_B]->module, b);
}

/* Before sm_20 the same instructions round otherwise. */
static bool is_same_language(const Module *a, const Module *b)
{
    bool is_old = (strlen(a->target) == 5 && starts_with(a->target, "sm_1")) ||
                  (strlen(b->target) == 5 && starts_with(b->target, "sm_1"));
    return !a->is_fragment && !b->is_fragment && a->address_size == b->address_size && !is_old;
}

/* Whether parameters were paired by more than their names or their places. */
static bool has_guessed_parameters(const Conjecture *conjecture)
{
    const Function *a = conjectured(conjecture, SIDE_A), *b = conjectured(conjecture, SIDE_B);
    for (uint32_t i = 0; i < MIN(a->parameters.count, b->parameters.count); i++)
        if (conjecture->parameters[SIDE_A][i] != i)
            return !a->declared || !b->declared;
    return false;
}

/* A function and all that it calls. */
static Indices reachable_from(Arena *arena, const Analysis *analysis, uint32_t function)
{
    Indices reached = {0};
    Map is_reached = {0};
    ARRAY_PUSH(arena, &reached, function);
    for (uint32_t i = 0; i < reached.count; i++)
        FOR_EACH (const uint32_t, callee, &analysis->functions[reached.items[i]].refers_to)
            if (*callee != function && !(*map_at(arena, &is_reached, *callee, 0))++)
                ARRAY_PUSH(arena, &reached, *callee);
    return reached;
}

/* Most values of a side that can be proved are the other's too, from the start on. */
static Proof glance_at(ProofInquiry inquiry)
{
    Premises all = {.assumed = PREMISE_REAL_NUMBERS | PREMISE_NO_OVERFLOW | PREMISE_NO_FAILURE |
                               PREMISE_NO_ALIASING};
    inquiry.steps = BASE_STEPS / 8;
    return attempt(&inquiry, &all, (Tactics){SHORT_LOOP, WIDEST_UNIT, .glance = GLANCE});
}

static Proof search(ProofInquiry *inquiry)
{
    const ProofSurvey *survey = &inquiry->survey;
    Premises none = {.assumed =
                         has_guessed_parameters(inquiry->conjecture) ? PREMISE_ARGUMENTS : 0};
    Proof exact = try_tactics(inquiry, &none);
    if (exact.holds || exact.obstacle)
        return exact;
    unsigned allowed = PREMISE_NO_OVERFLOW | PREMISE_NO_ALIASING |
                       (survey->has_floats ? PREMISE_REAL_NUMBERS : 0) |
                       (survey->has_failures ? PREMISE_NO_FAILURE : 0);
    Proof weaker = {0};
    if (!survey->lone.fixed_count)
        weaker = try_premises(inquiry, none, allowed | PREMISE_ONE_VALUE);
    else if (!survey->has_more_lone)
        weaker = try_lone_inputs(inquiry, allowed);
    return weaker.holds ? weaker : exact;
}

static Obstacle obstacle_beforehand(const Conjecture *conjecture)
{
    if (!are_launched_alike(conjecture))
        return OBSTACLE_LAUNCH;
    return is_same_language(&conjecture->sides[SIDE_A]->module, &conjecture->sides[SIDE_B]->module)
               ? OBSTACLE_NONE
               : OBSTACLE_CONSTRUCT;
}

Proof prove_same_results(const Conjecture *conjecture)
{
    Arena arena = {0};
    int64_t sizes[SIDES] = {0};
    Inexactnesses used[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        const Analysis *analysis = conjecture->sides[side];
        Indices functions = reachable_from(&arena, analysis, conjecture->functions[side]);
        FOR_EACH (const uint32_t, function, &functions)
            sizes[side] += analysis->functions[*function].size.instructions;
        used[side] = inexactnesses_in(&arena, analysis, &functions);
    }
    /* The longer side has the constants that the shorter has folded together. */
    ProofInquiry inquiry = {conjecture, .survey.arena = &arena,
                            .steps = BASE_STEPS +
                                     STEPS_PER_INSTRUCTION * (sizes[SIDE_A] + sizes[SIDE_B]),
                            .longest_unrolled = SHORT_LOOP,
                            .leading_side = sizes[SIDE_B] > sizes[SIDE_A] ? SIDE_B : SIDE_A};
    inquiry.steps = conjecture->is_hurried ? MIN(inquiry.steps, MOST_HURRIED_STEPS) : inquiry.steps;
    inquiry.spare_steps = inquiry.steps;
    Proof proof = {.obstacle = obstacle_beforehand(conjecture)};
    if (!proof.obstacle && conjecture->is_hurried && sizes[SIDE_A] + sizes[SIDE_B] > LONG_FUNCTIONS)
        proof = glance_at(inquiry);
    proof = proof.obstacle ? proof : search(&inquiry);
    for (int side = 0; side < SIDES && conditional_results(&proof) != RESULTS_SAME; side++)
        proof.precision.only[side] |= used[side] & ~used[side ^ 1];
    arena_free(&arena);
    return proof;
}

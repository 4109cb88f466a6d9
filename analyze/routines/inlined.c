/* Inlined routines: every instruction that holds a key is a seed, each signature with that key is
 * grown from it, and the best fit takes the site. */
#include "analyze/routines/completion.h"
#include "analyze/routines/fit.h"
#include "analyze/routines/growth.h"
#include "analyze/routines/operations.h"
#include "analyze/routines/shape.h"
#include "analyze/routines/sites.h"

/* No key is this small, and most literals are. */
enum { SMALLEST_KEY = 0x10000 };

/* Compiler output has a few hundred between two sites at most. More is a file made to waste time.
 */
enum { MOST_FAILURES = 50000 };

typedef struct {
    const Signature *signature;
    uint32_t seed;
    Fit fit;
    Indices members;
} SiteCandidate;

typedef struct {
    Sites *sites;
    Signatures *signatures;
    uint32_t function;
    Arena scratch;
    bool *has_key;      /* by key number */
    uint8_t *keys_held; /* by signature: how many of its keys the function has */
    const Graph *graph;
    Growth growth;
    uint32_t failures; /* since the last convincing fit */
    Map covered;       /* see try_signature */
    ARRAY(SiteCandidate) candidates, taken;
} SiteFinder;

static bool is_plausible(const SiteFinder *f, uint32_t signature)
{
    return has_most_keys(&f->signatures->items[signature], f->keys_held[signature]);
}

static bool note_constant(SiteFinder *f, const Operand *operand, bool is_float_bits)
{
    uint64_t constant;
    if (!shape_constant(f->sites->module, operand, is_float_bits, &constant))
        return false;
    uint32_t key = map_get(&f->signatures->key_numbers, constant);
    if (key == NONE)
        return false;
    if (!f->has_key) {
        f->has_key = ARENA_NEW(&f->scratch, bool, f->signatures->owners.count);
        f->keys_held = ARENA_NEW(&f->scratch, uint8_t, f->signatures->count);
    }
    bool is_promising = false;
    for (uint32_t i = 0; !f->has_key[key] && i < f->signatures->owners.items[key].count; i++) {
        uint32_t signature = f->signatures->owners.items[key].items[i];
        f->keys_held[signature]++;
        is_promising |= is_plausible(f, signature);
    }
    f->has_key[key] = true;
    return is_promising;
}

/* Most functions hold no routine, and their constants show that without a graph. */
static bool holds_enough_keys(SiteFinder *f, const Function *function)
{
    const Module *module = f->sites->module;
    const Statement *last = statement_at(module, range_end(function->statements) - 1);
    uint32_t first = statement_at(module, function->statements.first)->operands.first;
    bool is_promising = false;
    for (uint32_t i = first; i < range_end(last->operands); i++) {
        const Operand *operand = &module->operands.items[i];
        bool is_small = operand->value > -SMALLEST_KEY && operand->value < SMALLEST_KEY;
        if (operand->kind == OPERAND_REGISTER || (is_number(operand) && is_small))
            continue;
        is_promising |= note_constant(f, operand, false);
        if (operand->kind == OPERAND_INTEGER)
            is_promising |= note_constant(f, operand, true);
    }
    return is_promising;
}

static uint64_t coverage_key(uint32_t signature, uint32_t statement)
{
    return (uint64_t)signature << 32 | statement;
}

/* A seed within what the same signature has already found would only find that again. */
static void try_signature(SiteFinder *f, uint32_t index, uint32_t seed)
{
    if (!is_plausible(f, index) || map_get(&f->covered, coverage_key(index, seed)) != NONE)
        return;
    const Signature *signature = signature_load(f->signatures, index);
    Fit fit = try_fit(&f->growth, signature, seed);
    f->failures = fit.is_convincing ? 0 : f->failures + 1;
    if (!fit.is_convincing)
        return;
    ARRAY_PUSH(&f->scratch, &f->candidates, (SiteCandidate){signature, seed, fit, {0}});
    ARRAY_APPEND(&f->scratch, &ARRAY_LAST(&f->candidates)->members, &f->growth.members);
    FOR_EACH (const uint32_t, member, &f->growth.members)
        map_put(&f->scratch, &f->covered, coverage_key(index, *member), 0);
}

static void try_seed(SiteFinder *f, uint32_t seed)
{
    Shape shape = shape_of(f->graph, statement_at(f->graph->module, seed), READ_WHOLE);
    for (uint32_t i = 0; i < shape.count; i++) {
        uint32_t key = map_get(&f->signatures->key_numbers, shape.constants[i]);
        if (key != NONE)
            FOR_EACH (const uint32_t, index, &f->signatures->owners.items[key])
                try_signature(f, *index, seed);
    }
}

/* Last seed first: sites on one argument share their beginning, but never their end. */
static void find_candidates(SiteFinder *f, const Function *function)
{
    for (uint32_t seed = range_end(function->statements); seed-- > function->statements.first;) {
        const Statement *statement = statement_at(f->graph->module, seed);
        if (f->failures < MOST_FAILURES && is_instruction(statement) &&
            !is_transparent(f->graph, statement))
            try_seed(f, seed);
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const SiteCandidate *a = left, *b = right;
    if (a->fit.score != b->fit.score)
        return COMPARE(b->fit.score, a->fit.score);
    return a->seed != b->seed ? COMPARE(a->seed, b->seed) : COMPARE(a->signature, b->signature);
}

/* A compiler never computes one function of one argument twice. It may copy the last steps to each
 * of several paths, but those copies are all one site. */
static uint32_t site_it_continues(const SiteFinder *f, Routine routine)
{
    FOR_EACH (const uint32_t, member, &f->growth.members) {
        uint32_t site = f->sites->of_statement[*member];
        if (site != NONE && f->sites->items[site].routine == routine &&
            routine_arguments(routine) == 1)
            return site;
    }
    return NONE;
}

static void take_site(SiteFinder *f, SiteCandidate candidate, bool is_shared)
{
    Routine routine = candidate.signature->routine;
    uint32_t site = is_shared ? site_it_continues(f, routine) : NONE;
    if (site == NONE) {
        site = add_site(f->sites, f->function, routine, SITE_INLINED, candidate.seed);
        ARRAY_PUSH(&f->scratch, &f->taken, candidate);
    }
    FOR_EACH (const uint32_t, member, &f->growth.members)
        add_to_site(f->sites, site, *member);
    ARRAY_SORT(&f->sites->items[site].statements, compare_indices);
}

/* Two routines in a row can pass for a larger one: log after log1p for asinh. So an incomplete fit
 * must beat the sum of the complete ones that it overlaps. */
static bool loses_to_its_parts(const SiteFinder *f, const SiteCandidate *whole,
                               const Map *best_complete)
{
    double sum = 0;
    const SiteCandidate *last = NULL;
    bool has_several = false;
    FOR_EACH (const uint32_t, member, &whole->members) {
        uint32_t index = map_get(best_complete, *member);
        const SiteCandidate *part = index == NONE ? NULL : &f->candidates.items[index];
        sum += part ? (double)part->fit.score / part->members.count : 0;
        has_several |= part && last && part != last;
        last = part ? part : last;
    }
    return has_several && sum > whole->fit.score;
}

static void drop_false_wholes(SiteFinder *f)
{
    Map best_complete = {0}; /* by statement */
    for (uint32_t i = 0; i < f->candidates.count; i++)
        if (f->candidates.items[i].fit.is_complete)
            FOR_EACH (const uint32_t, member, &f->candidates.items[i].members)
                map_at(&f->scratch, &best_complete, *member, i);
    FOR_EACH (SiteCandidate, candidate, &f->candidates)
        if (!candidate->fit.is_complete && loses_to_its_parts(f, candidate, &best_complete))
            candidate->fit.is_convincing = false;
}

static void note_tie(SiteFinder *f, const SiteCandidate *loser, uint32_t site, uint32_t first_site)
{
    const SiteCandidate *winner = &f->taken.items[site - first_site];
    if (winner->fit.score == loser->fit.score &&
        winner->signature->routine != loser->signature->routine)
        f->sites->items[site].or_else = loser->signature->routine;
}

/* The best go first, so lgamma takes its logarithm before log can. */
static void take_best(SiteFinder *f, uint32_t first_site, bool may_share)
{
    FOR_EACH (const SiteCandidate, candidate, &f->candidates) {
        uint32_t site = f->sites->of_statement[candidate->seed];
        if (site != NONE) {
            note_tie(f, candidate, site, first_site);
        } else if (candidate->fit.is_convincing) {
            Fit fit = try_fit(&f->growth, candidate->signature, candidate->seed);
            if (fit.is_convincing && (may_share || !fit.is_shared))
                take_site(f, *candidate, fit.is_shared);
        }
    }
}

void find_inlined_sites(Sites *sites, Signatures *signatures, uint32_t function)
{
    SiteFinder f = {.sites = sites, .signatures = signatures, .function = function};
    const Function *body = &sites->module->functions.items[function];
    if (holds_enough_keys(&f, body)) {
        uint32_t first_site = sites->count;
        f.graph = graph_of(&sites->graphs, function);
        f.growth = growth_open(&f.scratch, f.graph, sites->of_statement);
        find_candidates(&f, body);
        ARRAY_SORT(&f.candidates, compare_candidates);
        drop_false_wholes(&f);
        take_best(&f, first_site, false);
        take_best(&f, first_site, true);
        Completion completion = completion_open(&f.scratch, sites, f.graph);
        for (uint32_t i = 0; i < f.taken.count; i++)
            complete_site(&completion, first_site + i, f.taken.items[i].signature,
                          !f.taken.items[i].fit.is_complete);
    }
    arena_free(&f.scratch);
}

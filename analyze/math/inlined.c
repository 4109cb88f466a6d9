/* Inlined routines: every instruction that holds a key is a seed, each signature with that key is
 * grown from it, and the best fit takes the site. */
#include "analyze/math/graph.h"
#include "analyze/math/growth.h"
#include "analyze/math/outline.h"
#include "analyze/math/shape.h"
#include "analyze/math/sites.h"

/* No key is this small, and most literals are. */
enum { SMALLEST_KEY = 0x10000 };

typedef struct {
    Analysis *analysis;
    Signatures *signatures;
    uint32_t function;
    Arena scratch;
    bool *has_key;      /* by key number */
    uint8_t *keys_held; /* by signature: how many of its keys the function has */
    uint32_t *tried_at; /* by signature: the last seed */
    Flow flow;
    Growth growth;
    ARRAY(const Signature *) signature_of_site;
} Finder;

static bool is_plausible(const Finder *f, uint32_t signature)
{
    return 10U * f->keys_held[signature] >= 7 * f->signatures->items[signature].key_count;
}

static bool note_constant(Finder *f, const Operand *operand, bool is_float_bits)
{
    uint64_t constant;
    if (!shape_constant(&f->analysis->module, operand, is_float_bits, &constant))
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

/* Most functions hold no routine, and their constants show that without any flow analysis. */
static bool holds_enough_keys(Finder *f, const Function *function)
{
    const Module *module = &f->analysis->module;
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

typedef struct {
    const Signature *signature;
    int score;
    Routine or_else;
} Choice;

static void try_signature(Finder *f, uint32_t index, uint32_t seed, Choice *best)
{
    if (!is_plausible(f, index) || f->tried_at[index] == seed)
        return;
    f->tried_at[index] = seed;
    const Signature *signature = signature_load(f->signatures, index);
    Fit fit = grow(&f->growth, signature, seed);
    if (!fit.is_convincing)
        return;
    if (!best->signature || fit.score > best->score)
        *best = (Choice){signature, fit.score, NO_ROUTINE};
    else if (fit.score == best->score && signature->routine != best->signature->routine)
        best->or_else = signature->routine;
}

static Choice choose(Finder *f, uint32_t seed)
{
    Choice best = {0};
    Shape shape = shape_of(&f->flow, statement_at(f->flow.module, seed), READ_WHOLE);
    for (uint32_t i = 0; i < shape.count; i++) {
        uint32_t key = map_get(&f->signatures->key_numbers, shape.constants[i]);
        if (key != NONE)
            FOR_EACH (const uint32_t, index, &f->signatures->owners.items[key])
                try_signature(f, *index, seed, &best);
    }
    return best;
}

static void take_site(Finder *f, uint32_t seed, Choice choice)
{
    grow(&f->growth, choice.signature, seed);
    uint32_t site =
        add_site(f->analysis, f->function, choice.signature->routine, SITE_INLINED, seed);
    FOR_EACH (const uint32_t, member, &f->growth.members)
        add_to_site(f->analysis, site, *member);
    f->analysis->sites.items[site].or_else = choice.or_else;
    ARRAY_SORT(&f->analysis->sites.items[site].statements, compare_indices);
    ARRAY_PUSH(&f->scratch, &f->signature_of_site, choice.signature);
}

/* Last seed first: sites on one argument share their beginning, but never their end. */
static void find_main_operations(Finder *f, const Function *function)
{
    for (uint32_t seed = range_end(function->statements); seed-- > function->statements.first;) {
        const Statement *statement = statement_at(f->flow.module, seed);
        if (!is_instruction(statement) || f->analysis->site_of[seed] != NONE ||
            is_transparent(&f->flow, statement))
            continue;
        Choice choice = choose(f, seed);
        if (choice.signature)
            take_site(f, seed, choice);
    }
}

void find_inlined_sites(Analysis *analysis, Signatures *signatures, uint32_t function)
{
    Finder f = {.analysis = analysis, .signatures = signatures, .function = function};
    const Function *body = &analysis->module.functions.items[function];
    if (holds_enough_keys(&f, body)) {
        uint32_t first_site = analysis->sites.count;
        f.tried_at = ARENA_NEW(&f.scratch, uint32_t, signatures->count);
        f.flow = flow_build(&f.scratch, &analysis->module, body);
        f.growth = growth_open(&f.scratch, &f.flow, analysis->site_of);
        find_main_operations(&f, body);
        Outline outline = outline_open(&f.scratch, analysis, &f.flow);
        for (uint32_t i = 0; i < f.signature_of_site.count; i++)
            complete_site(&outline, first_site + i, f.signature_of_site.items[i]);
    }
    arena_free(&f.scratch);
}

#include "analyze/compare/result_rows.h"

#include "analyze/canon/verdict.h"
#include "analyze/compare/keep.h"
#include "analyze/facts/debris.h"
#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "analyze/match/parameters.h"
#include "support/parallel.h"
#include "support/text.h"

typedef struct {
    const Difference *d;
    ResultRow *rows;
    bool *is_asked; /* by part */
    bool is_fused_alike, has_same_variables;
} Proving;

/* Options such as --fmad=false leave no trace in PTX, and ptxas does not optimise a debug build. */
static bool is_fused_alike(const Difference *d)
{
    const char *a = d->sides[SIDE_A]->machine.options, *b = d->sides[SIDE_B]->machine.options;
    const char *both = a && b && !equals(a, b) ? arena_format(d->arena, " %s %s", a, b) : "";
    return !strstr(both, "fmad") && !strstr(both, " -O") && !strstr(both, "opt-level") &&
           !strstr(both, "Ofc") && !strstr(both, "fast-compile") &&
           d->sides[SIDE_A]->module.has_debug_target == d->sides[SIDE_B]->module.has_debug_target;
}

static bool has_same_variables(const Difference *d)
{
    FOR_EACH (const ScopeRow, row, &d->scope)
        if (row->is_changed && row->items[!row->items[SIDE_A]]->kind == ITEM_VARIABLE)
            return false;
    return true;
}

static const bool *find_called(const Difference *d, int side)
{
    const Analysis *analysis = d->sides[side];
    bool *is_called = ARENA_NEW(d->arena, bool, analysis->module.functions.count);
    for (uint32_t i = 0; i < analysis->module.functions.count; i++)
        FOR_EACH (const uint32_t, callee, &analysis->functions[i].refers_to)
            is_called[*callee] = true;
    return is_called;
}

/* Whether it can be run from outside its module. A helper is judged with its callers. */
static bool is_entry_point(const Difference *d, const Part *part, const bool *is_called_in_a)
{
    int side = only_side(part) == SIDE_B ? SIDE_B : SIDE_A;
    const Module *module = &d->sides[side]->module;
    const Function *function = function_of(d, part, side);
    const FunctionFacts *facts = facts_of(d, part, side);
    if (d->request->pair[side])
        return is_selected(module, function, d->request);
    if (function->is_kernel)
        return is_paired(part) || (!facts->is_duplicate &&
                                   !is_idle_kernel(d->sides[side], part->pair->function[side]));
    bool is_exported = module->forms.items[function->form].modifiers & MOD_EXPORTED;
    if (side == SIDE_B || facts->serves != NO_ROUTINE)
        return false;
    return is_paired(part) ? is_exported || !is_called_in_a[part->pair->function[side]]
                           : is_exported && !is_called_in_a[part->pair->function[side]];
}

/* Parameters that changed places go by place, since their callers are not seen. */
static const uint32_t *partners_of(Arena *arena, const Difference *d, const Part *part, int side)
{
    uint32_t own = function_of(d, part, side)->parameters.count,
             other = function_of(d, part, side ^ 1)->parameters.count;
    const MapSide *map = &part->map.sides[side];
    bool has_names =
        function_of(d, part, SIDE_A)->declared && function_of(d, part, SIDE_B)->declared;
    if (part->is_changed && (own != other || has_names) && !parameters_cross(map->parameters, own))
        return map->parameters;
    uint32_t *partners = new_indices(arena, own);
    for (uint32_t i = 0; i < MIN(own, other); i++)
        partners[i] = i;
    return partners;
}

static void prove_part(void *context, uint32_t index)
{
    Proving *work = context;
    const Difference *d = work->d;
    const Part *part = &d->parts.items[index];
    ResultRow *row = &work->rows[index];
    if (!work->is_asked[index] || !is_paired(part))
        return;
    const uint32_t *functions = part->pair->function;
    if (!part->is_changed && work->is_fused_alike &&
        ((d->is_equivalent && d->counts_scope) ||
         are_functions_equivalent(&d->basis.outlines[SIDE_A], functions[SIDE_A],
                                  &d->basis.outlines[SIDE_B], functions[SIDE_B],
                                  WITH_ALL_IT_NEEDS))) {
        work->is_asked[index] = false;
        return;
    }
    Arena arena = {0};
    Conjecture conjecture = {
        {d->sides[SIDE_A], d->sides[SIDE_B]},
        {functions[SIDE_A], functions[SIDE_B]},
        {partners_of(&arena, d, part, SIDE_A), partners_of(&arena, d, part, SIDE_B)},
        work->is_fused_alike,
        .is_same_code = !part->is_changed && !facts_of(d, part, SIDE_A)->refers_to.count,
        .is_hurried = !d->request->needs_proofs && !d->sides[SIDE_B]->source.is_known};
    row->proof = prove_same_results(&conjecture);
    row->is_by_assembler = results_of(&row->proof) != RESULTS_SAME && work->has_same_variables &&
                           row->proof.obstacle != OBSTACLE_LAUNCH &&
                           row->proof.obstacle != OBSTACLE_INDIRECT_CALL &&
                           keeps_machine_code(d, part);
    if (row->is_by_assembler)
        row->proof = (Proof){.holds = true};
    release_graphs(d->sides, part->pair);
    arena_free(&arena);
}

static int64_t weigh_proof(const void *context, uint32_t index)
{
    const Proving *work = context;
    return work->is_asked[index] ? pair_bytes(work->d->sides, work->d->parts.items[index].pair) : 0;
}

/* Threads may not build the graph of one function at once. */
static void build_graphs_of_callees(const Proving *work, int side)
{
    const Difference *d = work->d;
    const Analysis *analysis = d->sides[side];
    bool *is_reached = ARENA_NEW(d->arena, bool, analysis->module.functions.count);
    for (uint32_t i = 0; i < d->parts.count; i++)
        if (work->is_asked[i] && is_paired(&d->parts.items[i]))
            FOR_EACH (const uint32_t, callee, &facts_of(d, &d->parts.items[i], side)->refers_to)
                is_reached[*callee] = true;
    spread_reach(analysis, is_reached);
    for (uint32_t i = 0; i < analysis->module.functions.count; i++)
        if (is_reached[i] && analysis->module.functions.items[i].has_body)
            graph_of(&analysis->graphs, i);
}

static bool has_problem(const Difference *d, const Part *part, const Names *troubled)
{
    for (int side = 0; side < SIDES && is_paired(part); side++) {
        const char *name = name_text(&d->sides[side]->module, function_of(d, part, side)->name);
        if (names_contain(troubled, demangle(d->arena, name)))
            return true;
    }
    return false;
}

static const char *place_of_statement(Arena *arena, const Module *module, uint32_t index)
{
    if (index == NONE)
        return NULL;
    const Statement *statement = statement_at(module, index);
    const char *source = source_line(arena, module, cited_location(module, statement));
    return source ? source : arena_format(arena, "line %u", statement->line);
}

static void describe_row(Arena *arena, const Difference *d, const Part *part, ResultRow *row)
{
    const Proof *proof = &row->proof;
    row->symbol = arena_string(arena, newest_name(d, part));
    row->function = instance_name(arena, demangle(arena, row->symbol));
    if (!is_paired(part))
        row->proof.obstacle = only_side(part) == SIDE_B ? OBSTACLE_NEW : OBSTACLE_GONE;
    for (uint32_t i = 0; i < proof->premises.fixed_count; i++) {
        const LoneInput *input = &proof->premises.fixed[i];
        row->fixed_names[i] = parameter_label(arena, function_of(d, part, input->side),
                                              input->position, input->offset);
    }
    for (int side = 0; side < SIDES && proof->holds; side++) {
        const Module *module = &d->sides[side]->module;
        if (proof->premises.assumed & PREMISE_ONE_VALUE)
            row->odd_places[side] = place_of_statement(arena, module, proof->odd_value[side]);
        if (proof->premises.assumed & PREMISE_REAL_NUMBERS)
            row->rounding_places[side] =
                place_of_statement(arena, module, proof->precision.statement[side]);
    }
}

ResultRow *prove_parts(Arena *arena, const Difference *d)
{
    Proving work = {d, ARENA_NEW(arena, ResultRow, d->parts.count),
                    ARENA_NEW(d->arena, bool, d->parts.count), is_fused_alike(d),
                    has_same_variables(d)};
    if (d->is_equivalent && work.is_fused_alike)
        return work.rows;
    const bool *is_called = find_called(d, SIDE_A);
    for (uint32_t i = 0; i < d->parts.count; i++)
        work.is_asked[i] =
            d->parts.items[i].pair && is_entry_point(d, &d->parts.items[i], is_called);
    for (int side = 0; side < SIDES && d->lone_side == NO_SIDE; side++)
        build_graphs_of_callees(&work, side);
    parallel_by_weight(d->parts.count, d->request->threads, prove_part, weigh_proof, &work);
    for (uint32_t i = 0; i < d->parts.count; i++)
        if (work.is_asked[i])
            describe_row(arena, d, &d->parts.items[i], &work.rows[i]);
    return work.rows;
}

void record_results(Arena *arena, const Difference *d, ResultRow *by_part,
                    const ProblemRows *problems, ResultRows *rows)
{
    Names troubled = {0};
    FOR_EACH (const ProblemRow, row, &problems->rows)
        if (row->problem.function && row->is_absent_opposite)
            names_include(d->arena, &troubled, row->problem.function);
    for (uint32_t i = 0; i < d->parts.count; i++) {
        ResultRow *row = &by_part[i];
        if (row->symbol && troubled.entries.count && has_problem(d, &d->parts.items[i], &troubled))
            *row = (ResultRow){row->symbol, row->function, .proof.obstacle = OBSTACLE_PROBLEM};
        if (row->symbol)
            ARRAY_PUSH(arena, rows, *row);
    }
}

void keep_result_row(Arena *arena, ResultRow *row)
{
    KEEP_STRINGS(arena, &row->symbol, &row->function);
    for (int i = 0; i < MOST_LONE_INPUTS; i++)
        KEEP_STRINGS(arena, &row->fixed_names[i]);
    for (int side = 0; side < SIDES; side++)
        KEEP_STRINGS(arena, &row->odd_places[side], &row->rounding_places[side]);
}

uint64_t kernel_key(const ResultRow *row)
{
    return hash_mix(hash_string(row->symbol), hash_string(row->file ? row->file : ""));
}

uint64_t claim_key(const ResultRow *row)
{
    const Premises *premises = &row->proof.premises;
    uint64_t key = premises->assumed + 1;
    for (uint32_t i = 0; i < premises->fixed_count; i++)
        key = hash_mix(hash_mix(key, hash_string(row->fixed_names[i])),
                       (uint64_t)premises->fixed[i].number);
    return row->proof.holds ? key : 0;
}

static int strength_of(const Proof *proof)
{
    const Premises *premises = &proof->premises;
    int conditions = __builtin_popcount(premises->assumed) + (int)premises->fixed_count +
                     (premises->assumed & PREMISE_ONE_VALUE ? 8 : 0);
    return proof->holds ? 32 * (int)(1 + results_of(proof)) - conditions : 0;
}

Map weakest_rows(Arena *arena, const ResultRows *rows)
{
    Map weakest = {0};
    for (uint32_t i = 0; i < rows->count; i++) {
        const ResultRow *row = &rows->items[i];
        uint32_t *known = map_at(arena, &weakest, kernel_key(row), i);
        *known = strength_of(&row->proof) < strength_of(&rows->items[*known].proof) ? i : *known;
    }
    return weakest;
}

Results weakest_results(const ResultRows *rows)
{
    Results weakest = RESULTS_SAME;
    FOR_EACH (const ResultRow, row, rows)
        weakest = MIN(weakest, results_of(&row->proof));
    return weakest;
}

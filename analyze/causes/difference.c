/* Pairs the functions, maps each pair that differs, and has the rules claim their statements. */
#include "analyze/causes/difference.h"

#include "analyze/canon/verdict.h"
#include "analyze/causes/claims.h"
#include "analyze/causes/padding.h"
#include "analyze/causes/totals.h"
#include "analyze/facts/footprint.h"
#include "analyze/facts/titles.h"
#include "support/parallel.h"
#include "support/text.h"

const char *newest_name(const Difference *d, const Part *part)
{
    int side = only_side(part) == SIDE_A ? SIDE_A : SIDE_B;
    return name_text(&d->sides[side]->module, function_of(d, part, side)->name);
}

const char *part_name(Arena *arena, const Difference *d, const Part *part)
{
    int side = only_side(part) == SIDE_A ? SIDE_A : SIDE_B;
    return part->pair ? function_title(arena, &d->sides[side]->module, function_of(d, part, side))
                      : "the module scope";
}

bool keeps_machine_code(const Difference *d, const Part *part)
{
    Footprint footprints[SIDES];
    for (int side = 0; side < SIDES; side++) {
        if (!is_paired(part) || !d->sides[side]->machine.functions ||
            !function_of(d, part, side)->is_kernel)
            return false;
        footprints[side] =
            footprint_of(d->sides[side], part->pair->function[side], d->request->block);
    }
    return equals(d->sides[SIDE_A]->machine.arch, d->sides[SIDE_B]->machine.arch) &&
           have_same_machine_code(&footprints[SIDE_A], &footprints[SIDE_B]);
}

static bool differ(const char *a, const char *b)
{
    return a && b && !equals(a, b);
}

static bool toolchains_differ(const Build *a, const Build *b)
{
    return differ(a->toolkit, b->toolkit) || differ(a->ptx_version, b->ptx_version) ||
           differ(a->target, b->target) || a->address_size != b->address_size ||
           producers_differ(a->producer, b->producer);
}

bool is_unoptimised(const Analysis *analysis)
{
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        if (cause_at(cause)->is_build_of && cause_at(cause)->is_build_of(analysis))
            return true;
    return false;
}

/* What --function matches, with all that those functions call. Under --pair, a callee that both
 * have would be compared with itself, so only the routines come along. */
static bool *select_functions(Arena *arena, const Analysis *analysis, const Request *request)
{
    uint32_t count = analysis->module.functions.count;
    bool *is_chosen = ARENA_NEW(arena, bool, count), *is_needed = ARENA_NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++)
        is_chosen[i] = is_needed[i] =
            is_selected(&analysis->module, &analysis->module.functions.items[i], request);
    if (request->function)
        spread_reach(analysis, is_needed);
    for (uint32_t i = 0; i < count; i++) {
        is_chosen[i] |=
            is_needed[i] && (!request->pair[SIDE_A] || analysis->functions[i].serves != NO_ROUTINE);
        is_chosen[i] &= !analysis->functions[i].is_elsewhere;
    }
    return is_chosen;
}

static void add_part(Difference *d, const FunctionPair *pair)
{
    for (int side = 0; pair && side < SIDES; side++)
        if (pair->function[side] != NONE)
            d->part_of[side][pair->function[side]] = d->parts.count;
    ARRAY_PUSH(d->arena, &d->parts, (Part){.pair = pair, .main_cause = UNEXPLAINED});
}

/* A declaration goes with its definition, or without one to the module scope. */
static void add_parts(Difference *d, const FunctionPairs *pairs)
{
    const bool *is_chosen[SIDES];
    for (int side = 0; side < SIDES; side++) {
        is_chosen[side] = select_functions(d->arena, d->sides[side], d->request);
        d->part_of[side] = new_indices(d->arena, d->sides[side]->module.functions.count);
    }
    add_part(d, NULL);
    FOR_EACH (const FunctionPair, pair, pairs)
        if ((pair->function[SIDE_A] != NONE && is_chosen[SIDE_A][pair->function[SIDE_A]]) ||
            (pair->function[SIDE_B] != NONE && is_chosen[SIDE_B][pair->function[SIDE_B]]))
            add_part(d, pair);
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &d->sides[side]->module;
        for (uint32_t i = 0; i < module->functions.count; i++) {
            uint32_t definition = module->functions.items[i].definition;
            d->part_of[side][i] = module->functions.items[definition].has_body
                                      ? d->part_of[side][definition]
                                  : d->counts_scope ? 0
                                                    : NONE;
        }
    }
}

static const Analysis *nothing_like(Arena *arena, const Analysis *other)
{
    Analysis *empty = ARENA_NEW(arena, Analysis, 1);
    if (other)
        empty->build = other->build;
    empty->module.text = "";
    return empty;
}

static Difference *open_difference(Arena *arena, const Analysis *const sides[SIDES],
                                   const Request *request)
{
    Difference *d = ARENA_NEW(arena, Difference, 1);
    *d = (Difference){.arena = arena,
                      .request = request,
                      .counts_scope = !request->function &&
                                      !(sides[SIDE_A] && sides[SIDE_A]->is_scope_elsewhere),
                      .lone_side = side_with(!sides[SIDE_A] - !sides[SIDE_B]),
                      .unoptimised_side = NO_SIDE,
                      .restyled_side = NO_SIDE};
    for (int side = 0; side < SIDES; side++) {
        d->sides[side] = sides[side] ? sides[side] : nothing_like(arena, sides[side ^ 1]);
        size_t count = d->sides[side]->module.statements.count;
        d->causes[side] = memset(arena_alloc(arena, count), UNCLAIMED, count);
    }
    FunctionPairs pairs = request->named[SIDE_A]
                              ? match_named_functions(arena, d->sides, request->named)
                              : match_functions(arena, d->sides);
    d->basis = open_map_basis(arena, d->sides, &pairs);
    add_parts(d, &pairs);
    return d;
}

static void mark_named(const Difference *d, int side, Range statements, bool *is_named,
                       Indices *pending)
{
    const Module *module = &d->sides[side]->module;
    FOR_EACH_INDEX (i, statements) {
        FOR_EACH_OPERAND (operand, module, statement_at(module, i)) {
            uint32_t named = operand->kind == OPERAND_VARIABLE
                                 ? module->variables.items[operand->id].statement
                             : operand->kind == OPERAND_FUNCTION
                                 ? module->functions.items[operand->id].statements.first
                                 : NONE;
            if (named != NONE && !is_named[named]) {
                is_named[named] = true;
                ARRAY_PUSH(d->arena, pending, named);
            }
        }
    }
}

/* With only some functions selected, the module scope is the header and what they name. */
static void narrow_scope(Difference *d)
{
    bool *is_named[SIDES];
    for (int side = 0; side < SIDES; side++) {
        Indices pending = {0};
        is_named[side] = ARENA_NEW(d->arena, bool, d->sides[side]->module.statements.count);
        FOR_EACH (const Part, part, &d->parts)
            if (part->pair && part->pair->function[side] != NONE)
                mark_named(d, side, function_of(d, part, side)->statements, is_named[side],
                           &pending);
        while (pending.count)
            mark_named(d, side, (Range){pending.items[--pending.count], 1}, is_named[side],
                       &pending);
    }
    uint32_t kept = 0;
    FOR_EACH (const ScopeRow, row, &d->scope) {
        bool is_needed = false;
        for (int side = 0; side < SIDES; side++)
            is_needed |= row->items[side] && (row->items[side]->kind == ITEM_HEADER ||
                                              is_named[side][row->statements[side]]);
        if (is_needed && d->parts.count > 1)
            d->scope.items[kept++] = *row;
    }
    d->scope.count = kept;
}

static bool have_same_text(const Difference *d, const Part *part)
{
    const char *starts[SIDES];
    uint32_t lengths[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &d->sides[side]->module;
        Range body = function_of(d, part, side)->statements;
        starts[side] = module->text + statement_at(module, body.first)->start;
        lengths[side] = statement_at(module, range_end(body) - 1)->start -
                        statement_at(module, body.first)->start;
    }
    return lengths[SIDE_A] == lengths[SIDE_B] &&
           memcmp(starts[SIDE_A], starts[SIDE_B], lengths[SIDE_A]) == 0;
}

static bool differs_beyond_noise(const Difference *d, const Part *part)
{
    if (!is_paired(part))
        return true;
    if (facts_of(d, part, SIDE_A)->size.instructions !=
        facts_of(d, part, SIDE_B)->size.instructions)
        return true;
    bool has_aliases = d->sides[SIDE_A]->module.has_aliases || d->sides[SIDE_B]->module.has_aliases;
    return !d->is_equivalent && (has_aliases || !have_same_text(d, part)) &&
           !are_functions_equivalent(&d->basis.outlines[SIDE_A], part->pair->function[SIDE_A],
                                     &d->basis.outlines[SIDE_B], part->pair->function[SIDE_B],
                                     BY_ITSELF);
}

static void examine_part(void *context, uint32_t index)
{
    Difference *d = context;
    Part *part = &d->parts.items[index];
    if (!part->pair)
        return;
    part->is_changed = differs_beyond_noise(d, part);
    if (!part->is_changed || !is_paired(part)) {
        part->map = map_without_search(&part->arena, &d->basis, part->pair);
        return;
    }
    Arena scratch = {0};
    Code code[SIDES];
    part->map = map_changes(&part->arena, &scratch, &d->basis, part->pair, code);
    Claims claims = {.d = d, .part = part, .code = code, .scratch = &scratch};
    claim_in_function(&claims);
    release_graphs(d->sides, part->pair);
    arena_free(&scratch);
}

static int64_t weigh_part(const void *context, uint32_t index)
{
    const Difference *d = context;
    const Part *part = &d->parts.items[index];
    return part->pair ? pair_bytes(d->sides, part->pair) : 0;
}

/* With only some functions selected, each must have a partner, and all that they need be alike. */
static bool is_equivalent(const Difference *d)
{
    const Outline *outlines = d->basis.outlines;
    if (d->counts_scope)
        return d->lone_side == NO_SIDE &&
               are_outlines_equivalent(&outlines[SIDE_A], &outlines[SIDE_B]);
    FOR_EACH (const Part, part, &d->parts) {
        int side = only_side(part) == SIDE_B ? SIDE_B : SIDE_A;
        if (!part->pair ||
            (d->request->pair[side] &&
             !is_selected(&d->sides[side]->module, function_of(d, part, side), d->request)))
            continue;
        if (!is_paired(part) || (is_renamed(d, part) && !d->request->pair[side]) ||
            !are_functions_equivalent(&outlines[SIDE_A], part->pair->function[SIDE_A],
                                      &outlines[SIDE_B], part->pair->function[SIDE_B],
                                      WITH_ALL_IT_NEEDS))
            return false;
    }
    return true;
}

bool is_renamed(const Difference *d, const Part *part)
{
    return is_paired(part) && part->pair->is_renamed && !d->request->pair[SIDE_A] &&
           !equals(d->basis.outlines[SIDE_A].function_names[part->pair->function[SIDE_A]],
                   d->basis.outlines[SIDE_B].function_names[part->pair->function[SIDE_B]]);
}

Difference *find_difference(Arena *arena, const Analysis *const sides[SIDES],
                            const Request *request)
{
    Difference *d = open_difference(arena, sides, request);
    d->is_equivalent = is_equivalent(d);
    /* A fragment does not tell its target. */
    d->toolchain_differs = !d->sides[SIDE_A]->module.is_fragment &&
                           !d->sides[SIDE_B]->module.is_fragment &&
                           toolchains_differ(&d->sides[SIDE_A]->build, &d->sides[SIDE_B]->build);
    d->scope = map_module_scope(arena, &d->basis);
    if (!d->counts_scope)
        narrow_scope(d);
    if (d->lone_side == NO_SIDE) {
        d->unoptimised_side =
            side_with(is_unoptimised(sides[SIDE_B]) - is_unoptimised(sides[SIDE_A]));
        d->restyled_side = side_with_more_padding(d->sides);
    }
    parallel_by_weight(d->parts.count, request->threads, examine_part, weigh_part, d);
    claim_in_module(d);
    add_up_parts(d);
    return d;
}

Difference *survey_lone_module(Arena *arena, const Analysis *analysis, const Request *request)
{
    Difference *d = open_difference(arena, (const Analysis *const[]){NULL, analysis}, request);
    memset(d->causes[SIDE_B], UNEXPLAINED, analysis->module.statements.count);
    parallel_for(d->parts.count, request->threads, examine_part, d);
    return d;
}

void difference_free(Difference *d)
{
    FOR_EACH (Part, part, &d->parts)
        arena_free(&part->arena);
}

bool is_launched_otherwise(const Difference *d, const Part *part)
{
    if (!is_paired(part) || d->request->block.most_threads)
        return false;
    const Function *a = function_of(d, part, SIDE_A), *b = function_of(d, part, SIDE_B);
    return a->launched_block[0] && b->launched_block[0] &&
           memcmp(a->launched_block, b->launched_block, sizeof a->launched_block) != 0;
}

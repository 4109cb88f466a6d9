/* What a function declares: its name, attributes and linkage, its memory, and the aliases it calls.
 */
#include "analyze/changes/edit.h"
#include "analyze/facts/debris.h"
#include "analyze/facts/footprint.h"
#include "analyze/facts/symbols.h"
#include "analyze/match/matcher.h"
#include "support/text.h"

/* "256" or "16 x 16", and "" for one without operands; NULL if the function lacks it. */
static const char *operands_of(Edit *e, int side, const char *name)
{
    const Module *module = module_on(e, side);
    FOR_EACH_INDEX (i, function_of(e->d, e->part, side)->attributes) {
        Range operands = module->attributes.items[i].operands;
        if (!equals(name_text(module, module->attributes.items[i].name), name))
            continue;
        while (operands.count > 1 && module->operands.items[range_end(operands) - 1].value == 1)
            operands.count--;
        Text text = {.arena = e->arena};
        FOR_EACH_INDEX (operand, operands) {
            text_separate(&text, " x ");
            text_add_integer(&text, module->operands.items[operand].value);
        }
        return text_string(&text);
    }
    return NULL;
}

void compare_attributes(Edit *e)
{
    Change change = {CHANGE_OF_ATTRIBUTE, .uses = 1};
    const char *linkage[SIDES];
    if (!e->part->is_changed)
        return;
    for (int side = SIDES; side-- > 0;) {
        const Module *module = module_on(e, side);
        FOR_EACH_INDEX (i, function_of(e->d, e->part, side)->attributes) {
            const char *name = name_text(module, module->attributes.items[i].name);
            const char *a = operands_of(e, SIDE_A, name), *b = operands_of(e, SIDE_B, name);
            if (side == SIDE_A ? !b : !a || !b || !equals(a, b))
                *add_clause(e, &change, SAYS_ATTRIBUTE) =
                    (Clause){SAYS_ATTRIBUTE, .name = name, .names = {a, b}};
        }
        linkage[side] = module->forms.items[function_of(e->d, e->part, side)->form].text;
    }
    CauseId cause = e->d->causes[SIDE_B][function_of(e->d, e->part, SIDE_B)->statements.first];
    if (!equals(linkage[SIDE_A], linkage[SIDE_B]) && !is_from_build(e->d, cause))
        *add_clause(e, &change, SAYS_LINKAGE) =
            (Clause){SAYS_LINKAGE, .names = {linkage[SIDE_A], linkage[SIDE_B]}};
    point_to_heads(e, &change);
    if (change.clauses.count)
        ARRAY_PUSH(e->arena, &e->changes, change);
}

static const Variable *variable_in(const Edit *e, int side, uint32_t index, Space space)
{
    const Variable *variable = &module_on(e, side)->variables.items[index];
    Owner owner = e->d->sides[side]->owners[variable->statement];
    /* A frame that only a routine or a printf needs comes and goes with that. */
    return variable_form(module_on(e, side), variable)->space == space && owner != OWNER_ROUTINE &&
                   owner != OWNER_PRINTF
               ? variable
               : NULL;
}

static void compare_sizes(Edit *e, Change *change, Space space)
{
    Clause clause = {SAYS_ALLOCATION, .articles[SIDE_B].space = space};
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, index, &facts_of(e->d, e->part, side)->variables) {
            const Variable *variable = variable_in(e, side, *index, space);
            if (!variable || (space == SPACE_LOCAL &&
                              is_frameless(e->d->sides[side], e->part->pair->function[side])))
                continue;
            clause.numbers[side] +=
                (int64_t)MIN(variable_size(module_on(e, side), variable), UINT32_MAX);
            clause.alignments[side] |=
                (variable_form(module_on(e, side), variable)->modifiers & MOD_EXTERN) != 0;
            point_to(e, change, side, variable->statement);
        }
    }
    if (clause.numbers[SIDE_A] != clause.numbers[SIDE_B] ||
        clause.alignments[SIDE_A] != clause.alignments[SIDE_B])
        *add_clause(e, change, SAYS_ALLOCATION) = clause;
}

static void compare_alignments(Edit *e, Change *change)
{
    Map old = {0};
    for (int side = 0; side < SIDES; side++) {
        const Module *module = module_on(e, side);
        FOR_EACH (const uint32_t, index, &facts_of(e->d, e->part, side)->variables) {
            const Variable *variable = variable_in(e, side, *index, SPACE_SHARED);
            const char *name =
                variable ? variable_name(e->arena, name_text(module, variable->name)) : NULL;
            uint32_t is =
                variable ? (uint32_t)declared_alignment(variable_form(module, variable)) : 0;
            uint32_t was = variable ? *map_at(e->arena, &old, hash_string(name), is) : 0;
            if (side == SIDE_B && was != is && was && is)
                *add_clause(e, change, SAYS_ALIGNMENT) =
                    (Clause){SAYS_ALIGNMENT, .name = name, .alignments = {was, is}};
        }
    }
}

/* A call that was inlined brings its callee's arrays along, and so does an optimiser. The frame
 * also holds the buffers of routines and of printf. */
void compare_allocations(Edit *e)
{
    Change shared = {CHANGE_OF_SHARED_MEMORY, .uses = 1},
           local = {CHANGE_OF_GLOBAL_MEMORY, .uses = 1};
    if ((!e->part->is_changed && !e->d->parts.items[0].is_changed) ||
        e->d->unoptimised_side != NO_SIDE || has_cause(e, CAUSE_INLINING))
        return;
    compare_sizes(e, &shared, SPACE_SHARED);
    compare_alignments(e, &shared);
    if (!compilers_differ(e->d) && !has_cause(e, CAUSE_PRINTF) && !has_cause(e, CAUSE_PRECISE_MATH))
        compare_sizes(e, &local, SPACE_LOCAL);
    if (shared.clauses.count)
        ARRAY_PUSH(e->arena, &e->changes, shared);
    if (local.clauses.count)
        ARRAY_PUSH(e->arena, &e->changes, local);
}

static const char *function_name(Edit *e, int side, uint32_t function)
{
    return short_name(e->arena, name_text(module_on(e, side),
                                          module_on(e, side)->functions.items[function].name));
}

void compare_aliases(Edit *e)
{
    Map old = {0};
    for (int side = 0; side < SIDES && e->part->is_changed; side++) {
        const Module *module = module_on(e, side);
        const uint64_t *keys = e->d->basis.names[side].functions;
        FOR_EACH_INDEX (i, function_of(e->d, e->part, side)->statements) {
            const Operand *callee = call_target(module, statement_at(module, i));
            uint32_t is = callee && callee->kind == OPERAND_FUNCTION
                              ? module->functions.items[callee->id].aliasee
                              : NONE;
            uint32_t *was =
                is == NONE ? NULL
                           : map_at(e->arena, &old, keys[callee->id], side == SIDE_A ? is : NONE);
            if (side == SIDE_A || !was || *was == NONE ||
                e->d->basis.names[SIDE_A].functions[*was] == keys[is])
                continue;
            Change *change = add_change(e, CHANGE_OF_CALL);
            *add_clause(e, change, SAYS_ALIAS) =
                (Clause){SAYS_ALIAS, .name = function_name(e, side, callee->id),
                         .names = {function_name(e, SIDE_A, *was), function_name(e, SIDE_B, is)}};
            point_to(e, change, side, i);
            *was = NONE;
        }
    }
}

static const char *base_name_on(Edit *e, int side)
{
    return base_name(
        e->arena,
        demangle(e->arena, name_text(module_on(e, side), function_of(e->d, e->part, side)->name)));
}

static bool is_inlined_on_other_side(Edit *e, int side)
{
    const Function *function = function_of(e->d, e->part, side);
    const Module *module = module_on(e, side);
    return !(module->forms.items[function->form].modifiers & MOD_EXPORTED) &&
           source_has_function(e->arena, e->d->sides[side ^ 1],
                               demangle(e->arena, name_text(module, function->name)));
}

/* A function that is only there because it was not inlined or not removed is no new code. */
static void tell_lone_function(Edit *e, int side)
{
    const Function *function = function_of(e->d, e->part, side);
    const FunctionFacts *facts = facts_of(e->d, e->part, side);
    CauseId cause = e->d->causes[side][function->statements.first];
    if (facts->serves != NO_ROUTINE || facts->is_duplicate || cause == CAUSE_INLINING ||
        is_idle_kernel(e->d->sides[side], e->part->pair->function[side]) ||
        (!function->is_kernel && (is_from_build(e->d, cause) || is_inlined_on_other_side(e, side))))
        return;
    Change *change = add_change(e, CHANGE_OF_FUNCTION);
    *add_clause(e, change, SAYS_LONE_FUNCTION) =
        (Clause){SAYS_LONE_FUNCTION, .side = side, .count = facts->size.instructions,
                 .name = function->is_kernel ? "kernel" : "function"};
    point_to_heads(e, change);
    change->bytes = sign_of(side) * e->part->sizes[side].bytes;
}

void compare_function_names(Edit *e)
{
    if (only_side(e->part) != NO_SIDE) {
        tell_lone_function(e, only_side(e->part));
    } else if (is_renamed(e->d, e->part) &&
               !equals(base_name_on(e, SIDE_A), base_name_on(e, SIDE_B))) {
        Change *change = add_change(e, CHANGE_OF_FUNCTION);
        *add_clause(e, change, SAYS_RENAMING) =
            (Clause){SAYS_RENAMING, .side = e->part->is_changed ? SIDE_B : NO_SIDE,
                     .names = {base_name_on(e, SIDE_A)}};
        point_to_heads(e, change);
    }
}

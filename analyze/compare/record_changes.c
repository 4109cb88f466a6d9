/* Turns the changes of each function into rows, and finds the kernels that they touch. */
#include "analyze/changes/generated.h"
#include "analyze/compare/findings.h"
#include "analyze/facts/debris.h"
#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/text.h"

static const bool *find_changed_variables(const Difference *d, const PartChanges *found)
{
    bool *is_named = ARENA_NEW(d->arena, bool, d->sides[SIDE_B]->module.statements.count);
    FOR_EACH (const Change, change, &found->changes)
        FOR_EACH (const uint32_t, statement, &change->statements[SIDE_B])
            is_named[*statement] = true;
    return is_named;
}

static bool names_any(const Module *module, const Function *function, const bool *is_declaration)
{
    FOR_EACH_STATEMENT (statement, module, function)
        FOR_EACH_OPERAND (operand, module, statement)
            if (operand->kind == OPERAND_VARIABLE &&
                is_declaration[module->variables.items[operand->id].statement])
                return true;
    return false;
}

/* A kernel changes with what it calls, and with the tables that it reads. */
static const bool *find_touched_functions(const Difference *d, const PartChanges *found)
{
    const Analysis *b = d->sides[SIDE_B];
    const bool *is_changed_variable =
        found->changes.count ? find_changed_variables(d, found) : NULL;
    bool *is_touched = ARENA_NEW(d->arena, bool, b->module.functions.count);
    ListEntries calls = {0};
    Indices pending = {0};
    FOR_EACH (const Part, part, &d->parts) {
        uint32_t function = part->pair ? part->pair->function[SIDE_B] : NONE;
        if (function == NONE)
            continue;
        FOR_EACH (const uint32_t, callee, &b->functions[function].refers_to)
            ARRAY_PUSH(d->arena, &calls, (ListEntry){*callee, function});
        is_touched[function] =
            part->is_changed || found[part - d->parts.items].changes.count ||
            is_launched_otherwise(d, part) ||
            (is_changed_variable &&
             names_any(&b->module, function_of(d, part, SIDE_B), is_changed_variable));
        if (is_touched[function])
            ARRAY_PUSH(d->arena, &pending, function);
    }
    Lists callers = group_entries(d->arena, &calls, b->module.functions.count);
    while (pending.count) {
        IndexList own = list_at(&callers, pending.items[--pending.count]);
        FOR_EACH (const uint32_t, caller, &own) {
            if (!is_touched[*caller])
                ARRAY_PUSH(d->arena, &pending, *caller);
            is_touched[*caller] = true;
        }
    }
    return is_touched;
}

static void record_kernel_states(Arena *arena, Difference *d, const PartChanges *found,
                                 Changes *changes)
{
    const bool *is_touched = find_touched_functions(d, found);
    FOR_EACH (Part, part, &d->parts) {
        uint32_t function = part->pair ? part->pair->function[SIDE_B] : NONE;
        part->is_touched = !is_paired(part) || is_touched[function];
        if (function != NONE && function_of(d, part, SIDE_B)->is_kernel &&
            !is_idle_kernel(d->sides[SIDE_B], function))
            ARRAY_PUSH(arena, &changes->kernel_states,
                       (KernelState){hash_string(newest_name(d, part)), part->is_touched});
    }
}

static const CostlyCounts *work_of(Arena *arena, const Difference *d, const Part *part)
{
    if (!d->sides[SIDE_B]->source.is_known)
        return NULL;
    CostlyCounts *work = ARENA_NEW(arena, CostlyCounts, SIDES);
    for (int side = 0; side < SIDES; side++)
        if (part->pair->function[side] != NONE)
            work[side] = count_work(d->sides[side], part->pair->function[side], d->request->block);
    return work;
}

static bool has_figures(const Difference *d, const Part *part)
{
    for (int side = 0; side < SIDES && part->pair; side++)
        if (part->pair->function[side] != NONE &&
            !(function_of(d, part, side)->is_kernel && d->sides[side]->machine.functions))
            return false;
    return part->pair;
}

static void record_rows(Arena *arena, const Difference *d, const Part *part,
                        const PartChanges *found, Changes *changes)
{
    ChangeRow row = {.instances = 1, .is_lone = only_side(part) != NO_SIDE};
    row.function = row.pattern = row.family = row.symbol = "(outside functions)";
    if (part->pair) {
        const char *name = demangle(d->arena, newest_name(d, part));
        row.symbol = arena_string(arena, newest_name(d, part));
        row.function = row.pattern = arena_string(arena, instance_name(d->arena, name));
        row.keeps_machine_code = keeps_machine_code(d, part);
        row.family = arena_string(arena, base_name(d->arena, name));
    }
    row.producer = d->sides[d->lone_side == SIDE_A ? SIDE_A : SIDE_B]->build.producer;
    row.is_one_of_many = is_reworked(found);
    row.work = part->pair ? work_of(arena, d, part) : NULL;
    FOR_EACH (const Change, change, &found->changes) {
        row.change = *change;
        row.is_in_table = has_figures(d, part) &&
                          (row.is_lone || (change->clauses.count == 1 &&
                                           change->clauses.items->predicate == SAYS_ALLOCATION &&
                                           !row.keeps_machine_code));
        memset(row.change.statements, 0, sizeof row.change.statements);
        ARRAY_PUSH(arena, &changes->rows, row);
        add_places(arena, d, part, change, ARRAY_LAST(&changes->rows));
    }
}

/* Counted from the change map alone, so that the fates can be held against it. */
static int64_t count_changed_instructions(const Difference *d, const Part *part)
{
    int64_t count = 0;
    for (int side = 0; side < SIDES && is_paired(part) && part->is_changed; side++)
        FOR_EACH_INDEX (i, part->map.sides[side].statements)
            count += is_changed(match_at(&part->map, side, i)) &&
                     is_instruction(statement_at(&d->sides[side]->module, i));
    return count;
}

void record_changes(Arena *arena, Difference *d, const PartChanges *found, Comparison *comparison)
{
    Changes *changes = &comparison->changes;
    record_kernel_states(arena, d, found, changes);
    for (uint32_t i = 0; i < d->parts.count; i++) {
        PartChanges told = fold_generated_code(arena, d, &d->parts.items[i], &found[i]);
        if (told.changes.count)
            record_rows(arena, d, &d->parts.items[i], &told, changes);
        changes->changed_instructions += count_changed_instructions(d, &d->parts.items[i]);
        for (Fate fate = 0; fate < FATE_COUNT; fate++)
            changes->fates[fate] += told.fates[fate];
    }
}

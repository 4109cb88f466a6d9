/* Turns the changes of each function into rows, with their lines in the PTX and the source. */
#include "analyze/compare/findings.h"
#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_LINES = 8, MOST_SOURCES = 4, MOST_READ = 256 };

static void add_source(Arena *arena, const Module *module, const Location *location, int side,
                       ChangeRow *row)
{
    FOR_EACH (const SourcePlace, source, &row->sources)
        if (source->line == location->line && source->path && source_path(module, location->file) &&
            equals(source->path, source_path(module, location->file)))
            return;
    const char *path = source_path(module, location->file);
    ARRAY_PUSH(arena, &row->sources,
               (SourcePlace){.label = source_line(arena, module, location),
                             .path = path ? arena_string(arena, path) : NULL,
                             .line = location->line,
                             .side = side});
}

/* A head has no line of its own, so it takes that of the function's first instruction. */
static const Location *location_of(const Module *module, uint32_t index)
{
    const Statement *statement = statement_at(module, index);
    if (statement->kind == STATEMENT_FUNCTION) {
        FOR_EACH_STATEMENT (inside, module, &module->functions.items[statement->id])
            if (is_instruction(inside))
                return own_location(module, inside);
        return NULL;
    }
    return statement->kind == STATEMENT_DECLARATION ? NULL : own_location(module, statement);
}

static void add_line(Arena *arena, Indices *lines, uint32_t line)
{
    FOR_EACH (const uint32_t, known, lines)
        if (*known == line)
            return;
    if (lines->count < MOST_LINES)
        ARRAY_PUSH(arena, lines, line);
}

static int ascending(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

/* Source lines are B's. A's serve only for what B has no trace of. */
static void add_places(Arena *arena, const Difference *d, const Change *change, ChangeRow *row)
{
    for (int turn = 0; turn < SIDES; turn++) {
        int side = (change->is_removal ? SIDE_A : SIDE_B) ^ turn;
        const Module *module = &d->sides[side]->module;
        bool wants_sources = !row->sources.count;
        for (uint32_t i = 0; i < MIN(change->statements[side].count, MOST_READ); i++) {
            uint32_t index = change->statements[side].items[i];
            const Location *location = location_of(module, index);
            add_line(arena, &row->lines[side], statement_at(module, index)->line);
            if (location && wants_sources && row->sources.count < MOST_SOURCES)
                add_source(arena, module, location, side, row);
        }
        ARRAY_SORT(&row->lines[side], ascending);
    }
}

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

static void record_kernel_states(Arena *arena, const Difference *d, const PartChanges *found,
                                 Changes *changes)
{
    const bool *is_touched = find_touched_functions(d, found);
    FOR_EACH (const Part, part, &d->parts) {
        uint32_t function = part->pair ? part->pair->function[SIDE_B] : NONE;
        if (function != NONE && function_of(d, part, SIDE_B)->is_kernel)
            ARRAY_PUSH(arena, &changes->kernel_states,
                       (KernelState){hash_string(newest_name(d, part)),
                                     !is_paired(part) || is_touched[function]});
    }
}

static void record_rows(Arena *arena, const Difference *d, const Part *part,
                        const PartChanges *found, Changes *changes)
{
    ChangeRow row = {.instances = 1, .is_lone = only_side(part) != NO_SIDE};
    row.function = row.family = row.symbol = "(outside functions)";
    if (part->pair) {
        const char *name = demangle(d->arena, newest_name(d, part));
        row.symbol = arena_string(arena, newest_name(d, part));
        row.function = arena_string(arena, instance_name(d->arena, name));
        row.family = arena_string(arena, base_name(d->arena, name));
    }
    FOR_EACH (const Change, change, &found->changes) {
        row.change = *change;
        memset(row.change.statements, 0, sizeof row.change.statements);
        keep_clauses(arena, &row.change);
        ARRAY_PUSH(arena, &changes->rows, row);
        add_places(arena, d, change, ARRAY_LAST(&changes->rows));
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

void record_changes(Arena *arena, const Difference *d, Comparison *comparison)
{
    Changes *changes = &comparison->changes;
    PartChanges *found = find_changes(d);
    record_kernel_states(arena, d, found, changes);
    for (uint32_t i = 0; i < d->parts.count; i++) {
        if (found[i].changes.count)
            record_rows(arena, d, &d->parts.items[i], &found[i], changes);
        changes->changed_instructions += count_changed_instructions(d, &d->parts.items[i]);
        for (Fate fate = 0; fate < FATE_COUNT; fate++)
            changes->fates[fate] += found[i].fates[fate];
    }
    changes_free(d, found);
}

/* A row for each function that differs in more than noise, and rows in parentheses for the rest. */
#include "analyze/compare/findings.h"
#include "analyze/facts/symbols.h"
#include "support/text.h"

/* Reading source lines takes another pass over a function, so only the largest changes get it. */
enum { MOST_FUNCTIONS_WITH_LINES = 32 };

FunctionChange function_change(Arena *arena, const char *name, DiffStatus change)
{
    FunctionChange row = {
        .name = arena_string(arena, demangle(arena, name)), .instances = 1, .change = change};
    if (strchr(row.name, '<'))
        row.family = base_name(arena, row.name);
    return row;
}

static void count_mix(Arena *arena, const Difference *d, const Part *part, int side, Counts *mix)
{
    const Analysis *analysis = d->sides[side];
    const Module *module = &analysis->module;
    int64_t by_opcode[OP_UNKNOWN + 1] = {0};
    FOR_EACH_INDEX (i, part->map.sides[side].statements) {
        uint32_t site = analysis->sites.of_statement[i];
        if (!is_instruction(statement_at(module, i)) ||
            !is_changed(match_at(&part->map, side, i)) ||
            (d->causes[side][i] != UNEXPLAINED && !cause_is(d->causes[side][i], IS_CATCH_ALL)))
            continue;
        /* A routine counts as one call, not as the hundred instructions that it is. */
        if (site == NONE)
            by_opcode[form_of(module, statement_at(module, i))->opcode] += sign_of(side);
        else if (analysis->sites.items[site].anchor == i)
            counts_add(
                arena, mix,
                arena_format(arena, "%s()", routine_name(analysis->sites.items[site].routine)),
                sign_of(side));
    }
    for (Opcode opcode = 0; opcode <= OP_UNKNOWN; opcode++)
        if (by_opcode[opcode])
            counts_add(arena, mix, opcode_spelling(opcode), by_opcode[opcode]);
}

static void add_sizes(FunctionChange *row, const Part *part)
{
    size_add(&row->size, size_minus(part->sizes[SIDE_B], part->sizes[SIDE_A]));
    row->unexplained += part->by_cause[UNEXPLAINED].bytes;
    for (int side = 0; side < SIDES; side++)
        row->bytes[side] += part->sizes[side].bytes;
}

static FunctionChange describe(Arena *arena, const Difference *d, const Part *part)
{
    static const DiffStatus BY_ONLY_SIDE[] = {
        [SIDE_A] = REMOVED, [SIDE_B] = ADDED, [NO_SIDE] = CHANGED};
    FunctionChange row =
        function_change(arena, part->pair ? newest_name(d, part) : "(outside functions)",
                        BY_ONLY_SIDE[part->pair ? only_side(part) : d->lone_side]);
    if (part->pair && is_renamed(d, part)) {
        const char *old_name = demangle(
            arena, name_text(&d->sides[SIDE_A]->module, function_of(d, part, SIDE_A)->name));
        row.change = equals(old_name, row.name) ? CHANGED : RENAMED;
        row.old_name = row.change == RENAMED ? arena_string(arena, old_name) : NULL;
    }
    add_sizes(&row, part);
    row.cause = part->main_cause;
    for (int side = 0; side < SIDES && is_paired(part) && part->is_changed; side++)
        count_mix(arena, d, part, side, &row.mix);
    return row;
}

static int64_t change_in_instructions(const Part *part)
{
    return llabs(part->sizes[SIDE_B].instructions - part->sizes[SIDE_A].instructions);
}

static int compare_changes(const void *left, const void *right)
{
    const Part *a = *(const Part *const *)left, *b = *(const Part *const *)right;
    return change_in_instructions(a) != change_in_instructions(b)
               ? COMPARE(change_in_instructions(b), change_in_instructions(a))
               : COMPARE(a, b);
}

void record_functions(Arena *arena, const Difference *d, const ResultRow *results,
                      Comparison *comparison)
{
    ARRAY(const Part *) changed = {0};
    FunctionChange noise = function_change(arena, "(noise in unchanged functions)", CHANGED);
    int64_t most_noise = 0;
    FOR_EACH (const Part, part, &d->parts) {
        const ResultRow *own = &results[part - d->parts.items];
        int64_t growth = part->sizes[SIDE_B].bytes - part->sizes[SIDE_A].bytes;
        if (part->pair ? part->is_changed || is_renamed(d, part)
                       : growth || (part->is_changed && d->counts_scope)) {
            ARRAY_PUSH(arena, &comparison->functions, describe(arena, d, part));
            ARRAY_LAST(&comparison->functions)->results = own->symbol ? own : NULL;
        } else if (part->pair) {
            add_sizes(&noise, part);
            noise.cause = llabs(growth) > most_noise ? part->main_cause : noise.cause;
            most_noise = MAX(most_noise, llabs(growth));
        }
        if (is_paired(part) && part->is_changed)
            ARRAY_PUSH(d->arena, &changed, part);
    }
    if (noise.size.bytes)
        ARRAY_PUSH(arena, &comparison->functions, noise);
    ARRAY_SORT(&changed, compare_changes);
    for (uint32_t i = 0; i < MIN(changed.count, MOST_FUNCTIONS_WITH_LINES); i++)
        record_lines(arena, d, changed.items[i], comparison);
}

#include "report/views/change_choice.h"

#include "analyze/facts/symbols.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"
#include "report/words/work_words.h"

enum { FEWEST_ROWS_EACH = 2, MOST_POINTED_TO = 2, MOST_NEW_KERNELS = 6 };

/* "render.cu:12, render.cu:40", or else "B line 412" for a reader who has the PTX. */
static const char *place_of_row(Arena *arena, const ChangeRow *row, bool has_ptx)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < MIN(row->sources.count, SOURCES_ON_PAGE); i++) {
        text_separate(&text, ", ");
        text_add(&text, row->sources.items[i].label);
    }
    if (row->sources.count)
        return arena_format(arena, " [%s%s]", text_string(&text),
                            row->sources.items[0].side == SIDE_A ? " in A" : "");
    int side = row->lines[SIDE_B].count ? SIDE_B : SIDE_A;
    return row->lines[side].count && has_ptx
               ? arena_format(arena, " [%s line %u]", side_name(side), row->lines[side].items[0])
               : "";
}

const char *other_function(Arena *arena, const ChangeRow *row, const ChangeRow *lead)
{
    return equals(row->function, lead->function) && row->instances == lead->instances
               ? NULL
               : name_with_instances(arena, row);
}

const char *row_line(Arena *arena, const ChangeRow *row, const ChangeRow *lead, bool has_ptx)
{
    const char *other = other_function(arena, row, lead);
    return arena_format(arena, "%s%s%s: %s%s", change_kind_id(row->change.kind),
                        other ? ", in " : "", other ? other : "", change_text(arena, row),
                        place_of_row(arena, row, has_ptx));
}

/* The lines that rows point to, each once. Returns the labels of the first `most`. */
static Strings quote_lines(Arena *arena, const RowList *rows, uint32_t most, Strings *quotes)
{
    Strings labels = {0};
    FOR_EACH (const ChangeRow *, row, rows) {
        uint32_t count = (*row)->change.kind == CHANGE_OF_ORDER ? 0 : (*row)->sources.count;
        for (uint32_t i = 0; i < MIN(count, SOURCES_ON_PAGE); i++) {
            const SourcePlace *place = &(*row)->sources.items[i];
            const char *label =
                arena_format(arena, "%s%s", place->label, place->side == SIDE_A ? " in A" : "");
            if (labels.count == most)
                return labels;
            add_new_string(arena, &labels, label);
            if (place->text)
                add_new_string(arena, quotes, arena_format(arena, "%s: %s", label, place->text));
        }
    }
    return labels;
}

/* One line for all rows that are left to the source. It points only to edited lines. */
static const char *pointer_line(Arena *arena, const RowList *rows, bool is_first, Strings *quotes)
{
    RowList edited = {0};
    bool has_unknown = false;
    FOR_EACH (const ChangeRow *, row, rows) {
        has_unknown |= (*row)->change.kind == CHANGE_UNKNOWN;
        if (!(*row)->is_consequence)
            ARRAY_PUSH(arena, &edited, *row);
    }
    Strings labels = quote_lines(arena, &edited, MOST_POINTED_TO, quotes);
    return arena_format(arena, "%s%s: %s%s%s.", is_first ? "Changes" : "Other changes",
                        has_unknown ? ", some of unknown kind" : "",
                        labels.count ? "see " : "--format yaml lists them",
                        join_with(arena, &labels, ", "),
                        labels.count == MOST_POINTED_TO && rows->count > 1 ? " and others" : "");
}

/* That nothing costly differs is news only where rows are left out. */
static const char *work_line(Arena *arena, const ChangeRow *lead, bool has_gaps)
{
    const CostlyCounts *work = lead->work;
    if (!work || lead->is_lone || lead->keeps_machine_code || !(has_gaps || has_other_costs(work)))
        return NULL;
    bool has_callees = work[SIDE_A].has_callees || work[SIDE_B].has_callees;
    return arena_format(arena, "In the PTX of %s%s: %s.",
                        instance_name(arena, short_name(arena, lead->symbol)),
                        has_callees ? " and what it calls" : "", work_difference(arena, work));
}

/* The edit comes first, and what it did to other lines keeps some room. */
static RowList choose_rows(Arena *arena, const RowList *told, uint32_t most, RowList *cut)
{
    RowList chosen = {0};
    uint32_t consequences = 0;
    FOR_EACH (const ChangeRow *, row, told)
        consequences += (*row)->is_consequence;
    for (int turn = 0; turn < 2; turn++)
        FOR_EACH (const ChangeRow *, row, told) {
            if ((*row)->is_consequence != turn)
                continue;
            if (chosen.count < most - (turn ? 0 : MIN(consequences, most / 3)))
                ARRAY_PUSH(arena, &chosen, *row);
            else
                ARRAY_PUSH(arena, cut, *row);
        }
    return chosen;
}

const char *place_of_changes(Arena *arena, const Changes *changes, const ChangeRow *lead)
{
    const char *names = names_sharing(arena, changes, lead);
    if (!lead->file || count_configurations(changes, lead) > 1)
        return names;
    /* The label of a cached kernel has its name. */
    return is_tile_language(lead->producer) &&
                   starts_with(lead->file, arena_format(arena, "%s.ptx", names))
               ? lead->file
               : arena_format(arena, "%s: %s", lead->file, names);
}

/* With sources, rows that read the same are told once. */
static void tell(Arena *arena, const RowList *rows, bool has_sources, FunctionChanges *function)
{
    Strings lines = {0};
    FOR_EACH (const ChangeRow *, row, rows) {
        if (has_sources)
            add_new_string(arena, &lines, row_line(arena, *row, function->lead, false));
        if (!has_sources || lines.count > function->told.count)
            ARRAY_PUSH(arena, &function->told, *row);
    }
}

static FunctionChanges choose_in_function(Arena *arena, const Comparison *comparison,
                                          const RowList *rows, uint32_t most)
{
    const ChangeRow *lead = rows->items[0];
    FunctionChanges function = {.lead = lead,
                                .place = place_of_changes(arena, &comparison->changes, lead)};
    RowList tellable = {0};
    FOR_EACH (const ChangeRow *, row, rows) {
        if (comparison->has_sources &&
            is_left_to_source(*row, change_text(arena, *row), rows->count))
            ARRAY_PUSH(arena, &function.quoted, *row);
        else
            ARRAY_PUSH(arena, &tellable, *row);
    }
    RowList chosen =
        choose_rows(arena, &tellable, most + (tellable.count == most + 1), &function.cut);
    tell(arena, &chosen, comparison->has_sources, &function);
    quote_lines(arena, &chosen, UINT32_MAX, &function.told_quotes);
    function.work = work_line(arena, lead, function.quoted.count);
    if (function.quoted.count)
        function.pointer =
            pointer_line(arena, &function.quoted, !function.told.count, &function.pointed_quotes);
    return function;
}

static uint32_t count_lines(const FunctionChanges *function)
{
    return 1 + function->told.count + (function->work != NULL) + (function->pointer != NULL) +
           (function->cut.count > 0);
}

static Strings new_kernels(Arena *arena, const Changes *changes)
{
    Strings lines = {0};
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        const char *work =
            row->is_in_table && row->is_lone && row->work && lines.count < MOST_NEW_KERNELS
                ? work_of_new_kernel(arena, &row->work[SIDE_B])
                : NULL;
        if (work)
            add_new_string(arena, &lines,
                           arena_format(arena, "%s: %s.",
                                        instance_name(arena, short_name(arena, row->symbol)),
                                        work));
    }
    return lines;
}

ChangeChoice choose_changes(Arena *arena, const Comparison *comparison, uint32_t most_rows)
{
    const Changes *changes = &comparison->changes;
    ARRAY(RowList) functions = {0};
    for (uint32_t first = 0, count; first < changes->rows.count; first += count) {
        const ChangeRow *rows = &changes->rows.items[first];
        RowList shown = {0};
        count = rows_of_group(changes, first);
        for (uint32_t i = 0; i < count && rows->original == rows->group; i++)
            if (!is_moot(&rows[i]) && !rows[i].is_in_table)
                ARRAY_PUSH(arena, &shown, &rows[i]);
        if (shown.count)
            ARRAY_PUSH(arena, &functions, shown);
    }
    ChangeChoice choice = {.new_kernels = new_kernels(arena, changes)};
    for (uint32_t i = 0, lines = 0; i < functions.count; i++) {
        if (lines >= most_rows) {
            ARRAY_PUSH(arena, &choice.left_out, functions.items[i]);
            continue;
        }
        uint32_t share = MAX((most_rows - lines) / (functions.count - i), FEWEST_ROWS_EACH);
        ARRAY_PUSH(arena, &choice.functions,
                   choose_in_function(arena, comparison, &functions.items[i], share));
        lines += count_lines(ARRAY_LAST(&choice.functions));
    }
    return choice;
}

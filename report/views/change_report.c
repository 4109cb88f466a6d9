#include "report/views/change_report.h"

#include "analyze/facts/symbols.h"
#include "report/views/figures.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"
#include "report/words/work_words.h"

enum { FEWEST_ROWS_EACH = 2, SOURCES_ON_PAGE = 2, MOST_POINTED_TO = 2, MOST_NEW_KERNELS = 6 };

static void put_lines(DocNode *map, const char *key, const Indices *lines)
{
    DocNode *list = put_list(map, key);
    FOR_EACH (const uint32_t, line, lines)
        put_integer(list, NULL, *line);
}

static void put_source_texts(DocNode *map, const ChangeRow *row)
{
    Strings texts = {0};
    bool has_any = false;
    FOR_EACH (const SourcePlace, source, &row->sources) {
        ARRAY_PUSH(map->arena, &texts, source->text);
        has_any |= source->text != NULL;
    }
    if (has_any)
        put_strings(map, "source_text", &texts);
}

static void put_other_kinds(DocNode *map, const Change *change)
{
    ChangeKinds others = change->may_be & ~kind_bit(change->kind);
    DocNode *list = others ? put_list(map, "may_be") : NULL;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (others & kind_bit(kind))
            put_string(list, NULL, change_kind_id(kind));
}

static void put_fates(DocNode *map, const Changes *changes)
{
    static const char *const KEYS[FATE_COUNT] = {"in_rows", "unknown", "of_causes", "same_values",
                                                 "copies"};
    put_integer(map, "total", changes->changed_instructions);
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        put_integer(map, KEYS[fate], changes->fates[fate]);
}

static void put_row(DocNode *map, const ChangeRow *row)
{
    put_string(map, "function", row->function);
    if (row->file)
        put_string(map, "file", row->file);
    put_integer(map, "instances", row->instances);
    put_string(map, "kind", change_kind_id(row->change.kind));
    put_other_kinds(map, &row->change);
    put_string(map, "text", change_text(map->arena, row));
    if (row->sources.count) {
        DocNode *sources = put_list(map, "source");
        FOR_EACH (const SourcePlace, source, &row->sources)
            put_string(sources, NULL, source->label);
        put_source_texts(map, row);
        put_string(map, "source_side", side_key(row->sources.items[0].side));
    }
    put_lines(map, "a_lines", &row->lines[SIDE_A]);
    put_lines(map, "b_lines", &row->lines[SIDE_B]);
    put_integer(map, "bytes", row->change.bytes);
}

void put_changes(DocNode *document, const Changes *changes)
{
    DocNode *list = put_list(document, "changes");
    FOR_EACH (const ChangeRow, row, &changes->rows)
        put_row(put_map(list, NULL), row);
    put_integer(document, "unchanged_kernels", changes->unchanged_kernels);
    put_fates(put_map(document, "changed_instructions"), changes);
}

typedef ARRAY(const ChangeRow *) RowList;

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

static const char *row_line(Arena *arena, const ChangeRow *row, const ChangeRow *lead, bool has_ptx)
{
    const char *share = equals(row->function, lead->function) && row->instances == lead->instances
                            ? ""
                            : arena_format(arena, ", in %s", name_with_instances(arena, row));
    return arena_format(arena, "%s%s: %s%s", change_kind_id(row->change.kind), share,
                        change_text(arena, row), place_of_row(arena, row, has_ptx));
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
static void add_work_line(Arena *arena, const ChangeRow *lead, bool has_gaps, Strings *lines)
{
    const CostlyCounts *work = lead->work;
    if (!work || lead->is_lone || lead->keeps_machine_code || !(has_gaps || has_other_costs(work)))
        return;
    bool has_callees = work[SIDE_A].has_callees || work[SIDE_B].has_callees;
    ARRAY_PUSH(arena, lines,
               arena_format(arena, "In the PTX of %s%s: %s.",
                            instance_name(arena, short_name(arena, lead->symbol)),
                            has_callees ? " and what it calls" : "", work_difference(arena, work)));
}

/* The edit comes first, and what it did to other lines keeps some room. */
static RowList choose_rows(Arena *arena, const RowList *told, uint32_t most)
{
    RowList chosen = {0};
    uint32_t consequences = 0;
    FOR_EACH (const ChangeRow *, row, told)
        consequences += (*row)->is_consequence;
    for (int turn = 0; turn < 2; turn++)
        FOR_EACH (const ChangeRow *, row, told)
            if ((*row)->is_consequence == turn &&
                chosen.count < most - (turn ? 0 : MIN(consequences, most / 3)))
                ARRAY_PUSH(arena, &chosen, *row);
    return chosen;
}

static const char *place_of_changes(Arena *arena, const Changes *changes, const ChangeRow *lead)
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

/* Returns how many lines it wrote. */
static uint32_t write_function(Output *out, const Comparison *comparison, const RowList *rows,
                               uint32_t most)
{
    Arena *arena = out->arena;
    const ChangeRow *lead = rows->items[0];
    RowList told = {0}, quoted = {0};
    Strings lines = {0}, quotes = {0};
    ARRAY_RESERVE(arena, &told, rows->count);
    ARRAY_RESERVE(arena, &quoted, rows->count);
    FOR_EACH (const ChangeRow *, row, rows) {
        bool is_quoted = comparison->has_sources &&
                         is_left_to_source(*row, change_text(arena, *row), rows->count);
        RowList *list = is_quoted ? &quoted : &told;
        list->items[list->count++] = *row;
    }
    RowList chosen = choose_rows(arena, &told, most + (told.count == most + 1));
    FOR_EACH (const ChangeRow *, row, &chosen)
        if (comparison->has_sources)
            add_new_string(arena, &lines, row_line(arena, *row, lead, false));
        else
            ARRAY_PUSH(arena, &lines, row_line(arena, *row, lead, true));
    quote_lines(arena, &chosen, UINT32_MAX, &quotes);
    bool is_first = !lines.count;
    add_work_line(arena, lead, quoted.count, &lines);
    if (quoted.count)
        ARRAY_PUSH(arena, &lines, pointer_line(arena, &quoted, is_first, &quotes));
    if (told.count > chosen.count)
        ARRAY_PUSH(arena, &lines,
                   arena_format(arena, "and %s",
                                counted(arena, told.count - chosen.count, "more change")));
    page_paragraph(out, "Changes in", place_of_changes(arena, &comparison->changes, lead));
    page_list(out, &lines);
    if (quotes.count)
        page_code(out, "cuda", &quotes);
    return lines.count;
}

static void write_new_kernels(Output *out, const Changes *changes)
{
    Arena *arena = out->arena;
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
    if (lines.count)
        page_paragraph(out, NULL, "In the PTX of what is new:");
    page_list(out, &lines);
}

void page_changes(Output *out, const Comparison *comparison, uint32_t most_rows)
{
    const Changes *changes = &comparison->changes;
    ARRAY(RowList) functions = {0};
    for (uint32_t first = 0, count; first < changes->rows.count; first += count) {
        const ChangeRow *rows = &changes->rows.items[first];
        RowList shown = {0};
        count = rows_of_group(changes, first);
        for (uint32_t i = 0; i < count && rows->original == rows->group; i++)
            if (!is_moot(&rows[i]) && !rows[i].is_in_table)
                ARRAY_PUSH(out->arena, &shown, &rows[i]);
        if (shown.count)
            ARRAY_PUSH(out->arena, &functions, shown);
    }
    write_new_kernels(out, changes);
    uint32_t done = 0;
    for (uint32_t written = 0; done < functions.count && written < most_rows; done++) {
        uint32_t share = (most_rows - written) / (functions.count - done);
        written += 1 + write_function(out, comparison, &functions.items[done],
                                      MAX(share, FEWEST_ROWS_EACH));
    }
    if (done < functions.count)
        page_paragraph(out, NULL,
                       arena_format(out->arena, "The changes in %s are in --format yaml.",
                                    counted(out->arena, functions.count - done, "more function")));
}

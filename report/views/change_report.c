#include "report/views/change_report.h"

#include "report/views/figures.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"

enum { FEWEST_ROWS_EACH = 2, SOURCES_ON_PAGE = 2 };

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

/* "render.cu:12, render.cu:40", or without line info "B line 412". */
static const char *place_of_row(Arena *arena, const ChangeRow *row)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < MIN(row->sources.count, SOURCES_ON_PAGE); i++) {
        text_separate(&text, ", ");
        text_add(&text, row->sources.items[i].label);
    }
    if (row->sources.count)
        return arena_format(arena, "%s%s", text_string(&text),
                            row->sources.items[0].side == SIDE_A ? " in A" : "");
    int side = row->lines[SIDE_B].count ? SIDE_B : SIDE_A;
    return row->lines[side].count
               ? arena_format(arena, "%s line %u", side_name(side), row->lines[side].items[0])
               : "";
}

static const char *row_line(Arena *arena, const ChangeRow *row, const ChangeRow *lead)
{
    const char *place = place_of_row(arena, row);
    const char *share = equals(row->function, lead->function) && row->instances == lead->instances
                            ? ""
                            : arena_format(arena, ", in %s", name_with_instances(arena, row));
    return arena_format(arena, "%s%s: %s%s%s%s", change_kind_id(row->change.kind), share,
                        change_text(arena, row), *place ? " [" : "", place, *place ? "]" : "");
}

/* The lines that the rows above point to, each once. */
static void write_sources(Output *out, const ChangeRow *rows, uint32_t count)
{
    Strings lines = {0};
    for (const ChangeRow *row = rows; row < rows + count; row++) {
        for (uint32_t i = 0; i < MIN(row->sources.count, SOURCES_ON_PAGE); i++) {
            const SourcePlace *place = &row->sources.items[i];
            if (place->text)
                add_new_string(out->arena, &lines,
                               arena_format(out->arena, "%s%s: %s", place->label,
                                            place->side == SIDE_A ? " in A" : "", place->text));
        }
    }
    if (lines.count)
        page_code(out, "cuda", &lines);
}

/* Returns how many rows it wrote. */
static uint32_t write_function(Output *out, const Changes *changes, const ChangeRow *rows,
                               uint32_t count, uint32_t most)
{
    Strings lines = {0};
    for (uint32_t i = 0; i < MIN(count, most); i++)
        ARRAY_PUSH(out->arena, &lines, row_line(out->arena, &rows[i], rows));
    if (count > most)
        ARRAY_PUSH(
            out->arena, &lines,
            arena_format(out->arena, "and %s", counted(out->arena, count - most, "more change")));
    page_paragraph(out, "Changes in",
                   arena_format(out->arena, "%s%s%s", rows->file ? rows->file : "",
                                rows->file ? ": " : "", names_sharing(out->arena, changes, rows)));
    page_list(out, &lines);
    write_sources(out, rows, MIN(count, most));
    return lines.count;
}

void page_changes(Output *out, const Changes *changes, uint32_t most_rows)
{
    uint32_t to_come = distinct_functions(changes), written = 0, next_group = 0, left_out = 0;
    for (uint32_t first = 0, count; first < changes->rows.count; first += count) {
        const ChangeRow *rows = &changes->rows.items[first];
        count = rows_of_group(changes, first);
        if (rows->original == rows->group && written < most_rows) {
            uint32_t share = (most_rows - written) / to_come--;
            written += 1 + write_function(out, changes, rows, count, MAX(share, FEWEST_ROWS_EACH));
            next_group = rows->group + 1;
        }
        left_out += rows->original >= next_group;
    }
    if (left_out)
        page_paragraph(out, NULL,
                       arena_format(out->arena, "The changes in %s are in --format yaml.",
                                    counted(out->arena, left_out, "more function")));
}

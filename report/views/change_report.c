#include "report/views/change_report.h"

#include "report/views/figures.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"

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

static void write_function(Output *out, const FunctionChanges *function, bool has_ptx)
{
    Arena *arena = out->arena;
    Strings lines = {0}, quotes = {0};
    FOR_EACH (const ChangeRow *, row, &function->told)
        ARRAY_PUSH(arena, &lines, row_line(arena, *row, function->lead, has_ptx));
    if (function->work)
        ARRAY_PUSH(arena, &lines, function->work);
    if (function->pointer)
        ARRAY_PUSH(arena, &lines, function->pointer);
    if (function->cut.count)
        ARRAY_PUSH(
            arena, &lines,
            arena_format(arena, "and %s", counted(arena, function->cut.count, "more change")));
    ARRAY_APPEND(arena, &quotes, &function->told_quotes);
    FOR_EACH (const char *const, quote, &function->pointed_quotes)
        add_new_string(arena, &quotes, *quote);
    page_paragraph(out, "Changes in", function->place);
    page_list(out, &lines);
    if (quotes.count)
        page_code(out, "cuda", &quotes);
}

void page_new_kernels(Output *out, const ChangeChoice *choice)
{
    if (choice->new_kernels.count)
        page_paragraph(out, NULL, "In the PTX of what is new:");
    page_list(out, &choice->new_kernels);
}

void page_changes(Output *out, const Comparison *comparison, uint32_t most_rows)
{
    ChangeChoice choice = choose_changes(out->arena, comparison, most_rows);
    page_new_kernels(out, &choice);
    FOR_EACH (const FunctionChanges, function, &choice.functions)
        write_function(out, function, !comparison->has_sources);
    if (choice.left_out.count)
        page_paragraph(out, NULL,
                       arena_format(out->arena, "The changes in %s are in --format yaml.",
                                    counted(out->arena, choice.left_out.count, "more function")));
}

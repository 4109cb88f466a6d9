#include "analyze/compare/hunks.h"

#include "analyze/facts/place.h"

typedef struct {
    Arena *arena;
    const Rows *rows;
    RowSpeller speller;
    uint32_t room; /* how many more lines may be printed */
} HunkWriter;

static Line line_of(const HunkWriter *w, int side, Row row)
{
    return w->rows->bodies[side].lines.items[row.line[side]];
}

static PatchCell make_cell(HunkWriter *w, int side, Line line)
{
    const Analysis *analysis = w->rows->d->sides[side];
    return (PatchCell){spell_line(w->arena, &w->speller, side, line),
                       statement_at(&analysis->module, line.statement)->line,
                       analysis->owners[heart_of(line)]};
}

/* The cause to which the comparison gave the most of the changed bytes. */
static CauseId main_cause(const HunkWriter *w, Range rows)
{
    int64_t bytes[CAUSE_COUNT + 1] = {0};
    FOR_EACH_INDEX (i, rows) {
        Row row = w->rows->items[i];
        if (!is_one_sided(row))
            continue;
        int side = row.line[SIDE_A] == NONE ? SIDE_B : SIDE_A;
        const Analysis *analysis = w->rows->d->sides[side];
        Line line = line_of(w, side, row);
        bytes[w->rows->d->causes[side][heart_of(line)]] +=
            line.fold ? line.fold->site->size.bytes
                      : statement_bytes(&analysis->module,
                                        statement_at(&analysis->module, line.statement));
    }
    return largest_cause(bytes);
}

static const char *source_of(const HunkWriter *w, int side, Row row)
{
    if (row.line[side] == NONE)
        return NULL;
    const Module *module = w->rows->bodies[side].module;
    const Statement *statement = statement_at(module, heart_of(line_of(w, side, row)));
    return source_line(w->arena, module, own_location(module, statement));
}

/* That of the first changed line that has one, in B if possible. */
static const char *first_source(const HunkWriter *w, Range rows)
{
    for (int side = SIDE_B; side >= SIDE_A; side--) {
        FOR_EACH_INDEX (i, rows) {
            Row row = w->rows->items[i];
            const char *source = is_one_sided(row) ? source_of(w, side, row) : NULL;
            if (source)
                return source;
        }
    }
    return NULL;
}

static void add_row(HunkWriter *w, Hunk *hunk, Row row)
{
    PatchRow printed = {0};
    for (int side = 0; side < SIDES; side++) {
        if (row.line[side] == NONE)
            continue;
        printed.cells[side] = make_cell(w, side, line_of(w, side, row));
        hunk->line[side] = hunk->line[side] ? hunk->line[side] : printed.cells[side].line;
    }
    ARRAY_PUSH(w->arena, &hunk->rows, printed);
}

static void add_hunk(HunkWriter *w, FunctionPatch *patch, Range rows)
{
    Hunk hunk = {0};
    for (uint32_t i = rows.first; i < range_end(rows) && w->room; i++) {
        w->room--;
        add_row(w, &hunk, w->rows->items[i]);
    }
    patch->omitted_rows += rows.count - hunk.rows.count;
    if (hunk.rows.count) {
        hunk.source = first_source(w, rows);
        hunk.cause = main_cause(w, rows);
        ARRAY_PUSH(w->arena, &patch->hunks, hunk);
    }
}

/* The changed rows that follow `first` closely, with their context. */
static Range hunk_at(const Rows *rows, uint32_t first)
{
    uint32_t last = first;
    for (uint32_t i = first; i < rows->count && i - last <= 2 * CONTEXT_ROWS + 1; i++)
        last = is_one_sided(rows->items[i]) ? i : last;
    first -= MIN(first, CONTEXT_ROWS);
    return (Range){first, MIN(last + 1 + CONTEXT_ROWS, rows->count) - first};
}

void add_function_hunks(Arena *arena, const Rows *rows, PatchOptions options, FunctionPatch *patch)
{
    Arena scratch = {0};
    HunkWriter w = {arena, rows, open_row_speller(&scratch, rows), options.most_rows};
    for (uint32_t i = 0; i < rows->count; i++) {
        if (is_one_sided(rows->items[i])) {
            Range shown = hunk_at(rows, i);
            add_hunk(&w, patch, shown);
            i = range_end(shown) - 1;
        }
    }
    arena_free(&scratch);
}

/* An initialiser may fill megabytes. Only this much of it is shown, round the first change. */
enum { SHOWN_VALUES = 120, SHOWN_BEFORE_CHANGE = 24 };

static const char *values_of(const ScopeRow *row, int side)
{
    return row->items[side] && row->items[side]->kind == ITEM_VARIABLE
               ? strchr(row->texts[side], '=')
               : NULL;
}

static const char *shortened(Arena *arena, const ScopeRow *row, int side)
{
    const char *text = row->texts[side], *values = values_of(row, side),
               *other_values = values_of(row, side ^ 1);
    if (!values || strlen(values) <= SHOWN_VALUES)
        return arena_string(arena, text);
    size_t same = 0;
    while (other_values && values[same] && values[same] == other_values[same])
        same++;
    const char *start = values + (values[same] ? same - MIN(same, SHOWN_BEFORE_CHANGE) : 0);
    return arena_format(arena, "%.*s%s%.*s%s", (int)(values - text), text,
                        start > values ? "= ..." : "", SHOWN_VALUES, start,
                        strlen(start) > SHOWN_VALUES ? "..." : "");
}

static Hunk make_hunk(Arena *arena, const Difference *d, const ScopeRow *row)
{
    Hunk hunk = {0};
    for (int side = 0; side < SIDES; side++) {
        if (!row->items[side])
            continue;
        const Analysis *analysis = d->sides[side];
        PatchRow printed = {0};
        printed.cells[side] =
            (PatchCell){.text = shortened(arena, row, side),
                        .line = statement_at(&analysis->module, row->statements[side])->line,
                        .owner = analysis->owners[row->statements[side]]};
        hunk.line[side] = printed.cells[side].line;
        hunk.cause = MIN(d->causes[side][row->statements[side]], UNEXPLAINED);
        ARRAY_PUSH(arena, &hunk.rows, printed);
    }
    return hunk;
}

void add_module_hunks(Arena *arena, const Difference *d, uint32_t most_rows, FunctionPatch *patch)
{
    FOR_EACH (const ScopeRow, row, &d->scope) {
        if (!row->is_changed)
            continue;
        if (patch->hunks.count < most_rows / SIDES)
            ARRAY_PUSH(arena, &patch->hunks, make_hunk(arena, d, row));
        else
            patch->omitted_rows += (row->items[SIDE_A] != NULL) + (row->items[SIDE_B] != NULL);
    }
}

#include "analyze/compare/hunks.h"

#include "analyze/facts/place.h"

typedef struct {
    Arena *arena;
    const Rows *rows;
    RowSpeller speller;
    uint32_t room; /* how many more lines may be printed */
} Writer;

static Line line_of(const Writer *w, int side, Row row)
{
    return w->rows->bodies[side].lines.items[row.line[side]];
}

static PatchCell make_cell(Writer *w, int side, Line line)
{
    const Analysis *analysis = w->rows->d->sides[side];
    return (PatchCell){spell_line(w->arena, &w->speller, side, line),
                       statement_at(&analysis->module, line.statement)->line,
                       analysis->owners[heart_of(line)]};
}

/* The cause to which the comparison gave the most of the changed bytes. */
static CauseId main_cause(const Writer *w, Range rows)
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

static const char *source_of(const Writer *w, int side, Row row)
{
    if (row.line[side] == NONE)
        return NULL;
    const Module *module = w->rows->bodies[side].module;
    const Statement *statement = statement_at(module, heart_of(line_of(w, side, row)));
    return source_line(w->arena, module, own_location(module, statement));
}

/* That of the first changed line that has one, in B if possible. */
static const char *first_source(const Writer *w, Range rows)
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

static void add_row(Writer *w, Hunk *hunk, Row row)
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

static void add_hunk(Writer *w, FunctionPatch *patch, Range rows)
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
    Writer w = {arena, rows, open_row_speller(&scratch, rows), options.most_rows};
    for (uint32_t i = 0; i < rows->count; i++) {
        if (is_one_sided(rows->items[i])) {
            Range shown = hunk_at(rows, i);
            add_hunk(&w, patch, shown);
            i = range_end(shown) - 1;
        }
    }
    arena_free(&scratch);
}

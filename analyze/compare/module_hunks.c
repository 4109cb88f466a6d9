/* The changed rows of the module scope's map. */
#include "analyze/compare/hunks.h"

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

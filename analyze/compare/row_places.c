/* The lines of a row, in the PTX and in the source. */
#include "analyze/compare/findings.h"
#include "analyze/facts/place.h"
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
                             .side = side,
                             .is_edited = location->is_edited});
}

/* A head has no line of its own, so it takes that of the function's first instruction. In an edited
 * source a reader has the diff, and that line would only mislead. */
static const Location *location_of(const Analysis *analysis, uint32_t index)
{
    const Module *module = &analysis->module;
    const Statement *statement = statement_at(module, index);
    if (statement->kind == STATEMENT_FUNCTION) {
        FOR_EACH_STATEMENT (inside, module, &module->functions.items[statement->id])
            if (is_instruction(inside) && !analysis->source.is_known)
                return own_location(module, inside);
        return NULL;
    }
    return statement->kind == STATEMENT_DECLARATION ? NULL : cited_location(module, statement);
}

static void add_line(Arena *arena, Indices *lines, uint32_t line)
{
    FOR_EACH (const uint32_t, known, lines)
        if (*known == line)
            return;
    if (lines->count < MOST_LINES)
        ARRAY_PUSH(arena, lines, line);
}

static void add_sources(Arena *arena, const Difference *d, const Indices *statements, int side,
                        bool are_edited, ChangeRow *row)
{
    for (uint32_t i = 0; i < MIN(statements->count, MOST_READ); i++) {
        const Location *location = location_of(d->sides[side], statements->items[i]);
        if (location && location->is_edited == are_edited && row->sources.count < MOST_SOURCES)
            add_source(arena, &d->sides[side]->module, location, side, row);
    }
}

/* Where nothing more is known, the function's edited lines are the place to look. */
static void add_edited_lines(Arena *arena, const Difference *d, const Part *part, ChangeRow *row)
{
    const Module *module = &d->sides[SIDE_B]->module;
    Indices edited = {0};
    FOR_EACH_INDEX (i, function_of(d, part, SIDE_B)->statements) {
        const Statement *statement = statement_at(module, i);
        const Location *location =
            is_instruction(statement) ? cited_location(module, statement) : NULL;
        if (location && location->is_edited && form_of(module, statement)->space != SPACE_PARAM)
            ARRAY_PUSH(d->arena, &edited, i);
    }
    add_sources(arena, d, &edited, SIDE_B, true, row);
}

/* Edited lines come before others. Source lines are B's, and A's serve only for what B has no trace
 * of. */
void add_places(Arena *arena, const Difference *d, const Part *part, const Change *change,
                ChangeRow *row)
{
    for (int pass = 0; pass < 2 * SIDES && !row->sources.count; pass++) {
        int side = (change->is_removal ? SIDE_A : SIDE_B) ^ (pass % SIDES);
        if (pass == SIDES && change->kind == CHANGE_UNKNOWN && d->sides[SIDE_B]->source.is_known)
            add_edited_lines(arena, d, part, row);
        if (!row->sources.count)
            add_sources(arena, d, &change->statements[side], side, pass < SIDES, row);
    }
    row->has_sources = d->sides[SIDE_B]->source.is_known;
    row->is_consequence = row->has_sources && row->sources.count && !row->sources.items->is_edited;
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &d->sides[side]->module;
        for (uint32_t i = 0; i < MIN(change->statements[side].count, MOST_READ); i++)
            add_line(arena, &row->lines[side],
                     statement_at(module, change->statements[side].items[i])->line);
        ARRAY_SORT(&row->lines[side], compare_indices);
    }
}

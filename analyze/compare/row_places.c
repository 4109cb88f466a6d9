/* The lines of a row, in the PTX and in the source. */
#include "analyze/compare/findings.h"
#include "analyze/facts/place.h"
#include "analyze/graph/operands.h"
#include "support/text.h"

enum { MOST_LINES = 8, MOST_SOURCES = 4, MOST_READ = 256, MOST_FOLLOWED = 32 };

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

static int ascending(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void add_sources(Arena *arena, const Difference *d, const Change *change, int side,
                        bool are_edited, ChangeRow *row)
{
    for (uint32_t i = 0; i < MIN(change->statements[side].count, MOST_READ); i++) {
        const Location *location = location_of(d->sides[side], change->statements[side].items[i]);
        if (location && location->is_edited == are_edited && row->sources.count < MOST_SOURCES)
            add_source(arena, &d->sides[side]->module, location, side, row);
    }
}

/* An instruction that both sides have is in a row for what is done with its result. */
static void add_edited_user(Arena *arena, const Difference *d, const Part *part, uint32_t statement,
                            ChangeRow *row)
{
    const Module *module = &d->sides[SIDE_B]->module;
    if (!is_paired(part) || !range_holds(part->map.sides[SIDE_B].statements, statement) ||
        is_changed(match_at(&part->map, SIDE_B, statement)))
        return;
    const Graph *graph = graph_of(&d->sides[SIDE_B]->graphs, part->pair->function[SIDE_B]);
    uint32_t queue[MOST_FOLLOWED] = {statement}, count = 1;
    for (uint32_t next = 0; next < count; next++) {
        const Location *location = location_of(d->sides[SIDE_B], queue[next]);
        if (location && location->is_edited) {
            add_source(arena, module, location, SIDE_B, row);
            return;
        }
        FOR_EACH_OPERAND (result, module, statement_at(module, queue[next])) {
            IndexList readers =
                result->flags & IS_WRITTEN ? readers_of(graph, result->id) : (IndexList){0};
            for (uint32_t i = 0; i < readers.count && count < MOST_FOLLOWED; i++)
                queue[count++] = readers.items[i];
        }
    }
}

/* Edited lines come before others. Source lines are B's, and A's serve only for what B has no trace
 * of. */
void add_places(Arena *arena, const Difference *d, const Part *part, const Change *change,
                ChangeRow *row)
{
    int first = change->is_removal ? SIDE_A : SIDE_B;
    for (int turn = 0; turn < SIDES && !row->sources.count; turn++)
        add_sources(arena, d, change, first ^ turn, true, row);
    if (!row->sources.count && d->sides[SIDE_B]->source.is_known && change->kind > CHANGE_OF_LOOP &&
        change->statements[SIDE_B].count) {
        add_edited_user(arena, d, part, change->statements[SIDE_B].items[0], row);
        row->is_roundabout = row->sources.count;
    }
    for (int turn = 0; turn < SIDES && !row->sources.count; turn++)
        add_sources(arena, d, change, first ^ turn, false, row);
    row->is_consequence =
        d->sides[SIDE_B]->source.is_known && row->sources.count && !row->sources.items->is_edited;
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &d->sides[side]->module;
        for (uint32_t i = 0; i < MIN(change->statements[side].count, MOST_READ); i++)
            add_line(arena, &row->lines[side],
                     statement_at(module, change->statements[side].items[i])->line);
        ARRAY_SORT(&row->lines[side], ascending);
    }
}

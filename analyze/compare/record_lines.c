/* Which source lines of a function grew or shrank: the sum of their changed statements. A statement
 * with a partner counts on B's line, so a line that only moved is no change. With line info on one
 * side only, the other side's statements take the lines of their partners or their neighbours'. */
#include "analyze/compare/findings.h"
#include "analyze/facts/place.h"
#include "support/hash.h"

typedef struct {
    const Module *module;
    const Location *location;
} Origin;

typedef struct {
    Origin source;
    Citation citation; /* its first changed statement */
    Size size;
    int64_t by_cause[CAUSE_COUNT + 1];
} SourceLine;

typedef struct {
    Arena *arena;
    const Difference *d;
    const Part *part;
    ARRAY(SourceLine) lines;
    Map line_of_key;
    Map partner_line; /* from a key of A to a statement of B that stands on the same line */
    int64_t shift;    /* how far the last such line has moved */
} Tracker;

static uint64_t key_of(Origin source, int64_t shift)
{
    return hash_mix(source_key(source.module, source.location->file),
                    (uint64_t)(source.location->line + shift));
}

/* A site stands wholly on the line of its anchor. */
static Origin source_at(const Tracker *t, int side, uint32_t statement)
{
    const Analysis *analysis = t->d->sides[side];
    uint32_t site = analysis->sites.of_statement[statement];
    statement = site == NONE ? statement : analysis->sites.items[site].anchor;
    return (Origin){&analysis->module,
                    own_location(&analysis->module, statement_at(&analysis->module, statement))};
}

static uint32_t counterpart_of(const Tracker *t, int side, uint32_t statement)
{
    uint32_t site = t->d->sides[side]->sites.of_statement[statement];
    if (site == NONE)
        return partner_statement(&t->part->map, side, statement);
    uint32_t partner =
        t->part->map.sides[side].sites[site - facts_of(t->d, t->part, side)->sites.first];
    return partner == NONE ? NONE : t->d->sides[side ^ 1]->sites.items[partner].anchor;
}

static void enter(Tracker *t, int side, uint32_t statement, Origin source, int64_t shift)
{
    const Module *module = &t->d->sides[side]->module;
    uint32_t index = *map_at(t->arena, &t->line_of_key, key_of(source, shift), t->lines.count);
    if (index == t->lines.count)
        ARRAY_PUSH(t->arena, &t->lines,
                   (SourceLine){
                       .source = source,
                       .citation = {.side = side, .line = statement_at(module, statement)->line}});
    Size size = statement_size(module, statement_at(module, statement));
    size_add(&t->lines.items[index].size, size_times(size, sign_of(side)));
    t->lines.items[index].by_cause[t->d->causes[side][statement]] += size.bytes;
}

static void pair_lines(Tracker *t)
{
    FOR_EACH_INDEX (i, t->part->map.sides[SIDE_A].statements) {
        uint32_t partner = counterpart_of(t, SIDE_A, i);
        Origin source =
            partner == NONE || !is_instruction(statement_at(&t->d->sides[SIDE_A]->module, i))
                ? (Origin){0}
                : source_at(t, SIDE_A, i);
        if (source.location && source_at(t, SIDE_B, partner).location)
            map_at(t->arena, &t->partner_line, key_of(source, 0), partner);
    }
}

/* A line of A goes by its number in B. If nothing on it has a partner, it has moved as far as the
 * line before it. */
static void enter_old(Tracker *t, uint32_t statement, Origin own, Origin nearest)
{
    uint32_t same_line = map_get(&t->partner_line, key_of(own, 0));
    if (counterpart_of(t, SIDE_A, statement) != NONE && nearest.location)
        enter(t, SIDE_A, statement, nearest, 0);
    else if (same_line != NONE)
        enter(t, SIDE_A, statement, source_at(t, SIDE_B, same_line), 0);
    else
        enter(t, SIDE_A, statement, own, t->shift);
}

static void enter_side(Tracker *t, int side)
{
    const Module *module = &t->d->sides[side]->module;
    Origin nearest = {0}; /* on the other side */
    FOR_EACH_INDEX (i, t->part->map.sides[side].statements) {
        if (!is_instruction(statement_at(module, i)))
            continue;
        uint32_t partner = counterpart_of(t, side, i);
        Origin own = source_at(t, side, i),
               other = partner == NONE ? (Origin){0} : source_at(t, side ^ 1, partner);
        nearest = other.location ? other : nearest;
        if (own.location && other.location)
            t->shift = (int64_t)other.location->line - own.location->line;
        if (!is_changed(match_at(&t->part->map, side, i)))
            continue;
        if (own.location && side == SIDE_A)
            enter_old(t, i, own, other);
        else if (own.location || (nearest.location && !module->locations.count))
            enter(t, side, i, own.location ? own : nearest, 0);
    }
}

static LineChange row_for(Arena *arena, const SourceLine *line, const char *function,
                          bool is_estimate)
{
    const Module *module = line->source.module;
    const Location *outermost = &module->locations.items[line->source.location->outermost];
    return (LineChange){source_line(arena, module, line->source.location),
                        outermost == line->source.location ? NULL
                                                           : source_line(arena, module, outermost),
                        function,
                        line->size,
                        largest_cause(line->by_cause),
                        is_estimate,
                        line->citation};
}

void record_lines(Arena *arena, const Difference *d, const Part *part, Comparison *comparison)
{
    bool has_lines[SIDES] = {d->sides[SIDE_A]->module.locations.count,
                             d->sides[SIDE_B]->module.locations.count};
    /* Without the optimiser the code lies in other functions, so no line has a counterpart. */
    if (d->unoptimised_side != NO_SIDE || (!has_lines[SIDE_A] && !has_lines[SIDE_B]))
        return;
    Arena scratch = {0};
    Tracker t = {.arena = &scratch, .d = d, .part = part};
    pair_lines(&t);
    enter_side(&t, SIDE_B);
    t.shift = 0;
    enter_side(&t, SIDE_A);
    const char *function = arena_string(arena, part_name(&scratch, d, part));
    FOR_EACH (const SourceLine, line, &t.lines)
        if (line->size.instructions)
            ARRAY_PUSH(arena, &comparison->lines,
                       row_for(arena, line, function, has_lines[SIDE_A] != has_lines[SIDE_B]));
    arena_free(&scratch);
}

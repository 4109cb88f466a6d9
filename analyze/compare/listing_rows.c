/* Sets the lines of one function opposite each other, decides which get room first, and prints
 * those. */
#include "analyze/compare/listing_rows.h"

#include "analyze/compare/hunks.h"
#include "analyze/values/induction.h"
#include "support/hash.h"

enum { START_OF_HUNK = 16, INSIDE_LINES_PER_ROW = 4 };

/* The order in which rows get room. */
typedef enum {
    TIER_FIRST, /* the first change, with its context */
    TIER_START_OF_HUNK,
    TIER_CHANGE,
    TIER_CONTEXT,
    TIER_MINOR,
    TIER_MINOR_CONTEXT,
    TIER_REST,
    TIER_COUNT
} Tier;

typedef struct {
    ListingTask *task;
    FunctionListing *listing;
    Arena scratch;
    Rows rows;
    RowSpeller speller;
    LinePairs line_pairs;
    uint32_t *position_of[SIDES]; /* by line */
    const LineNote *notes[SIDES];
} RowLister;

static Line line_on(const RowLister *l, int side, uint32_t line)
{
    return l->rows.bodies[side].lines.items[line];
}

/* ---- Which line faces which ---- */

static void face(RowLister *l, uint32_t a, uint32_t b, RowKind kind)
{
    if (a != NONE)
        l->position_of[SIDE_A][a] = l->line_pairs.count;
    if (b != NONE)
        l->position_of[SIDE_B][b] = l->line_pairs.count;
    ARRAY_PUSH(&l->scratch, &l->line_pairs,
               (LinePair){{a, b}, l->task->is_profile ? ROW_SAME : kind});
}

/* Rows of A alone and rows of B alone, which have nothing to do with each other. */
static void face_strangers(RowLister *l, Range a, Range b)
{
    for (uint32_t i = 0; i < MAX(a.count, b.count); i++)
        face(l, i < a.count ? l->rows.items[a.first + i].line[SIDE_A] : NONE,
             i < b.count ? l->rows.items[b.first + i].line[SIDE_B] : NONE, ROW_CHANGED);
}

static Range rows_lacking(const Rows *rows, uint32_t first, int side)
{
    uint32_t end = first;
    while (end < rows->count && rows->items[end].line[side] == NONE)
        end++;
    return (Range){first, end - first};
}

/* The place opposite a routine is for its other form, not for a constant that it has taken in. */
static bool can_face(const RowLister *l, uint32_t a, uint32_t b)
{
    return !line_on(l, SIDE_B, b).fold ||
           l->task->d->sides[SIDE_A]->sites.of_statement[heart_of(line_on(l, SIDE_A, a))] != NONE;
}

/* Lines that went stand beside those that came, and level with their counterparts. The lines of B
 * in a run follow each other. Returns the row after the run. */
static uint32_t face_run(RowLister *l, uint32_t first)
{
    const Rows *rows = &l->rows;
    Range a = rows_lacking(rows, first, SIDE_B), b = rows_lacking(rows, range_end(a), SIDE_A);
    for (uint32_t i = first, end = range_end(a); i < end && b.count; i++) {
        uint32_t line = rows->items[i].line[SIDE_A], other = rows->counterparts[line];
        Range lines_of_b = {rows->items[b.first].line[SIDE_B], b.count};
        if (!range_holds(lines_of_b, other) || !can_face(l, line, other))
            continue;
        uint32_t skipped = other - lines_of_b.first;
        face_strangers(l, (Range){a.first, i - a.first}, (Range){b.first, skipped});
        face(l, line, other, ROW_OPPOSED);
        a = (Range){i + 1, end - i - 1};
        b = (Range){b.first + skipped + 1, b.count - skipped - 1};
    }
    face_strangers(l, a, b);
    return range_end(b);
}

/* A patch only counts such a change. */
static bool hides_change(const RowLister *l, Line line)
{
    const ChangeMap *map = &l->task->part->map;
    if (!line.fold)
        return is_changed(match_at(map, SIDE_B, line.statement));
    FOR_EACH (const uint32_t, statement, &line.fold->site->statements)
        if (is_changed(match_at(map, SIDE_B, *statement)))
            return true;
    return false;
}

/* Where no line has changed, what is left to show is another order or another type. */
static void mark_reordered(RowLister *l)
{
    FOR_EACH (const LinePair, line_pair, &l->line_pairs)
        if (line_pair->kind != ROW_SAME)
            return;
    FOR_EACH (LinePair, line_pair, &l->line_pairs) {
        Line a = line_on(l, SIDE_A, line_pair->line[SIDE_A]),
             b = line_on(l, SIDE_B, line_pair->line[SIDE_B]);
        if (!equals(spell_line(&l->scratch, &l->speller, SIDE_A, a),
                    spell_line(&l->scratch, &l->speller, SIDE_B, b)) ||
            (line_pair > l->line_pairs.items &&
             line_pair->line[SIDE_A] != line_pair[-1].line[SIDE_A] + 1))
            line_pair->kind = ROW_MINOR;
    }
}

static void face_all(RowLister *l)
{
    for (int side = 0; side < SIDES; side++)
        l->position_of[side] = new_indices(&l->scratch, l->rows.bodies[side].lines.count);
    for (uint32_t i = 0; i < l->rows.count;) {
        Row row = l->rows.items[i];
        if (is_one_sided(row)) {
            i = face_run(l, i);
            continue;
        }
        face(l, row.line[SIDE_A], row.line[SIDE_B],
             hides_change(l, line_on(l, SIDE_B, row.line[SIDE_B])) ? ROW_MINOR : ROW_SAME);
        i++;
    }
    if (is_paired(l->task->part) && l->task->part->is_changed)
        mark_reordered(l);
}

/* ---- Which rows get room ---- */

static Range rows_round(const RowLister *l, uint32_t position, uint32_t reach)
{
    uint32_t first = position - MIN(position, reach);
    return (Range){first, MIN(position + reach + 1, l->line_pairs.count) - first};
}

static const Tier *find_tiers(RowLister *l)
{
    Tier *tiers = ARENA_NEW(&l->scratch, Tier, l->line_pairs.count);
    for (uint32_t i = 0, in_hunk = 0, first_rows = 0; i < l->line_pairs.count; i++) {
        RowKind kind = l->task->is_profile ? ROW_CHANGED : l->line_pairs.items[i].kind,
                nearby = kind;
        FOR_EACH_INDEX (j, rows_round(l, i, CONTEXT_ROWS))
            nearby = MAX(nearby, l->line_pairs.items[j].kind);
        in_hunk = nearby > ROW_MINOR ? in_hunk + (kind > ROW_MINOR) : 0;
        if (nearby > ROW_MINOR && first_rows++ < FIRST_ROWS)
            tiers[i] = TIER_FIRST;
        else if (kind > ROW_MINOR)
            tiers[i] = in_hunk <= START_OF_HUNK ? TIER_START_OF_HUNK : TIER_CHANGE;
        else if (nearby > ROW_MINOR)
            tiers[i] = TIER_CONTEXT;
        else
            tiers[i] = kind == ROW_MINOR     ? TIER_MINOR
                       : nearby == ROW_MINOR ? TIER_MINOR_CONTEXT
                                             : TIER_REST;
    }
    return tiers;
}

static const uint32_t *rank_rows(RowLister *l)
{
    const Tier *tiers = find_tiers(l);
    uint32_t *ranks = new_indices(&l->scratch, l->line_pairs.count), firsts[TIER_COUNT], next = 0;
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        firsts[tier] = next;
        for (uint32_t i = 0; i < l->line_pairs.count; i++)
            ranks[i] = tiers[i] == tier ? next++ : ranks[i];
    }
    l->listing->urgent = firsts[TIER_CONTEXT];
    l->listing->needed = firsts[TIER_REST];
    return ranks;
}

/* A statement that is noise has no row, so the next one stands for it. */
static uint32_t position_of_statement(const RowLister *l, int side, uint32_t statement)
{
    Range statements = l->task->part->map.sides[side].statements;
    for (; range_holds(statements, statement); statement++)
        if (line_with(&l->rows, side, statement) != NONE)
            return l->position_of[side][line_with(&l->rows, side, statement)];
    return NONE;
}

/* To cite the head is to cite the whole function. */
static const bool *place_citations(RowLister *l)
{
    bool *is_wanted = ARENA_NEW(&l->scratch, bool, l->line_pairs.count);
    FOR_EACH (const Cited, cited, &l->task->cited) {
        int side = cited->citation->side;
        if (cited->statement != l->task->part->map.sides[side].statements.first)
            cited->citation->row = position_of_statement(l, side, cited->statement);
        uint32_t row = cited->citation->row;
        FOR_EACH_INDEX (i, rows_round(l, row == NONE ? 0 : row, ROWS_ROUND_CITATION))
            is_wanted[i] = true;
    }
    return is_wanted;
}

/* ---- Printing ---- */

static Strings unfolded(RowLister *l, int side, const Fold *fold)
{
    Arena *arena = &l->task->arena;
    const Module *module = l->rows.bodies[side].module;
    Strings lines = {0};
    FOR_EACH (const uint32_t, index, &fold->site->statements) {
        const Statement *statement = statement_at(module, *index);
        if (is_noise(module, statement))
            continue;
        Text text = {.arena = &l->scratch};
        print_statement(&(Printer){.out = &text, .module = module}, statement);
        ARRAY_PUSH(arena, &lines,
                   arena_format(arena, "%u  %s", statement->line, text_string(&text)));
    }
    l->listing->inside_lines += lines.count;
    return lines;
}

static void note_loop(const RowLister *l, int side, uint32_t line, ListingCell *cell)
{
    const Graph *graph =
        graph_of(&l->task->d->sides[side]->graphs, l->task->part->pair->function[side]);
    uint32_t statement = line_on(l, side, line).statement, index = block_of(graph, statement)->loop;
    if (index == NONE || !line)
        return;
    const Loop *loop = &graph->loops.items[index];
    cell->depth = loop->depth;
    cell->trips = course_of(graph, index)->trips;
    cell->opens_loop = block_index(graph, statement) == loop->header &&
                       block_index(graph, line_on(l, side, line - 1).statement) != loop->header;
}

static void copy_note(const RowLister *l, const LineNote *note, ListingCell *cell)
{
    cell->is_copy = note->is_copy;
    cell->note = note->text ? arena_string(&l->task->arena, note->text) : NULL;
    if (note->text && note->line != NONE)
        cell->noted = (Citation){.side = note->side,
                                 .listing = l->listing,
                                 .row = l->position_of[note->side][note->line]};
    else if (note->text && note->part != NONE)
        cell->noted = (Citation){.listing = &l->task->listings[note->part], .row = NONE};
}

static ListingCell print_cell(RowLister *l, int side, uint32_t index)
{
    Arena *arena = &l->task->arena;
    const Analysis *analysis = l->task->d->sides[side];
    Line line = line_on(l, side, index);
    Text own = {.arena = &l->scratch};
    print_line(&(Printer){.out = &own, .module = &analysis->module}, line);
    ListingCell cell = {.text = spell_line(arena, &l->speller, side, line),
                        .own_text = arena_copy(arena, own.bytes, own.length),
                        .line = statement_at(&analysis->module, heart_of(line))->line,
                        .owner = analysis->owners[heart_of(line)],
                        .routine = line.fold ? line.fold->site->routine : NO_ROUTINE};
    if (line.fold && l->listing->inside_lines / INSIDE_LINES_PER_ROW < l->task->most_rows)
        cell.inside = unfolded(l, side, line.fold);
    note_loop(l, side, index, &cell);
    copy_note(l, &l->notes[side][index], &cell);
    return cell;
}

static ListingRow print_row(RowLister *l, LinePair line_pair)
{
    ListingRow row = {.kind = line_pair.kind, .cause = UNEXPLAINED};
    for (int side = 0; side < SIDES; side++) {
        if (line_pair.line[side] == NONE)
            continue;
        row.cells[side] = print_cell(l, side, line_pair.line[side]);
        CauseId cause =
            line_pair.kind == ROW_SAME
                ? UNEXPLAINED
                : l->task->d->causes[side][heart_of(line_on(l, side, line_pair.line[side]))];
        row.cause = cause < UNEXPLAINED ? cause : row.cause;
    }
    return row;
}

static uint64_t text_key(const ListingCell *cell, int side)
{
    return hash_mix(hash_string(cell->text), (uint64_t)side);
}

/* A line that goes and comes again as it was would be a riddle without a note. */
static void explain_equal_texts(RowLister *l)
{
    Map changed = {0};
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH (ListingRow, row, &l->listing->rows)
            for (int side = 0; side < SIDES && row->kind > ROW_MINOR; side++) {
                ListingCell *cell = &row->cells[side];
                if (cell->text && !pass)
                    map_put(&l->scratch, &changed, text_key(cell, side), true);
                if (!cell->text || !pass || cell->note ||
                    map_get(&changed, text_key(cell, side ^ 1)) == NONE)
                    continue;
                LineNote note = note_on_equal_text(&l->scratch, &l->rows, side,
                                                   l->line_pairs.items[row->position].line[side]);
                note.is_copy = cell->is_copy;
                copy_note(l, &note, cell);
            }
}

static void count_change(RowLister *l, LinePair line_pair)
{
    l->listing->change_count++;
    for (int side = 0; side < SIDES; side++)
        if (line_pair.line[side] != NONE) {
            uint32_t statement = heart_of(line_on(l, side, line_pair.line[side]));
            l->listing->changed_lines[side][l->task->d->sides[side]->owners[statement]]++;
        }
}

void list_function(ListingTask *task)
{
    FunctionListing *listing = &task->listings[task->part - task->d->parts.items];
    RowLister l = {.task = task, .listing = listing};
    l.rows = read_rows(&l.scratch, task->d, task->part,
                       (PatchOptions){.unfolds = task->d->request->unfolds, .keeps_helpers = true});
    l.speller = open_row_speller(&l.scratch, &l.rows);
    face_all(&l);
    for (int side = 0; side < SIDES; side++)
        l.notes[side] = find_line_notes(&l.scratch, &l.rows, &l.line_pairs, side);
    const uint32_t *ranks = rank_rows(&l);
    const bool *is_wanted = place_citations(&l);
    listing->minor = l.rows.minor;
    listing->row_count = l.line_pairs.count;
    listing->ranks_kept = MIN(task->most_rows, l.line_pairs.count);
    listing->plain_ranks_kept = MIN(task->most_plain_rows, listing->needed);
    for (uint32_t i = 0; i < l.line_pairs.count; i++) {
        bool is_change = l.line_pairs.items[i].kind != ROW_SAME;
        if (ranks[i] < (is_change ? task->most_plain_rows : task->most_rows) || is_wanted[i]) {
            ListingRow row = print_row(&l, l.line_pairs.items[i]);
            row.position = i;
            row.changes_before = listing->change_count;
            row.rank = ranks[i];
            ARRAY_PUSH(&task->arena, &listing->rows, row);
        }
        if (is_change)
            count_change(&l, l.line_pairs.items[i]);
    }
    explain_equal_texts(&l);
    arena_free(&l.scratch);
}

/* ---- Outside functions ---- */

static ListingRow scope_row(const Hunk *hunk, uint32_t position)
{
    ListingRow row = {.kind = hunk->rows.count == SIDES ? ROW_OPPOSED : ROW_CHANGED,
                      .cause = hunk->cause,
                      .position = position,
                      .changes_before = position,
                      .rank = position};
    FOR_EACH (const PatchRow, printed, &hunk->rows) {
        int side = printed->cells[SIDE_A].text ? SIDE_A : SIDE_B;
        const PatchCell *cell = &printed->cells[side];
        row.cells[side] = (ListingCell){
            .text = cell->text, .line = cell->line, .owner = cell->owner, .routine = NO_ROUTINE};
    }
    return row;
}

/* Only what has changed there is listed. */
void list_module_scope(ListingTask *task)
{
    FunctionListing *listing = &task->listings[0];
    FunctionPatch patch = {0};
    Map row_of_line = {0};
    add_module_hunks(&task->arena, task->d, NONE, &patch);
    FOR_EACH (const Hunk, hunk, &patch.hunks) {
        for (int side = 0; side < SIDES; side++)
            map_at(&task->arena, &row_of_line, (uint64_t)hunk->line[side] * SIDES + side,
                   listing->rows.count);
        ListingRow row = scope_row(hunk, listing->rows.count);
        for (int side = 0; side < SIDES; side++)
            listing->changed_lines[side][row.cells[side].owner] += row.cells[side].text != NULL;
        ARRAY_PUSH(&task->arena, &listing->rows, row);
    }
    listing->row_count = listing->change_count = listing->urgent = listing->needed =
        listing->ranks_kept = listing->plain_ranks_kept = listing->rows.count;
    listing->is_changed = listing->rows.count;
    FOR_EACH (const Cited, cited, &task->cited)
        cited->citation->row =
            map_get(&row_of_line, (uint64_t)cited->citation->line * SIDES + cited->citation->side);
}

/* Says of a changed line where it moved, which function it is an inlined copy of, or why it counts
 * as changed though it reads the same. */
#include "analyze/compare/listing_rows.h"
#include "analyze/facts/symbols.h"
#include "analyze/graph/operands.h"

typedef struct {
    Arena *arena;
    const Rows *rows;
    const ChangeMap *map;
    int side;
    LineNote *notes;
    Map calls_of;
} NoteBuilder;

static const Module *module_on(const NoteBuilder *n, int side)
{
    return n->rows->bodies[side].module;
}

static uint32_t statement_on(const NoteBuilder *n, int side, uint32_t line)
{
    return heart_of(n->rows->bodies[side].lines.items[line]);
}

static CauseId cause_on(const NoteBuilder *n, int side, uint32_t line)
{
    return line == NONE ? UNEXPLAINED : n->rows->d->causes[side][statement_on(n, side, line)];
}

LineNote note_on_line(Arena *arena, const Rows *rows, const char *words, int side,
                      uint32_t statement)
{
    const Body *body = &rows->bodies[side];
    uint32_t line = line_with(rows, side, statement);
    uint32_t shown = line == NONE ? statement : heart_of(body->lines.items[line]);
    return (LineNote){
        .text = arena_format(arena, "%s line %u", words, statement_at(body->module, shown)->line),
        .side = side,
        .line = line,
        .part = NONE};
}

static void note_move(NoteBuilder *n, uint32_t line)
{
    uint32_t statement = statement_on(n, n->side, line);
    uint32_t partner = partner_statement(n->map, n->side, statement);
    if (partner != NONE && match_at(n->map, n->side, statement)->differences & DIFFERS_IN_PLACE)
        n->notes[line] =
            note_on_line(n->arena, n->rows, n->side == SIDE_A ? "moved to B" : "moved from A",
                         n->side ^ 1, partner);
}

/* What a line calls, if the other side has inlined that; otherwise NULL. */
static const Operand *inlined_callee(const NoteBuilder *n, int side, uint32_t line)
{
    if (cause_on(n, side, line) != CAUSE_INLINING)
        return NULL;
    const Operand *callee = call_target(
        module_on(n, side), statement_at(module_on(n, side), statement_on(n, side, line)));
    return callee && callee->kind == OPERAND_FUNCTION ? callee : NULL;
}

static LineNote note_on_callee(const NoteBuilder *n, const char *words, int side,
                               const Operand *callee)
{
    const Module *module = module_on(n, side);
    const char *name = demangle(n->arena, name_text(module, operand_name(module, callee)));
    return (LineNote){
        .text = arena_format(n->arena, "%s %s", words, unqualified_name(n->arena, name)),
        .line = NONE,
        .part = has_body(module, callee) ? n->rows->d->part_of[side][callee->id] : NONE};
}

/* The calls that one run of changed rows has on the other side, numbered through the function. */
typedef struct {
    const Operand *callee; /* NULL if there are none */
    uint32_t first, count;
    bool is_mixed; /* they go to several functions */
} Calls;

static Calls calls_in(NoteBuilder *n, const LinePair *run, uint32_t count)
{
    Calls calls = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Operand *callee = inlined_callee(n, n->side ^ 1, run[i].line[n->side ^ 1]);
        if (!callee)
            continue;
        uint32_t number = ++*map_at(n->arena, &n->calls_of, callee->id, 0);
        calls.first = calls.count++ ? calls.first : number;
        calls.is_mixed |= calls.callee && calls.callee->id != callee->id;
        calls.callee = callee;
    }
    return calls;
}

/* For each line its copy, if they are the same operations so many times over; otherwise NULL. */
static const uint32_t *copies_by_order(const NoteBuilder *n, const Indices *lines, uint32_t copies)
{
    const Module *module = module_on(n, n->side);
    uint32_t period = lines->count / copies, *copy_of = new_indices(n->arena, lines->count);
    for (uint32_t i = 0; i < lines->count; i++) {
        if (lines->count % copies)
            return NULL;
        const Statement *own = statement_at(module, statement_on(n, n->side, lines->items[i])),
                        *first = statement_at(module,
                                              statement_on(n, n->side, lines->items[i % period]));
        if (own->kind != first->kind || (is_instruction(own) && own->id != first->id))
            return NULL;
        copy_of[i] = i / period;
    }
    return copy_of;
}

/* The copy of the earlier lines that a statement reads: NONE if it reads none, `mixed` if two. */
static uint32_t copy_read_by(const NoteBuilder *n, const Statement *statement,
                             const Map *copy_of_statement, uint32_t mixed)
{
    const Graph *graph =
        graph_of(&n->rows->d->sides[n->side]->graphs, n->rows->part->pair->function[n->side]);
    uint32_t copy = NONE;
    FOR_EACH_INDEX (i, statement->operands) {
        uint32_t definition = graph->module->operands.items[i].flags & IS_READ
                                  ? graph->definition_at[i - graph->first_operand]
                                  : NONE;
        uint32_t read =
            definition == NONE
                ? NONE
                : map_get(copy_of_statement, graph->definitions.items[definition].statement);
        if (read != NONE)
            copy = copy == NONE || copy == read ? read : mixed;
    }
    return copy;
}

/* Likewise if the compiler has interleaved them, but they form as many separate chains of values.
 */
static const uint32_t *copies_by_flow(const NoteBuilder *n, const Indices *lines, uint32_t copies)
{
    uint32_t *copy_of = new_indices(n->arena, lines->count), chains = 0;
    Map copy_of_statement = {0};
    for (uint32_t i = 0; i < lines->count; i++) {
        uint32_t statement = statement_on(n, n->side, lines->items[i]);
        uint32_t copy = copy_read_by(n, statement_at(module_on(n, n->side), statement),
                                     &copy_of_statement, copies);
        copy_of[i] = copy == NONE ? chains++ : copy;
        if (copy_of[i] >= copies)
            return NULL;
        map_put(n->arena, &copy_of_statement, statement, copy_of[i]);
    }
    return chains == copies ? copy_of : NULL;
}

/* The map does not tell which call an inlined line stands for. Where neither order nor flow does,
 * the copies share one note; and they are named only if the run has one callee. */
static void note_inlined_run(NoteBuilder *n, const LinePair *run, uint32_t count)
{
    Calls calls = calls_in(n, run, count);
    Indices lines = {0};
    if (!calls.count)
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t line = run[i].line[n->side];
        if (cause_on(n, n->side, line) == CAUSE_INLINING && !inlined_callee(n, n->side, line))
            ARRAY_PUSH(n->arena, &lines, line);
    }
    const uint32_t *copy_of = copies_by_order(n, &lines, calls.count);
    copy_of = copy_of ? copy_of : copies_by_flow(n, &lines, calls.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        LineNote *note = &n->notes[lines.items[i]];
        if (!calls.is_mixed && (!i || (copy_of && copy_of[i] != copy_of[i - 1])))
            *note = note_on_callee(
                n,
                copy_of ? arena_format(n->arena, "inlined copy %u of", calls.first + copy_of[i])
                        : arena_format(n->arena, "inlined copies %u to %u of", calls.first,
                                       calls.first + calls.count - 1),
                n->side ^ 1, calls.callee);
        note->is_copy = true;
    }
}

static void note_inlining(NoteBuilder *n, const LinePairs *line_pairs)
{
    for (uint32_t first = 0, end = 0; first < line_pairs->count; first = ++end) {
        while (end < line_pairs->count && line_pairs->items[end].kind > ROW_MINOR)
            end++;
        note_inlined_run(n, line_pairs->items + first, end - first);
    }
    Map calls_of = {0};
    for (uint32_t line = 0; line < n->rows->bodies[n->side].lines.count; line++) {
        const Operand *callee = inlined_callee(n, n->side, line);
        if (callee)
            n->notes[line] = note_on_callee(
                n,
                arena_format(n->arena, "inlined in %s: call %u of", side_name(n->side ^ 1),
                             ++*map_at(n->arena, &calls_of, callee->id, 0)),
                n->side, callee);
    }
}

const LineNote *find_line_notes(Arena *arena, const Rows *rows, const LinePairs *line_pairs,
                                int side)
{
    uint32_t lines = rows->bodies[side].lines.count;
    NoteBuilder n = {.arena = arena,
                     .rows = rows,
                     .map = &rows->part->map,
                     .side = side,
                     .notes = ARENA_NEW(arena, LineNote, lines)};
    if (!is_paired(rows->part) || !rows->part->is_changed)
        return n.notes;
    note_copies(arena, rows, side, n.notes);
    FOR_EACH (const LinePair, line_pair, line_pairs)
        if (line_pair->kind > ROW_MINOR && line_pair->line[side] != NONE)
            note_move(&n, line_pair->line[side]);
    note_inlining(&n, line_pairs);
    return n.notes;
}

/* ---- Lines that read the same ---- */

static LineNote plain_note(const char *text)
{
    return (LineNote){.text = text, .line = NONE, .part = NONE};
}

/* The first register that two partners get from places that are no partners. */
static LineNote note_other_input(Arena *arena, const Rows *rows, int side, uint32_t statement,
                                 uint32_t partner)
{
    const Graph *own = graph_of(&rows->d->sides[side]->graphs, rows->part->pair->function[side]),
                *other = graph_of(&rows->d->sides[side ^ 1]->graphs,
                                  rows->part->pair->function[side ^ 1]);
    Range operands = statement_at(own->module, statement)->operands,
          others = statement_at(other->module, partner)->operands;
    for (uint32_t i = 0; i < operands.count && operands.count == others.count; i++) {
        const Operand *operand = &own->module->operands.items[operands.first + i];
        if (!(operand->flags & IS_READ))
            continue;
        const Statement *writer = writer_of(own, operand),
                        *theirs =
                            writer_of(other, &other->module->operands.items[others.first + i]);
        if (!writer && theirs)
            return plain_note("an input is set in several places");
        if (writer && (!theirs || partner_statement(&rows->part->map, side,
                                                    statement_index(own->module, writer)) !=
                                      statement_index(other->module, theirs)))
            return note_on_line(arena, rows, "an input comes from", side,
                                statement_index(own->module, writer));
    }
    return plain_note("its registers are set or read by other lines");
}

LineNote note_on_equal_text(Arena *arena, const Rows *rows, int side, uint32_t index)
{
    Line line = rows->bodies[side].lines.items[index];
    if (line.fold)
        return plain_note("it differs inside, or in its place");
    const Match *match = match_at(&rows->part->map, side, line.statement);
    uint32_t partner = partner_statement(&rows->part->map, side, line.statement);
    if (partner == NONE)
        return plain_note(side == SIDE_A ? "B has none in this place" : "A has none in this place");
    if (match->differences & DIFFERS_IN_INPUT)
        return note_other_input(arena, rows, side, line.statement, partner);
    return note_on_line(arena, rows, side == SIDE_A ? "compare with B" : "compare with A", side ^ 1,
                        partner);
}

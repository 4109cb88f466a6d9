/* Says of a changed line where it moved, which line it repeats, or which function it is an inlined
 * copy of. */
#include "analyze/compare/listing_rows.h"
#include "analyze/facts/symbols.h"
#include "support/hash.h"

/* Paired instructions of one form whose partners share a loop. The map names one of them as the
 * original of all their copies, though each iteration repeats them in order. */
typedef struct {
    Indices members;
    uint32_t original;
    bool has_other_originals;
} Peers;

typedef struct {
    Arena *arena;
    const Rows *rows;
    const ChangeMap *map;
    int side;
    LineNote *notes;
    ARRAY(Peers) peers;
    Map peers_of_key, copies_of, calls_of;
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

/* NULL unless the statement is an instruction whose partner is in a loop. */
static Peers *peers_of(NoteBuilder *n, uint32_t statement)
{
    const Statement *own = statement_at(module_on(n, n->side), statement);
    uint32_t partner = partner_statement(n->map, n->side, statement);
    if (partner == NONE || !is_instruction(own))
        return NULL;
    const Graph *other = graph_of(&n->rows->d->sides[n->side ^ 1]->graphs,
                                  n->rows->part->pair->function[n->side ^ 1]);
    uint32_t loop = block_of(other, partner)->loop;
    if (loop == NONE)
        return NULL;
    uint32_t index = *map_at(n->arena, &n->peers_of_key, hash_mix(own->id, loop), n->peers.count);
    if (index == n->peers.count)
        ARRAY_PUSH(n->arena, &n->peers, (Peers){.original = NONE});
    return &n->peers.items[index];
}

static uint32_t original_of(const NoteBuilder *n, uint32_t statement)
{
    const Match *match = match_at(n->map, n->side, statement);
    Range statements = n->map->sides[n->side].statements;
    return match->state == STATE_COPY && match->original < statements.count
               ? statements.first + match->original
               : NONE;
}

static void find_peers(NoteBuilder *n)
{
    FOR_EACH (const Line, line, &n->rows->bodies[n->side].lines) {
        uint32_t statement = heart_of(*line), original = original_of(n, statement);
        Peers *peers = peers_of(n, original == NONE ? statement : original);
        if (peers && original == NONE) {
            ARRAY_PUSH(n->arena, &peers->members, statement);
        } else if (peers) {
            peers->has_other_originals |= peers->original != NONE && peers->original != original;
            peers->original = original;
        }
    }
}

static LineNote note_on(const NoteBuilder *n, const char *words, int side, uint32_t statement)
{
    uint32_t line = line_with(n->rows, side, statement);
    uint32_t shown = line == NONE ? statement : statement_on(n, side, line);
    return (LineNote){.text = arena_format(n->arena, "%s line %u", words,
                                           statement_at(module_on(n, side), shown)->line),
                      .side = side,
                      .line = line,
                      .part = NONE};
}

static void note_copy(NoteBuilder *n, uint32_t line, uint32_t original)
{
    uint32_t earlier = (*map_at(n->arena, &n->copies_of, original, 0))++;
    const Peers *peers =
        cause_on(n, n->side, line) == CAUSE_UNROLLING ? peers_of(n, original) : NULL;
    if (peers && peers->members.count && !peers->has_other_originals) {
        original = peers->members.items[earlier % peers->members.count];
        earlier /= peers->members.count;
    }
    n->notes[line] =
        note_on(n, arena_format(n->arena, "copy %u of", earlier + 1), n->side, original);
    n->notes[line].is_copy = true;
}

static void note_line(NoteBuilder *n, uint32_t line)
{
    uint32_t statement = statement_on(n, n->side, line), original = original_of(n, statement);
    uint32_t partner = partner_statement(n->map, n->side, statement);
    if (original != NONE)
        note_copy(n, line, original);
    else if (partner != NONE &&
             match_at(n->map, n->side, statement)->differences & DIFFERS_IN_PLACE)
        n->notes[line] =
            note_on(n, n->side == SIDE_A ? "moved to B" : "moved from A", n->side ^ 1, partner);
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
    find_peers(&n);
    FOR_EACH (const LinePair, line_pair, line_pairs)
        if (line_pair->kind > ROW_MINOR && line_pair->line[side] != NONE)
            note_line(&n, line_pair->line[side]);
    note_inlining(&n, line_pairs);
    return n.notes;
}

/* Says which line a changed line repeats. The change map only knows that it is like one: a line is
 * named here where no other can be meant. */
#include "analyze/compare/listing_rows.h"
#include "analyze/values/alias.h"
#include "support/hash.h"

enum { MOST_CANDIDATES = 32 };

typedef struct {
    Arena *arena;
    const Rows *rows;
    const ChangeMap *map;
    int side;
    const Module *module;
    const Graph *graph, *other_graph;
    /* By operation, the instructions in the other side's loops: for each, its partner or NONE. */
    ARRAY(Indices) candidates;
    Map candidates_of_key, copies_of;
} CopyFinder;

static uint64_t operation_key(const Form *form)
{
    return hash_mix(hash_mix(form->opcode, form->lanes), form->type.bits);
}

static void find_candidates(CopyFinder *f)
{
    const Module *other = f->other_graph->module;
    FOR_EACH (const Line, line, &f->rows->bodies[f->side ^ 1].lines) {
        const Statement *statement = statement_at(other, line->statement);
        if (line->fold || !is_instruction(statement) ||
            !loop_depth(f->other_graph, line->statement))
            continue;
        uint32_t index = *map_at(f->arena, &f->candidates_of_key,
                                 operation_key(form_of(other, statement)), f->candidates.count);
        if (index == f->candidates.count)
            ARRAY_PUSH(f->arena, &f->candidates, (Indices){0});
        ARRAY_PUSH(f->arena, &f->candidates.items[index],
                   partner_statement(f->map, f->side ^ 1, line->statement));
    }
}

/* Both compute on the same values, or read the same address. */
static bool has_same_inputs(const CopyFinder *f, const Statement *copy, const Statement *original)
{
    Frame *frame = frame_of(f->graph);
    const Operand *address = address_of(f->module, copy);
    if (copy->id != original->id)
        return false;
    if (address)
        return has_opcode(f->module, copy, OP_LD) &&
               address_value(frame, address) ==
                   address_value(frame, address_of(f->module, original));
    if (!is_computation(f->module, copy))
        return false;
    Values own = input_values(frame, copy), other = input_values(frame, original);
    bool is_same = own.count == other.count;
    for (uint32_t i = 0; is_same && i < own.count; i++)
        is_same = own.items[i] == other.items[i];
    return is_same;
}

/* Whether every iteration has the same in this operand: the rolled loop does not set it. */
static bool is_invariant(const CopyFinder *f, const Operand *operand)
{
    if (operand->kind != OPERAND_REGISTER)
        return true;
    const Statement *writer = writer_of(f->graph, operand);
    if (!writer || has_opcode(f->module, writer, OP_MOV)) /* it may start what the loop carries */
        return false;
    uint32_t rolled = partner_statement(f->map, f->side, statement_index(f->module, writer));
    return rolled != NONE && !loop_depth(f->other_graph, rolled);
}

static bool may_be_iteration_of(const CopyFinder *f, const Statement *copy,
                                const Statement *original)
{
    Frame *frame = frame_of(f->graph);
    if (!is_instruction(original) || copy->id != original->id ||
        copy->operands.count != original->operands.count)
        return false;
    const Operand *address = address_of(f->module, copy);
    if (address)
        return address_base(address_value(frame, address)) ==
               address_base(address_value(frame, address_of(f->module, original)));
    const Operand *own = f->module->operands.items + copy->operands.first;
    FOR_EACH_OPERAND (operand, f->module, original) {
        const Operand *repeated = own++;
        if (is_group(operand) || is_group(repeated) || operand->flags & IS_WRITTEN ||
            operand->kind == OPERAND_FUNCTION || !is_invariant(f, operand))
            continue;
        if (operand_value(frame, operand, (Type){0}) != operand_value(frame, repeated, (Type){0}))
            return false;
    }
    return true;
}

/* The one instruction of an unrolled loop that a statement can repeat, or NONE. */
static uint32_t unrolled_original(const CopyFinder *f, const Statement *copy)
{
    uint32_t index = map_get(&f->candidates_of_key, operation_key(form_of(f->module, copy)));
    if (index == NONE || f->candidates.items[index].count > MOST_CANDIDATES)
        return NONE;
    uint32_t found = NONE;
    FOR_EACH (const uint32_t, candidate, &f->candidates.items[index]) {
        if (*candidate != NONE &&
            !may_be_iteration_of(f, copy, statement_at(f->module, *candidate)))
            continue;
        if (*candidate == NONE || found != NONE)
            return NONE;
        found = *candidate;
    }
    return found;
}

static LineNote note_copy(CopyFinder *f, uint32_t statement)
{
    const Statement *copy = statement_at(f->module, statement);
    Range statements = f->map->sides[f->side].statements;
    uint32_t original = match_at(f->map, f->side, statement)->original;
    if (original >= statements.count)
        return (LineNote){0};
    original += statements.first;
    const char *words;
    if (f->rows->d->causes[f->side][statement] == CAUSE_UNROLLING) {
        original = unrolled_original(f, copy);
        if (original == NONE)
            return (LineNote){0};
        words =
            arena_format(f->arena, "copy %u of", ++*map_at(f->arena, &f->copies_of, original, 0));
    } else if (has_same_inputs(f, copy, statement_at(f->module, original))) {
        words = has_opcode(f->module, copy, OP_LD) ? "same address as" : "same value as";
    } else {
        return (LineNote){0};
    }
    uint32_t line = line_with(f->rows, f->side, original);
    if (line == NONE || f->rows->bodies[f->side].lines.items[line].fold)
        return (LineNote){0};
    LineNote note = note_on_line(f->arena, f->rows, words, f->side, original);
    note.is_copy = true;
    return note;
}

void note_copies(Arena *arena, const Rows *rows, int side, LineNote *notes)
{
    const uint32_t *functions = rows->part->pair->function;
    CopyFinder f = {.arena = arena,
                    .rows = rows,
                    .map = &rows->part->map,
                    .side = side,
                    .module = rows->bodies[side].module,
                    .graph = graph_of(&rows->d->sides[side]->graphs, functions[side]),
                    .other_graph =
                        graph_of(&rows->d->sides[side ^ 1]->graphs, functions[side ^ 1])};
    find_candidates(&f);
    for (uint32_t i = 0; i < rows->bodies[side].lines.count; i++) {
        Line line = rows->bodies[side].lines.items[i];
        if (!line.fold && match_at(f.map, side, line.statement)->state == STATE_COPY)
            notes[i] = note_copy(&f, line.statement);
    }
}

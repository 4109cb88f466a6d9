/* Loops make these statements depend on each other, so all that lie near the site are taken on
 * trust, and then struck off until the rest hold together. */
#include "analyze/routines/completion.h"

#include "analyze/routines/growth.h"
#include "analyze/routines/operations.h"
#include "analyze/routines/origins.h"
#include "analyze/routines/shape.h"
#include "analyze/routines/sites.h"

enum { LONGEST_GAP = 96, MAX_ROUNDS = 12, MAX_ACCESSES = 16 };

Completion completion_open(Arena *arena, Sites *sites, const Graph *graph)
{
    return (Completion){.arena = arena,
                        .sites = sites,
                        .graph = graph,
                        .candidate_for =
                            ARENA_NEW(arena, uint32_t, graph->function->statements.count),
                        .input_of = ARENA_NEW(arena, uint32_t, graph->function->registers.count)};
}

static uint32_t *candidate_mark(const Completion *c, uint32_t statement)
{
    return &c->candidate_for[statement - c->graph->function->statements.first];
}

static uint32_t *input_mark(const Completion *c, const Operand *reg)
{
    return &c->input_of[reg->id - c->graph->function->registers.first];
}

static bool is_member(const Completion *c, uint32_t statement)
{
    return c->sites->of_statement[statement] == c->site;
}

static bool is_inside(const Completion *c, uint32_t statement)
{
    return is_member(c, statement) || *candidate_mark(c, statement) == c->site + 1;
}

/* A routine reads its own tables and stack, and nothing else. */
static bool could_be_in_routine(const Module *module, const Statement *statement)
{
    const Form *form = form_of(module, statement);
    if (form->class == CLASS_MEMORY)
        return form->space == SPACE_LOCAL || (form->opcode == OP_LD && form->space != SPACE_PARAM);
    return !form->has_effect || form->opcode == OP_BRA || form->modifiers & MOD_CC;
}

static void propose(Completion *c, uint32_t index)
{
    const Statement *statement = statement_at(c->graph->module, index);
    if (is_instruction(statement) && c->sites->of_statement[index] == NONE &&
        !is_inside(c, index) && could_be_in_routine(c->graph->module, statement)) {
        *candidate_mark(c, index) = c->site + 1;
        ARRAY_PUSH(c->arena, &c->candidates, index);
    }
}

static void propose_gap(Completion *c, uint32_t from, int step)
{
    Range body = c->graph->function->statements;
    uint32_t index = from + step;
    for (int length = 0; length < LONGEST_GAP && index > body.first && index < range_end(body) &&
                         c->sites->of_statement[index] == NONE;
         index += step) {
        propose(c, index);
        length += is_instruction(statement_at(c->graph->module, index));
    }
}

/* Hoisted constants, copies, and the blocks for special cases that were laid out far away. */
static void propose_writers(Completion *c, uint32_t member)
{
    FOR_EACH_OPERAND (operand, c->graph->module, statement_at(c->graph->module, member)) {
        if (operand->kind != OPERAND_REGISTER)
            continue;
        IndexList writers = nearest(writers_of(c->graph, operand->id), member, MAX_ACCESSES);
        for (uint32_t i = 0; i < writers.count; i++)
            if (operand->flags & IS_WRITTEN ||
                is_transparent(c->graph, statement_at(c->graph->module, writers.items[i])))
                propose(c, writers.items[i]);
    }
}

/* An argument is often read through copies, and each of them is as good as the argument. */
static void note_inputs(Completion *c, const Statement *reader, int depth)
{
    const Module *module = c->graph->module;
    FOR_EACH_OPERAND (operand, module, reader) {
        if (!(operand->flags & IS_READ) || *input_mark(c, operand) == c->site + 1)
            continue;
        *input_mark(c, operand) = c->site + 1;
        IndexList writers = nearest(writers_of(c->graph, operand->id),
                                    statement_index(module, reader), MAX_ACCESSES);
        for (uint32_t i = 0; i < writers.count && depth > 0; i++) {
            const Statement *writer = statement_at(module, writers.items[i]);
            bool is_shared = c->sites->of_statement[writers.items[i]] != NONE;
            if (is_shared || is_transparent(c->graph, writer))
                note_inputs(c, writer, depth - 1);
        }
    }
}

static bool all_inside(const Completion *c, IndexList list)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (i == MAX_ACCESSES * 4 || !is_inside(c, list.items[i]))
            return false;
    return true;
}

static bool any_member(const Completion *c, IndexList list)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (is_member(c, list.items[i]))
            return true;
    return false;
}

/* A number, or the address of the stack frame or of a table, perhaps with a constant added. */
static bool is_fixed(const Graph *graph, const Operand *operand)
{
    const Module *module = graph->module;
    const Operand *source = literal_or_name(graph, operand, THROUGH_OFFSETS);
    if (!source || source->kind != OPERAND_VARIABLE)
        return source && is_number(source);
    const Variable *variable = &module->variables.items[source->id];
    return variable_form(module, variable)->space == SPACE_LOCAL ||
           is_libdevice_part(name_text(module, variable->name));
}

static bool makes_constant(const Graph *graph, uint32_t writer)
{
    return is_fixed(graph,
                    passed_operand(graph, statement_at(graph->module, writer), THROUGH_OFFSETS));
}

static bool is_available(const Completion *c, uint32_t reader, const Operand *operand)
{
    if (operand->kind != OPERAND_REGISTER)
        return is_group(operand) || operand->kind == OPERAND_LABEL || is_fixed(c->graph, operand);
    IndexList writers = writers_of(c->graph, operand->id);
    const Statement *writer = writer_of(c->graph, operand);
    return *input_mark(c, operand) == c->site + 1 || all_inside(c, writers) ||
           (writer && c->sites->of_statement[writers.items[0]] != NONE && reader > c->first &&
            reader < c->last) ||
           is_fixed(c->graph, operand);
}

/* A routine's last step is a choice between its result and the special cases. */
static bool is_missing_result(const Completion *c, IndexList writers)
{
    for (uint32_t i = 0; c->lacks_result && i < writers.count; i++) {
        const SignatureNode *node = is_inside(c, writers.items[i])
                                        ? signature_node(c->signature, c->graph, writers.items[i])
                                        : NULL;
        if (node && node->gives_result &&
            (writers.count > 1 ||
             has_opcode(c->graph->module, statement_at(c->graph->module, writers.items[i]),
                        OP_SELP)))
            return true;
    }
    return false;
}

/* Two sites on one argument share steps, and the first one has them. */
static bool is_shared_step(const Completion *c, uint32_t index)
{
    const SignatureNode *node =
        index > c->first && index < c->last ? signature_node(c->signature, c->graph, index) : NULL;
    return node && !node->takes_constants;
}

static bool serves_site(const Completion *c, uint32_t writer, const Operand *reg)
{
    IndexList readers = readers_of(c->graph, reg->id);
    bool is_constant = writers_of(c->graph, reg->id).count == 1 && makes_constant(c->graph, writer);
    IndexList writers = nearest(writers_of(c->graph, reg->id), writer, MAX_ACCESSES);
    return all_inside(c, readers) || any_member(c, writers) || is_missing_result(c, writers) ||
           (is_constant ? any_member(c, nearest(readers, c->first, MAX_ACCESSES))
                        : writers.count == 1 && is_shared_step(c, writer));
}

static bool neighbour_is_inside(const Completion *c, uint32_t index, int step)
{
    Range body = c->graph->function->statements;
    for (int steps = 0; steps < MAX_ACCESSES; steps++) {
        index += step;
        if (index <= body.first || index >= range_end(body))
            return false;
        if (is_instruction(statement_at(c->graph->module, index)))
            return is_inside(c, index);
    }
    return false;
}

/* Where an instruction has no result to tie it to the site, its place must. */
static bool is_in_place(const Completion *c, uint32_t index)
{
    const Module *module = c->graph->module;
    const Statement *statement = statement_at(module, index);
    if (!has_opcode(module, statement, OP_BRA))
        return (index > c->first && index < c->last) ||
               (is_transparent(c->graph, statement) && !has_opcode(module, statement, OP_NEG)) ||
               signature_node(c->signature, c->graph, index) ||
               (c->lacks_result && form_of(module, statement)->class == CLASS_ARITHMETIC);
    uint32_t target = branch_target(module, statement);
    if (guard_of(module, statement))
        return target != NONE &&
               (neighbour_is_inside(c, target, 1) || neighbour_is_inside(c, index, 1));
    return neighbour_is_inside(c, index, -1);
}

static bool holds(const Completion *c, uint32_t index)
{
    FOR_EACH_OPERAND (operand, c->graph->module, statement_at(c->graph->module, index))
        if (operand->flags & IS_WRITTEN ? !serves_site(c, index, operand)
                                        : !is_available(c, index, operand))
            return false;
    return is_in_place(c, index);
}

static bool strike_off(Completion *c, bool is_backward)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < c->candidates.count; i++) {
        uint32_t index = c->candidates.items[is_backward ? c->candidates.count - 1 - i : i];
        if (is_inside(c, index) && !holds(c, index)) {
            *candidate_mark(c, index) = 0;
            has_changed = true;
        }
    }
    return has_changed;
}

void complete_site(Completion *c, uint32_t site, const Signature *signature, bool lacks_result)
{
    const Indices *members = &c->sites->items[site].statements;
    c->site = site;
    c->signature = signature;
    c->lacks_result = lacks_result;
    c->first = members->items[0];
    c->last = *ARRAY_LAST(members);
    c->candidates.count = 0;
    FOR_EACH (const uint32_t, member, members) {
        note_inputs(c, statement_at(c->graph->module, *member), 3);
        propose_gap(c, *member, -1);
        propose_gap(c, *member, 1);
    }
    FOR_EACH (const uint32_t, member, members)
        propose_writers(c, *member);
    ARRAY_SORT(&c->candidates, compare_indices);
    for (int round = 0; round < MAX_ROUNDS && strike_off(c, round % 2); round++)
        ;
    FOR_EACH (const uint32_t, candidate, &c->candidates)
        if (is_inside(c, *candidate))
            add_to_site(c->sites, site, *candidate);
}

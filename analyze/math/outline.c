/* Loops make these statements depend on each other, so all that lie near the site are taken on
 * trust, and then struck off until the rest hold together. */
#include "analyze/math/outline.h"

#include "analyze/calls.h"
#include "analyze/math/graph.h"
#include "analyze/math/growth.h"
#include "analyze/math/shape.h"
#include "analyze/math/sites.h"

enum { LONGEST_GAP = 96, MAX_ROUNDS = 12, MAX_ACCESSES = 16 };

Outline outline_open(Arena *arena, Analysis *analysis, const Flow *flow)
{
    return (Outline){.arena = arena,
                     .analysis = analysis,
                     .flow = flow,
                     .candidate_for = ARENA_NEW(arena, uint32_t, flow->function->statements.count),
                     .input_of = ARENA_NEW(arena, uint32_t, flow->function->registers.count)};
}

static uint32_t *candidate_mark(const Outline *o, uint32_t statement)
{
    return &o->candidate_for[statement - o->flow->function->statements.first];
}

static uint32_t *input_mark(const Outline *o, const Operand *reg)
{
    return &o->input_of[reg->id - o->flow->function->registers.first];
}

static bool is_member(const Outline *o, uint32_t statement)
{
    return o->analysis->site_of[statement] == o->site;
}

static bool is_inside(const Outline *o, uint32_t statement)
{
    return is_member(o, statement) || *candidate_mark(o, statement) == o->site + 1;
}

/* A routine reads its own tables and stack, and nothing else. */
static bool could_be_in_routine(const Module *module, const Statement *statement)
{
    const Form *form = form_of(module, statement);
    if (form->class == CLASS_MEMORY)
        return form->space == SPACE_LOCAL || (form->opcode == OP_LD && form->space != SPACE_PARAM);
    return !form->has_effect || form->opcode == OP_BRA || form->modifiers & MOD_CC;
}

static void propose(Outline *o, uint32_t index)
{
    const Statement *statement = statement_at(o->flow->module, index);
    if (is_instruction(statement) && o->analysis->site_of[index] == NONE && !is_inside(o, index) &&
        could_be_in_routine(o->flow->module, statement)) {
        *candidate_mark(o, index) = o->site + 1;
        ARRAY_PUSH(o->arena, &o->candidates, index);
    }
}

static void propose_gap(Outline *o, uint32_t from, int step)
{
    Range body = o->flow->function->statements;
    uint32_t index = from + step;
    for (int length = 0; length < LONGEST_GAP && index > body.first && index < range_end(body) &&
                         o->analysis->site_of[index] == NONE;
         index += step) {
        propose(o, index);
        length += is_instruction(statement_at(o->flow->module, index));
    }
}

/* Hoisted constants, copies, and the blocks for special cases that were laid out far away. */
static void propose_writers(Outline *o, uint32_t member)
{
    FOR_EACH_OPERAND (operand, o->flow->module, statement_at(o->flow->module, member)) {
        if (operand->kind != OPERAND_REGISTER)
            continue;
        StatementList writers = nearest(flow_writers(o->flow, operand->id), member, MAX_ACCESSES);
        for (uint32_t i = 0; i < writers.count; i++)
            if (operand->flags & IS_WRITTEN ||
                is_transparent(o->flow, statement_at(o->flow->module, writers.items[i])))
                propose(o, writers.items[i]);
    }
}

/* An argument is often read through copies, and each of them is as good as the argument. */
static void note_inputs(Outline *o, const Statement *reader, int depth)
{
    const Module *module = o->flow->module;
    FOR_EACH_OPERAND (operand, module, reader) {
        if (!(operand->flags & IS_READ) || *input_mark(o, operand) == o->site + 1)
            continue;
        *input_mark(o, operand) = o->site + 1;
        StatementList writers = nearest(flow_writers(o->flow, operand->id),
                                        statement_index(module, reader), MAX_ACCESSES);
        for (uint32_t i = 0; i < writers.count && depth > 0; i++) {
            const Statement *writer = statement_at(module, writers.items[i]);
            bool is_shared = o->analysis->site_of[writers.items[i]] != NONE;
            if (is_shared || is_transparent(o->flow, writer))
                note_inputs(o, writer, depth - 1);
        }
    }
}

static bool all_inside(const Outline *o, StatementList list)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (i == MAX_ACCESSES * 4 || !is_inside(o, list.items[i]))
            return false;
    return true;
}

static bool any_member(const Outline *o, StatementList list)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (is_member(o, list.items[i]))
            return true;
    return false;
}

/* The address of the stack frame or of a table, perhaps with a constant added. */
static bool is_fixed_address(const Flow *flow, const Operand *operand)
{
    int64_t offset = 0;
    const Variable *variable = pointee(flow, operand, &offset);
    return variable && (variable_form(flow->module, variable)->space == SPACE_LOCAL ||
                        is_libdevice_part(name_text(flow->module, variable->name)));
}

static bool is_available(const Outline *o, uint32_t reader, const Operand *operand)
{
    if (operand->kind != OPERAND_REGISTER)
        return is_number(operand) || is_group(operand) || operand->kind == OPERAND_LABEL ||
               is_fixed_address(o->flow, operand);
    StatementList writers = flow_writers(o->flow, operand->id);
    const Statement *writer = only_writer(o->flow, operand);
    return *input_mark(o, operand) == o->site + 1 || all_inside(o, writers) ||
           (writer && o->analysis->site_of[writers.items[0]] != NONE && reader > o->first &&
            reader < o->last) ||
           constant_value(o->flow, operand) || is_fixed_address(o->flow, operand);
}

/* A routine's last step is a choice between its result and the special cases. */
static bool is_missing_result(const Outline *o, StatementList writers)
{
    for (uint32_t i = 0; o->lacks_result && i < writers.count; i++) {
        const Node *node = is_inside(o, writers.items[i])
                               ? signature_node(o->signature, o->flow, writers.items[i])
                               : NULL;
        if (node && node->gives_result &&
            (writers.count > 1 ||
             has_opcode(o->flow->module, statement_at(o->flow->module, writers.items[i]), OP_SELP)))
            return true;
    }
    return false;
}

/* Two sites on one argument share steps, and the first one has them. */
static bool is_shared_step(const Outline *o, uint32_t index)
{
    const Node *node =
        index > o->first && index < o->last ? signature_node(o->signature, o->flow, index) : NULL;
    return node && !node->takes_constants;
}

static bool serves_site(const Outline *o, uint32_t writer, const Operand *reg)
{
    StatementList readers = flow_readers(o->flow, reg->id);
    bool is_constant = constant_value(o->flow, reg) || is_fixed_address(o->flow, reg);
    StatementList writers = nearest(flow_writers(o->flow, reg->id), writer, MAX_ACCESSES);
    return all_inside(o, readers) || any_member(o, writers) || is_missing_result(o, writers) ||
           (is_constant ? any_member(o, nearest(readers, o->first, MAX_ACCESSES))
                        : writers.count == 1 && is_shared_step(o, writer));
}

static bool neighbour_is_inside(const Outline *o, uint32_t index, int step)
{
    Range body = o->flow->function->statements;
    for (int steps = 0; steps < MAX_ACCESSES; steps++) {
        index += step;
        if (index <= body.first || index >= range_end(body))
            return false;
        if (is_instruction(statement_at(o->flow->module, index)))
            return is_inside(o, index);
    }
    return false;
}

/* Where an instruction has no result to tie it to the site, its place must. */
static bool is_in_place(const Outline *o, uint32_t index)
{
    const Module *module = o->flow->module;
    const Statement *statement = statement_at(module, index);
    if (!has_opcode(module, statement, OP_BRA))
        return (index > o->first && index < o->last) ||
               (is_transparent(o->flow, statement) && !has_opcode(module, statement, OP_NEG)) ||
               signature_node(o->signature, o->flow, index) ||
               (o->lacks_result && form_of(module, statement)->class == CLASS_ARITHMETIC);
    uint32_t target = branch_target(module, statement);
    if (guard_of(module, statement))
        return target != NONE &&
               (neighbour_is_inside(o, target, 1) || neighbour_is_inside(o, index, 1));
    return neighbour_is_inside(o, index, -1);
}

static bool holds(const Outline *o, uint32_t index)
{
    FOR_EACH_OPERAND (operand, o->flow->module, statement_at(o->flow->module, index))
        if (operand->flags & IS_WRITTEN ? !serves_site(o, index, operand)
                                        : !is_available(o, index, operand))
            return false;
    return is_in_place(o, index);
}

static bool strike_off(Outline *o, bool is_backward)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < o->candidates.count; i++) {
        uint32_t index = o->candidates.items[is_backward ? o->candidates.count - 1 - i : i];
        if (is_inside(o, index) && !holds(o, index)) {
            *candidate_mark(o, index) = 0;
            has_changed = true;
        }
    }
    return has_changed;
}

void complete_site(Outline *o, uint32_t site, const Signature *signature, bool lacks_result)
{
    const Indices *members = &o->analysis->sites.items[site].statements;
    o->site = site;
    o->signature = signature;
    o->lacks_result = lacks_result;
    o->first = members->items[0];
    o->last = *ARRAY_LAST(members);
    o->candidates.count = 0;
    FOR_EACH (const uint32_t, member, members) {
        note_inputs(o, statement_at(o->flow->module, *member), 3);
        propose_gap(o, *member, -1);
        propose_gap(o, *member, 1);
    }
    FOR_EACH (const uint32_t, member, members)
        propose_writers(o, *member);
    ARRAY_SORT(&o->candidates, compare_indices);
    for (int round = 0; round < MAX_ROUNDS && strike_off(o, round % 2); round++)
        ;
    FOR_EACH (const uint32_t, candidate, &o->candidates)
        if (is_inside(o, *candidate))
            add_to_site(o->analysis, site, *candidate);
}

/* Executes one instruction: reads its inputs, hands it to the file that knows its kind, and writes
 * its results. */
#include "analyze/results/prover.h"

static const Value *normalised(Execution *e, const Value *value)
{
    ValueTable *table = &e->terms->table;
    if (is_constant(value)) /* whatever type its reader gave it */
        return constant(table, value->type.bits, value->number);
    if (is_symbol(value, SYMBOL_UNDEFINED))
        value = symbol(table, SYMBOL_UNDEFINED, value->type.bits, 0, NULL);
    if (value->type.bits == 1)
        return decision_of(e->terms, value);
    if (is_symbol(value, SYMBOL_SPECIAL))
        return bounded_special(e, value);
    /* Old compilers read them in 16 bits. */
    if (is_cast(value) && is_symbol(value->operands[0], SYMBOL_SPECIAL))
        return rebuild(table, value, (const Value *[]){bounded_special(e, value->operands[0])});
    if (value->kind == VALUE_TRUNCATE)
        return bits_of_term(e->terms, narrowed(e->terms, value->operands[0], e->path), 0,
                            value->type.bits);
    return narrowed(e->terms, value, e->path);
}

const Value *operand_term(SymbolicCall *call, const Operand *operand, Type type)
{
    return normalised(call->execution, operand_value(&call->frame, operand, type));
}

const Value *settled_value(SymbolicCall *call, uint32_t definition)
{
    const Value **value = &call->frame.values[definition];
    const Value *before = *value;
    if (call->sites[definition] && before)
        *value = identified(call->execution, call->sites[definition], before);
    if (*value != before)
        call->sites[definition] = NULL;
    return *value;
}

/* A proof on no premises has no lines to tell of, and asks only where products stand. */
static void note_origin(Execution *e, const Value *value)
{
    Opcode opcode = form_of(e->module, e->statement)->opcode;
    if (!assumes(e->prover, PREMISE_ONE_VALUE | PREMISE_REAL_NUMBERS) && opcode != OP_MUL &&
        opcode != OP_DIV)
        return;
    Map *origins = &e->prover->origins[e->side];
    uint32_t index = statement_index(e->module, e->statement);
    if (value->count && !copied_operand(e->module, e->statement))
        map_put(e->terms->arena, origins, value->id, index);
    if (is_term(value, TERM_NEGATION) && (opcode == OP_MUL || opcode == OP_DIV))
        map_put(e->terms->arena, origins, value->operands[0]->id, index);
}

void set_result(SymbolicCall *call, uint32_t index, const Value *value)
{
    Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    uint32_t at = 0;
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        bool is_written = operand->flags & IS_WRITTEN;
        if ((!is_written && operand->kind != OPERAND_SYMBOL) || at++ != index || !is_written)
            continue;
        unsigned bits = register_bits(e->module, operand->id);
        if (bits != value->type.bits)
            value =
                resized(&e->terms->table, value, bits, form_of(e->module, e->statement)->type.kind);
        value = bits == 1 ? decision_of(e->terms, value)
                          : tidied(e->terms, value, assumes(e->prover, PREMISE_NO_OVERFLOW));
        call->frame.values[definition_made(graph, operand)] = value;
        note_origin(e, value);
    }
}

/* ---- Routines ---- */

/* Inside a routine floats stay as they are, since its tricks rely on how they round. */
static const Site *routine_site(const Execution *e)
{
    const Site *site = assumes(e->prover, PREMISE_REAL_NUMBERS)
                           ? site_at(e->analysis, statement_index(e->module, e->statement))
                           : NULL;
    return site && site->kind != SITE_FAST ? site : NULL;
}

static void note_argument(Execution *e, const Value *value)
{
    value = narrowed(e->terms, value, e->path);
    value = is_term(value, TERM_NEGATION) ? value->operands[0] : value;
    if (!is_constant(value) && value->type.bits >= 32)
        map_put(e->terms->arena, &e->arguments, value->id, true);
}

/* Returns the site that the instruction's results are part of. Moves and selections pass one on,
 * as they may still belong to it. */
static const Site *cross_site_borders(SymbolicCall *call, const Site *own)
{
    Execution *e = call->execution;
    Opcode opcode = form_of(e->module, e->statement)->opcode;
    const Site *passed = NULL;
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        uint32_t definition =
            operand->flags & IS_READ ? definition_read(call->frame.graph, operand) : NONE;
        const Value *value = definition == NONE ? NULL : call->frame.values[definition];
        const Site *site = value ? call->sites[definition] : NULL;
        if (!value || (site && site == own))
            continue;
        if (!own && (opcode == OP_MOV || opcode == OP_SELP))
            passed = site ? site : passed;
        else if (!own)
            settled_value(call, definition);
        else if (!site || identified(e, site, value) != value)
            note_argument(e, settled_value(call, definition));
    }
    return own ? own : passed;
}

/* ---- Instructions ---- */

static Values read_inputs(SymbolicCall *call)
{
    Values inputs = input_values(&call->frame, call->execution->statement);
    FOR_EACH (const Value *, input, &inputs)
        *input = normalised(call->execution, *input);
    return inputs;
}

static void execute_computation(SymbolicCall *call)
{
    Execution *e = call->execution;
    const Form *form = form_of(e->module, e->statement);
    bool takes_carry =
        form->opcode == OP_ADDC || form->opcode == OP_SUBC || form->opcode == OP_MADC;
    Values inputs = read_inputs(call);
    if (takes_carry && (call->carry || give_up(e->terms, OBSTACLE_CONSTRUCT)))
        ARRAY_PUSH(e->terms->arena, &inputs, call->carry);
    if (form->modifiers & MOD_CC)
        call->carry =
            guard_of(e->module, e->statement)
                ? NULL
                : term(e->terms, TERM_PART, 32, -1, OPERANDS(instruction_term(e, &inputs, 0)));
    uint32_t index = 0;
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        if (operand->flags & IS_WRITTEN)
            set_result(call, index,
                       compute_term(call, inputs, index, register_bits(e->module, operand->id)));
        index += operand->flags & IS_WRITTEN || operand->kind == OPERAND_SYMBOL;
    }
}

static void execute_by_kind(SymbolicCall *call)
{
    Execution *e = call->execution;
    const Form *form = form_of(e->module, e->statement);
    switch (form->opcode) {
    case OP_PREFETCH:
    case OP_PREFETCHU:
    case OP_APPLYPRIORITY:
        return;
    case OP_LD:
    case OP_LDU:
    case OP_ST:
    case OP_ATOM:
    case OP_RED:
        execute_access(call);
        return;
    case OP_CALL:
        execute_call(call);
        return;
    default:
        if (form->class <= CLASS_CONVERT)
            execute_computation(call);
        else
            execute_effect(call, read_inputs(call));
    }
}

static bool is_modelled(const Execution *e)
{
    const Form *form = form_of(e->module, e->statement);
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        if (operand->kind != OPERAND_REGISTER)
            continue;
        const Variable *declared =
            &e->module->variables.items[e->module->registers.items[operand->id].variable];
        const Form *type = variable_form(e->module, declared);
        bool is_vector = type->lanes > 1 && type->type.bits * type->lanes != 32;
        if (is_vector || type->type.bits > 64 || (operand->selector && operand->flags & IS_WRITTEN))
            return false;
    }
    return form->type.bits <= 64 && form->source_type.bits <= 64;
}

/* Where the guard fails, each register keeps what it had. */
static void keep_old_values(SymbolicCall *call, const Value *guard, bool has_run)
{
    Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        if (!(operand->flags & IS_WRITTEN))
            continue;
        const Value **made = &call->frame.values[definition_made(graph, operand)];
        const Value *old = normalised(
            e, register_value(&call->frame, operand->id, definition_read(graph, operand)));
        *made = has_run && *made ? choice(e->terms, cofactor(e->terms, guard, e->path), *made, old)
                                 : old;
    }
}

void execute_statement(SymbolicCall *call, const Statement *statement)
{
    Execution *e = call->execution;
    TermTable *terms = e->terms;
    const Operand *guard = guard_of(e->module, statement);
    e->statement = statement;
    e->executed++;
    int64_t glance = e->prover->tactics.glance << (e->side == e->prover->leading_side);
    if (glance && e->executed > glance) {
        e->path = terms->never;
        return;
    }
    if (!spend(terms, 2) || !(is_modelled(e) || give_up(terms, OBSTACLE_CONSTRUCT)))
        return;
    bool was_in_routine = e->is_in_routine;
    const Site *own = was_in_routine ? NULL : routine_site(e);
    const Site *site = assumes(e->prover, PREMISE_REAL_NUMBERS) && !was_in_routine
                           ? cross_site_borders(call, own)
                           : NULL;
    const Value *test = guard ? operand_term(call, guard, (Type){KIND_PRED, 1}) : terms->always;
    if (guard && assumes(e->prover, PREMISE_NO_FAILURE) &&
        has_opcode(e->module, statement, OP_TRAP))
        test = terms->never;
    const Value *skipping = except(terms, e->path, test);
    e->path = conjunction(terms, e->path, test);
    bool runs = e->path != terms->never;
    e->is_in_routine |= own != NULL;
    if (runs)
        execute_by_kind(call);
    e->is_in_routine = was_in_routine;
    e->statement = statement;
    e->path = disjunction(terms, e->path, skipping);
    if (skipping != terms->never)
        keep_old_values(call, test, runs);
    FOR_EACH_OPERAND (operand, e->module, statement)
        if (operand->flags & IS_WRITTEN)
            call->sites[definition_made(call->frame.graph, operand)] = site;
}

/* Parameters and calls: what a function is given, and which callees a trace goes through. */
#include "analyze/facts/owners.h"
#include "analyze/facts/symbols.h"
#include "analyze/trace/tracer.h"
#include "analyze/values/algebra.h"
#include "support/text.h"

enum { DEEPEST_CALL = 12, MOST_PIECES = 512 };

const Value *find_piece(ValueTable *table, const Pieces *pieces, uint32_t variable, int64_t offset,
                        unsigned bits)
{
    for (uint32_t i = pieces->count; i-- > pieces->count - MIN(pieces->count, MOST_PIECES);) {
        const Piece *piece = &pieces->items[i];
        if (piece->variable == variable && piece->offset == offset &&
            piece->value->type.bits >= bits)
            return resized(table, piece->value, bits, KIND_BITS);
    }
    return NULL;
}

/* Where a byte of one struct lies in its other version; NONE if its member is gone. A member that
 * has only another name is still there. */
static uint32_t offset_in(const SourceParameter *other, const SourceParameter *own, uint32_t offset)
{
    const SourceMember *member = member_at(own, offset);
    if (!member || !other->members.count)
        return offset;
    const SourceMember *same = same_member(other, own, member);
    if (!same)
        return NONE;
    uint32_t inside = offset - member->offset;
    uint32_t moved = inside / member->size * same->size + inside % member->size;
    return moved < same->size * MAX(same->elements, 1) ? same->offset + moved : NONE;
}

static const Value *own_parameter(Frame *frame, const TracePlan *plan, uint32_t position,
                                  int64_t offset, unsigned bits)
{
    const Function *own = frame->graph->function, *namer = plan->known_as;
    uint32_t known = plan->parameters[position], at = (uint32_t)offset;
    if (!(known & OLD_PARAMETER) && own != namer && own->declared && namer->declared) {
        at = offset_in(&namer->declared[known], &own->declared[position], at);
        known = at == NONE ? position | OLD_PARAMETER : known;
    }
    bool is_old = known & OLD_PARAMETER;
    at = is_old ? (uint32_t)offset : at;
    return symbol(
        frame->table, SYMBOL_PARAMETER, bits, parameter_field(known, at),
        parameter_name(frame->table->arena, is_old ? own : namer, is_old ? position : known, at));
}

static const char *name_of_parameter(Tracer *t, const Function *own, uint32_t position)
{
    uint32_t known = t->plan->parameters[position];
    const Function *namer = known & OLD_PARAMETER ? own : t->plan->known_as;
    known &= ~(uint32_t)OLD_PARAMETER;
    return namer->declared && namer->declared[known].name
               ? namer->declared[known].name
               : arena_format(t->arena, "param_%u", known);
}

const Value *read_parameter(Frame *frame, uint32_t position, int64_t offset, unsigned bits)
{
    Activation *a = (Activation *)frame;
    if (!a->caller)
        return own_parameter(frame, a->tracer->plan, position, offset, bits);
    const Value *piece = find_piece(frame->table, &a->arguments, position, offset, bits);
    return piece ? piece : opaque_value(frame, 0, bits);
}

const Value *name_variable(Frame *frame, const Operand *operand)
{
    Activation *a = (Activation *)frame;
    Tracer *t = a->tracer;
    const char *name = name_text(t->module, operand_name(t->module, operand));
    if (operand->kind == OPERAND_FUNCTION)
        return symbol(t->table, SYMBOL_FUNCTION, 64, (int64_t)t->plan->function_keys[operand->id],
                      short_name(t->arena, name));
    uint32_t known = map_get(&t->variables, operand->id);
    if (known != NONE)
        return t->table->values.items[known];
    const Form *form = variable_form(t->module, &t->module->variables.items[operand->id]);
    Range parameters = frame->graph->function->parameters;
    uint64_t key = t->plan->variable_keys[operand->id];
    if (range_holds(parameters, operand->id) && !a->caller)
        name = name_of_parameter(t, frame->graph->function, operand->id - parameters.first);
    else if (!key && (form->space == SPACE_LOCAL || form->space == SPACE_PARAM))
        name = "local";
    key = key ? key : hash_string(name);
    key = hash_mix(key, (*map_at(t->arena, &t->namesakes, key, 0))++);
    const Value *value = variable_value(t->table, form, key, variable_name(t->arena, name));
    map_put(t->arena, &t->variables, operand->id, value->id);
    return value;
}

const Value *parameter_at(Activation *a, const Value *address, unsigned bits)
{
    Range parameters = a->frame.graph->function->parameters;
    int64_t offset;
    const Value *base = without_offset(a->frame.table, address, &offset);
    for (uint32_t i = 0; base->space == SPACE_PARAM && i < parameters.count; i++)
        if (map_get(&a->tracer->variables, parameters.first + i) == base->id)
            return read_parameter(&a->frame, i, offset, bits);
    return NULL;
}

static bool is_followed(const Activation *a, const Operand *callee)
{
    const Tracer *t = a->tracer;
    if (!has_body(t->module, callee) || a->depth == DEEPEST_CALL || t->budget <= 0 ||
        map_get(&t->plan->kept_calls, t->plan->function_keys[callee->id]) != NONE ||
        t->analysis->functions[callee->id].serves != NO_ROUTINE ||
        t->module->functions.items[callee->id].is_kernel)
        return false;
    for (const Activation *active = a; active; active = active->caller)
        if (active->function == callee->id)
            return false;
    return true;
}

/* The pieces of the arguments, each by its position. */
static Pieces arguments_of(Activation *a, const Operand *callee, const Statement *call)
{
    const Module *module = a->tracer->module;
    const Operand *list = operand_after(callee);
    Pieces arguments = {0};
    if (list >= module->operands.items + range_end(call->operands) || list->kind != OPERAND_LIST)
        return arguments;
    for (uint32_t position = 0; position < list->id; position++) {
        const Operand *argument = list + 1 + position;
        if (argument->kind != OPERAND_VARIABLE && !is_group(argument))
            ARRAY_PUSH(a->tracer->arena, &arguments,
                       (Piece){position, 0, operand_value(&a->frame, argument, (Type){0})});
        for (uint32_t i = 0;
             argument->kind == OPERAND_VARIABLE && i < MIN(a->passed.count, MOST_PIECES); i++)
            if (a->passed.items[i].variable == argument->id)
                ARRAY_PUSH(a->tracer->arena, &arguments,
                           (Piece){position, a->passed.items[i].offset, a->passed.items[i].value});
    }
    a->passed.count = 0;
    return arguments;
}

static void follow_call(Activation *a, Event call, const Operand *callee, Pieces arguments)
{
    Tracer *t = a->tracer;
    const Operand *results = operand_at(t->module, statement_at(t->module, call.statement), 0);
    call.sort = EVENT_FOLLOWED;
    add_event(a, call);
    const Activation *done = trace_call(t, a, callee->id, arguments, call.reach);
    for (uint32_t i = 0; results != callee && results->id && i < done->results.count; i++) {
        Piece piece = done->results.items[i];
        piece.variable = results[1].id;
        ARRAY_PUSH(t->arena, &a->returned, piece);
    }
}

static bool has_register_results(const Module *module, const Statement *call)
{
    FOR_EACH_OPERAND (operand, module, call)
        if (operand->flags & IS_WRITTEN)
            return true;
    return false;
}

bool read_call(Activation *a, Event *call)
{
    Tracer *t = a->tracer;
    const Statement *statement = statement_at(t->module, call->statement);
    const Operand *callee = call_target(t->module, statement);
    Pieces arguments = callee ? arguments_of(a, callee, statement) : (Pieces){0};
    call->callee = callee_name(t->module, statement);
    Owner owner = owner_of_call(call->callee);
    bool is_known = callee && callee->kind == OPERAND_FUNCTION;
    call->key = is_known ? t->plan->function_keys[callee->id] : hash_string(call->callee);
    call->callee_sorts = is_known ? t->plan->sorts_held[callee->id]
                         : callee && callee->kind == OPERAND_REGISTER
                             ? t->plan->sorts_behind_pointers
                             : 0;
    a->returned.count = 0;
    a->call_result = NULL;
    if (callee && is_followed(a, callee) && !has_register_results(t->module, statement)) {
        follow_call(a, *call, callee, arguments);
        return false;
    }
    if (callee && callee->kind == OPERAND_REGISTER)
        ARRAY_PUSH(t->arena, &call->inputs, operand_value(&a->frame, callee, (Type){0}));
    for (uint32_t i = 0; owner != OWNER_ASSERT && i < arguments.count; i++)
        if (owner != OWNER_PRINTF || !arguments.items[i].variable)
            ARRAY_PUSH(t->arena, &call->inputs, arguments.items[i].value);
    if (owner == OWNER_PRINTF)
        ARRAY_APPEND(t->arena, &call->inputs, &a->printed);
    a->printed.count = 0;
    return true;
}

/* What each instruction adds to a trace: the values of its results, and an event if it does more.
 */
#include "analyze/facts/symbols.h"
#include "analyze/trace/tracer.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { MOST_EARLIER_STORES = 32, DEEPEST_INLINING = 16 };

static bool only_waits(const Form *form)
{
    static const char *const WAITS[] = {"wait",   "wait_group",   "wait_all",
                                        "commit", "commit_group", "fence"};
    for (size_t i = 0; i < COUNT_OF(WAITS); i++)
        if (has_modifier(form, WAITS[i]))
            return true;
    return form->opcode == OP_GRIDDEPCONTROL ||
           (form->opcode == OP_CP && has_modifier(form, "arrive"));
}

EventSort sort_of(const Form *form)
{
    static const EventSort SORTS[CLASS_COUNT] = {
        [CLASS_MEMORY] = EVENT_TRANSFER,  [CLASS_ATOMIC] = EVENT_ATOMIC,
        [CLASS_TEXTURE] = EVENT_TRANSFER, [CLASS_CONTROL] = EVENT_CALL,
        [CLASS_SYNC] = EVENT_BARRIER,     [CLASS_WARP] = EVENT_WARP,
        [CLASS_MATRIX] = EVENT_TENSOR,    [CLASS_UNKNOWN] = EVENT_UNKNOWN};
    if (form->class <= CLASS_CONVERT || form->opcode == OP_BRA || form->opcode == OP_BRX ||
        form->opcode == OP_RET)
        return EVENT_MERGED;
    if (form->opcode == OP_LD || form->opcode == OP_LDU || form->opcode == OP_ST)
        return form->opcode == OP_ST ? EVENT_STORE : EVENT_LOAD;
    return only_waits(form) ? EVENT_BARRIER : SORTS[form->class];
}

uint64_t source_position(const Module *module, uint32_t statement)
{
    uint64_t position = 0;
    uint32_t at = statement_at(module, statement)->location;
    for (int depth = 0; at != NONE && depth < DEEPEST_INLINING; depth++) {
        const Location *location = &module->locations.items[at];
        position = hash_mix(position, (uint64_t)location->file << 48 ^
                                          (uint64_t)location->line << 16 ^ location->column);
        at = location->caller;
    }
    return position;
}

static void add_work(Tracer *t, uint32_t statement, uint64_t kind)
{
    uint64_t position = t->loop == NONE ? 0 : source_position(t->module, statement);
    ARRAY_PUSH(t->arena, &t->work, (WorkItem){kind, hash_mix(kind, position)});
}

uint32_t add_event(Activation *a, Event event)
{
    Tracer *t = a->tracer;
    const Value *base = event.span.address ? address_base(event.span.address) : NULL;
    event.loop = t->loop;
    event.guard =
        without_implied(t->table, t->loop == NONE ? event.reach
                                                  : given(t->table, event.reach,
                                                          t->trace.loops.items[t->loop].reach));
    ARRAY_PUSH(t->arena, &t->trace.events, event);
    if (event.sort != EVENT_FOLLOWED)
        add_work(t, event.statement, hash_mix(event.key, base ? base->shape : 0));
    return t->trace.events.count - 1;
}

static void note_result(Activation *a, uint32_t statement, const Value *value)
{
    Tracer *t = a->tracer;
    const Value **first =
        a->caller ? NULL
                  : &t->trace.results[statement - a->frame.graph->function->statements.first];
    if (first && !*first)
        *first = value;
    if (value->count)
        map_at(t->arena, &t->trace.origins, value->id, statement);
}

/* In shared memory only the low half of an address counts. */
static MemorySpan plain_span(Activation *a, const Statement *instruction)
{
    MemorySpan span = span_of(&a->frame, instruction);
    if (span.address)
        span.address = assuming_no_overflow(a->frame.table, span.address);
    if (span.address && span.space == SPACE_SHARED)
        span.address = resized(a->frame.table, span.address, 32, KIND_BITS);
    return span;
}

/* Compilers differ in whether they know that a pointer is to global memory. */
static uint64_t access_key(EventSort sort, MemorySpan span)
{
    return hash_mix(sort, span.space == SPACE_GLOBAL ? SPACE_GENERIC : span.space);
}

static uint64_t event_key(const Form *form, MemorySpan span)
{
    /* The span has the space, and the rest are the defaults. */
    static const char *const UNSAID[] = {"global", "shared", "shared::cta", "relaxed", "gpu"};
    uint64_t key = access_key(EVENT_ATOMIC, span);
    if (form->class != CLASS_ATOMIC)
        return form->hash;
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = strcspn(dot + 1, ".");
        bool counts = true;
        for (size_t i = 0; i < COUNT_OF(UNSAID) && counts; i++)
            counts = length != strlen(UNSAID[i]) || strncmp(dot + 1, UNSAID[i], length) != 0;
        key = counts ? hash_mix(key, hash_bytes(dot + 1, length)) : key;
    }
    return key;
}

/* ---- Loads and stores ---- */

static const Value *result_part(ValueTable *table, const Value *whole, int64_t index, unsigned bits)
{
    return intern(
        table, (Value){VALUE_OPERATION, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                       .operation = OP_UNKNOWN, .count = 1, .number = index, .operands = &whole});
}

static const Value *load_element(Activation *a, Event load, const Operand *named)
{
    Tracer *t = a->tracer;
    unsigned bits = load.form->type.bits;
    int64_t offset = (int64_t)load.element * bits / 8;
    if (named) { /* the result of a call */
        offset = (int64_t)((uint64_t)offset + (uint64_t)named->value);
        const Value *piece = find_piece(t->table, &a->returned, named->id, offset, bits);
        return piece            ? piece
               : a->call_result ? result_part(t->table, a->call_result, offset, bits)
                                : opaque_value(&a->frame, 0, bits);
    }
    load.span.address = offset_by(t->table, load.span.address, offset);
    load.span.bytes = bits / 8;
    const Value *field = parameter_at(a, load.span.address, bits);
    return field ? field
                 : intern(t->table,
                          (Value){VALUE_LOAD, .space = load.span.space,
                                  .type = {KIND_BITS, (uint8_t)bits}, .source = load.form->type,
                                  .count = 1, .born = t->clock, .number = add_event(a, load),
                                  .operands = &load.span.address});
}

/* Compilers make one store of those in both arms of a branch, or leave them two, as they like. */
static void merge_with_other_arm(Tracer *t, Event *store)
{
    uint32_t count = t->trace.events.count;
    for (uint32_t i = count; i-- > count - MIN(count, MOST_EARLIER_STORES);) {
        Event *other = &t->trace.events.items[i];
        if (other->loop != t->loop || other->sort == EVENT_BARRIER)
            return;
        if (other->sort != store->sort || other->key != store->key ||
            other->span.address != store->span.address || other->span.bytes != store->span.bytes ||
            !exclude_each_other(t->table, other->reach, store->reach))
            continue;
        store->reach = either(t->table, other->reach, store->reach);
        const Value **value = ARENA_NEW(t->arena, const Value *, 1);
        *value = selection(t->table, given(t->table, other->reach, store->reach),
                           other->inputs.items[0], store->inputs.items[0]);
        store->inputs.items = value;
        other->sort = EVENT_MERGED;
        return;
    }
}

static void store_element(Activation *a, Event store, const Operand *named)
{
    Tracer *t = a->tracer;
    const Value *value = store.inputs.items[0];
    int64_t offset = (int64_t)store.element * store.form->type.bits / 8;
    Range results = a->frame.graph->function->results;
    store.span.bytes = store.form->type.bits / 8;
    if (!named) {
        store.span.address = offset_by(t->table, store.span.address, offset);
    } else if (range_holds(results, named->id) && !a->caller) {
        store.sort = EVENT_RETURN;
        store.span.address = offset_by(t->table, constant(t->table, 64, named->value), offset);
    } else {
        Piece piece = {named->id, (int64_t)((uint64_t)offset + (uint64_t)named->value), value};
        bool is_result = range_holds(results, named->id);
        const Value *earlier = is_result ? find_piece(t->table, &a->results, piece.variable,
                                                      piece.offset, value->type.bits)
                                         : NULL;
        piece.value =
            earlier ? selection(t->table, given(t->table, store.reach, a->reach[0]), value, earlier)
                    : value;
        ARRAY_PUSH(t->arena, is_result ? &a->results : &a->passed, piece);
        return;
    }
    merge_with_other_arm(t, &store);
    add_event(a, store);
}

/* The parameter that a load or store names, unless it is one of the function's own. */
static const Operand *passed_variable(const Activation *a, const Statement *access)
{
    const Operand *address = address_of(a->tracer->module, access);
    return address && address->kind == OPERAND_VARIABLE &&
                   form_of(a->tracer->module, access)->space == SPACE_PARAM &&
                   !range_holds(a->frame.graph->function->parameters, address->id)
               ? address
               : NULL;
}

/* ---- The rest ---- */

/* The registers that wgmma or tcgen05.ld writes hold their values only after a wait. */
static void complete_results(Activation *a)
{
    const Graph *graph = a->frame.graph;
    if (!a->asynchronous.capacity) {
        ARRAY_RESERVE(a->tracer->arena, &a->asynchronous, 1);
        for (uint32_t i = 0; i < graph->definitions.count; i++) {
            IndexList writers = writers_of(graph, graph->definitions.items[i].reg);
            bool is_written_late = false;
            for (uint32_t w = 0; w < MIN(writers.count, MOST_EARLIER_STORES); w++)
                is_written_late |=
                    has_opcode(graph->module, statement_at(graph->module, writers.items[w]),
                               OP_WGMMA) ||
                    has_opcode(graph->module, statement_at(graph->module, writers.items[w]),
                               OP_TCGEN05);
            if (is_written_late)
                ARRAY_PUSH(a->tracer->arena, &a->asynchronous, i);
        }
    }
    FOR_EACH (const uint32_t, definition, &a->asynchronous) {
        const Value **value = &a->frame.values[*definition];
        if (*value && !is_awaited(*value))
            *value = operation(a->frame.table, OP_WGMMA, (*value)->type, *value, NULL);
    }
}

static const Value *effect_result(Activation *a, Event event)
{
    Tracer *t = a->tracer;
    Values operands = {0};
    ARRAY_PUSH(t->arena, &operands, constant(t->table, 64, (int64_t)event.key));
    if (event.span.address)
        ARRAY_PUSH(t->arena, &operands, event.span.address);
    ARRAY_APPEND(t->arena, &operands, &event.inputs);
    const char *name =
        event.callee && *event.callee ? short_name(t->arena, event.callee) : event.form->text;
    return intern(t->table,
                  (Value){VALUE_RESULT, .type = {KIND_BITS, 64},
                          .count = (uint16_t)MIN(operands.count, UINT16_MAX), .born = t->clock,
                          .number = add_event(a, event), .name = name, .operands = operands.items});
}

/* Makes the event, and returns what its results are parts of, or NULL. */
static const Value *trace_effect(Activation *a, Event event)
{
    const Statement *statement = statement_at(a->tracer->module, event.statement);
    if (event.form->opcode == OP_CALL)
        return read_call(a, &event) ? a->call_result = effect_result(a, event) : NULL;
    if (event.form->opcode == OP_EXIT && a->frame.graph->function->is_kernel)
        return NULL;
    event.span = plain_span(a, statement);
    event.key = event_key(event.form, event.span);
    event.inputs = input_values(&a->frame, statement);
    if (event.span.address && event.inputs.count)
        event.inputs = (Values){event.inputs.items + 1, event.inputs.count - 1, 0};
    if (event.sort == EVENT_BARRIER && event.form->class == CLASS_MATRIX &&
        strstr(event.form->text, ".wait"))
        complete_results(a);
    return effect_result(a, event);
}

static void trace_store(Activation *a, Event store)
{
    Tracer *t = a->tracer;
    const Statement *statement = statement_at(t->module, store.statement);
    Values inputs = input_values(&a->frame, statement);
    for (; store.element < store.form->lanes && store.element + 1 < inputs.count; store.element++) {
        const Value **value = &inputs.items[store.element + 1];
        *value = resized(t->table, *value, store.form->type.bits, KIND_BITS);
        store.inputs = (Values){value, 1, 0};
        if (t->analysis->owners[store.statement] == OWNER_PRINTF &&
            store.form->space != SPACE_PARAM)
            ARRAY_PUSH(t->arena, &a->printed, *value);
        else
            store_element(a, store, passed_variable(a, statement));
    }
}

/* An instruction with a carry is an operation on its inputs and on the last one that set it. */
static const Value *with_carry(Activation *a, const Statement *statement, unsigned bits)
{
    const Form *form = form_of(a->tracer->module, statement);
    Values inputs = input_values(&a->frame, statement);
    if (a->carry && form->opcode != OP_ADD && form->opcode != OP_SUB && form->opcode != OP_MAD)
        ARRAY_PUSH(a->tracer->arena, &inputs, a->carry);
    const Value *value =
        intern(a->frame.table, (Value){VALUE_OPERATION, .type = {form->type.kind, (uint8_t)bits},
                                       .operation = form->opcode, .count = (uint16_t)inputs.count,
                                       .number = (int64_t)form->hash, .name = form->text,
                                       .operands = inputs.items});
    a->carry = form->modifiers & MOD_CC ? value : a->carry;
    return value;
}

static bool is_plain_access(const Event *event)
{
    return event->span.address && event->form->type.bits >= 8 && event->form->type.bits <= 128;
}

static const Value *result_of(Activation *a, Event event, const Value *effect, uint32_t definition)
{
    const Module *module = a->tracer->module;
    const Statement *statement = statement_at(module, event.statement);
    unsigned bits = register_bits(module, a->frame.graph->definitions.items[definition].reg);
    event.element = result_index(a->frame.graph, definition);
    if (effect)
        return result_part(a->frame.table, effect, event.element, bits);
    const Value *value =
        is_computation(module, statement) ? evaluate(&a->frame, statement, event.element, bits)
        : event.sort == EVENT_LOAD        ? load_element(a, event, passed_variable(a, statement))
        : event.sort == EVENT_MERGED      ? with_carry(a, statement, bits)
                                          : NULL;
    return value ? value : opaque_value(&a->frame, 0, bits);
}

/* What a fragment computes and does not read is its result. So is a register that is returned. */
static void note_last_value(Activation *a, Event event, const Operand *result, const Value *value)
{
    const Module *module = a->tracer->module;
    const Graph *graph = a->frame.graph;
    IndexList readers = readers_of(graph, result->id);
    bool is_last = module->is_fragment && event.sort >= EVENT_LOAD &&
                   (!readers.count || readers.items[readers.count - 1] <= event.statement);
    if (a->caller || (!is_last && !range_holds(graph->function->results,
                                               module->registers.items[result->id].variable)))
        return;
    event.sort = EVENT_RETURN;
    event.key = EVENT_RETURN;
    event.span = (MemorySpan){SPACE_PARAM, NULL, 0};
    ARRAY_PUSH(a->tracer->arena, &event.inputs, value);
    add_event(a, event);
}

void trace_instruction(Activation *a, uint32_t index, const Value *reach)
{
    Tracer *t = a->tracer;
    const Statement *statement = statement_at(t->module, index);
    const Site *site = site_at(t->analysis, index);
    Event event = {sort_of(form_of(t->module, statement)), index,
                   .form = form_of(t->module, statement), .reach = reach};
    if (site) {
        event = (Event){EVENT_ROUTINE,
                        index,
                        .form = event.form,
                        .callee = routine_name(site->routine),
                        .key = site->routine + 1,
                        .reach = reach};
        if (site->anchor == index)
            add_event(a, event);
        return;
    }
    bool is_access = event.sort == EVENT_LOAD || event.sort == EVENT_STORE,
         computes = is_computation(t->module, statement);
    if (event.sort != EVENT_MERGED && guard_of(t->module, statement))
        event.reach = both(t->table, reach, guard_value(&a->frame, statement));
    if (is_access && !computes) {
        event.span = plain_span(a, statement);
        event.key = access_key(event.sort, event.span);
        event.sort = is_plain_access(&event) ? event.sort : EVENT_TRANSFER;
    }
    if (event.form->opcode == OP_MOV && !computes)
        event.sort = EVENT_CALL; /* it reads a clock */
    if (event.sort == EVENT_STORE)
        trace_store(a, event);
    bool is_effect = event.sort < EVENT_LOAD && event.sort != EVENT_STORE;
    const Value *effect = is_effect ? trace_effect(a, event) : NULL;
    if (event.sort == EVENT_MERGED && event.form->type.kind == KIND_FLOAT &&
        event.form->class <= CLASS_SPECIAL_FUNCTION)
        add_work(t, index, hash_mix(event.form->opcode, event.form->type.bits));
    FOR_EACH_OPERAND (operand, t->module, statement) {
        if (!(operand->flags & IS_WRITTEN))
            continue;
        uint32_t definition = definition_made(a->frame.graph, operand);
        const Value *made = past_power_of_one(result_of(a, event, effect, definition));
        note_result(a, index, made);
        const Value *value = assign(&a->frame, definition, made);
        note_result(a, index, value);
        note_last_value(a, event, operand, value);
    }
}

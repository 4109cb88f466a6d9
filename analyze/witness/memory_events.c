/* Turns loads, stores and copies into events on allocations, and checks their addresses. */
#include "analyze/graph/operands.h"
#include "analyze/witness/block_run.h"
#include "analyze/witness/matrix_layout.h"

enum { HALF_WINDOW = 1 << (WINDOW_BITS - 1), MOST_SHARED_BYTES = 256 * 1024, TABLE_SHIFT = 36 };

static int64_t allocation_start(uint32_t allocation)
{
    return ((int64_t)(allocation + 1) << WINDOW_BITS) + HALF_WINDOW;
}

static Allocation allocation_for(const Module *module, uint32_t index)
{
    const Variable *variable = &module->variables.items[index];
    const Form *form = variable_form(module, variable);
    uint64_t size = form->space == SPACE_PARAM ? 0 : variable_size(module, variable);
    return (Allocation){
        .variable = index,
        .space = form->space == SPACE_PARAM ? SPACE_SHARED : form->space,
        .size = size && size < HALF_WINDOW && !(form->modifiers & MOD_EXTERN) ? (int64_t)size : -1};
}

Contents allocation_address(Run *run, uint32_t key, uint32_t variable)
{
    uint32_t allocation =
        *map_at(run->arena, &run->allocation_of_variable, key, run->allocations.count);
    if (allocation >= MOST_ALLOCATIONS)
        return (Contents){0};
    if (allocation == run->allocations.count)
        ARRAY_PUSH(run->arena, &run->allocations, allocation_for(run->module, variable));
    return (Contents){same_column(allocation_start(allocation)), 0, KNOWS_NUMBER, IS_ADDRESS};
}

Contents address_of_variable(Run *run, uint32_t index)
{
    const Variable *variable = &run->module->variables.items[index];
    Space space = variable_form(run->module, variable)->space;
    Contents address = {0};
    /* All dynamic shared arrays start at one address. */
    bool is_dynamic = space == SPACE_SHARED && !variable_size(run->module, variable);
    if (space == SPACE_PARAM)
        return address_of_parameter(run, index);
    if (space == SPACE_GLOBAL)
        address = number_contents((int64_t)(index % UINT16_MAX + 1) << TABLE_SHIFT);
    else if (space == SPACE_SHARED || space == SPACE_LOCAL || space == SPACE_CONST)
        address = allocation_address(run, is_dynamic ? NONE : index, index);
    address.flags |= variable->initializer.count ? IS_TABLE : 0;
    return address;
}

static const ThreadSet *keep_threads(Run *run, const ThreadSet *threads)
{
    if (!run->kept_threads || memcmp(run->kept_threads, threads, sizeof *threads) != 0)
        run->kept_threads = memcpy(ARENA_NEW(run->arena, ThreadSet, 1), threads, sizeof *threads);
    return run->kept_threads;
}

static void report_address(Run *run, const MemoryEvent *event, WitnessKind kind, uint32_t thread,
                           uint32_t alignment)
{
    const Allocation *allocation = &run->allocations.items[event->allocation];
    Party party = {event->step->statement, thread, event->deed};
    add_witness(run,
                (Witness){.kind = kind,
                          .parties = {party, party},
                          .variable = allocation->variable,
                          .space = allocation->space,
                          .offset = column_at(event->offsets, thread),
                          .width = event->width,
                          .alignment = alignment},
                0);
}

/* Leaves the event only those threads whose addresses are good. */
static void check_addresses(Run *run, MemoryEvent *event, uint32_t alignment)
{
    const Allocation *allocation = &run->allocations.items[event->allocation];
    int64_t last = (allocation->size < 0 ? MOST_SHARED_BYTES : allocation->size) - event->width;
    BlockColumn offsets = event->offsets;
    if (column_range(offsets, &event->least, &event->most) && event->least >= 0 &&
        event->most <= last && are_multiples(offsets, alignment))
        return;
    ThreadSet good = {0};
    bool may_report = !event->inputs && !event->is_conditional;
    event->least = INT64_MAX;
    event->most = 0;
    FOR_EACH_THREAD (thread, event->threads) {
        int64_t offset = column_at(offsets, thread);
        bool is_inside = offset >= 0 && offset <= last;
        if (is_inside && !(offset & (alignment - 1))) {
            add_thread(&good, thread);
            event->least = MIN(event->least, offset);
            event->most = MAX(event->most, offset);
        } else if (may_report && (is_inside || offset < 0 || allocation->size >= 0)) {
            report_address(run, event, is_inside ? WITNESS_MISALIGNMENT : WITNESS_OVERRUN, thread,
                           alignment);
            may_report = false;
        }
    }
    run->store.work_left -= run->store.warps * WARP_SIZE;
    event->threads = keep_threads(run, &good);
}

static void add_event(Run *run, MemoryEvent event, BlockColumn addresses, uint32_t alignment)
{
    if (event.allocation >= run->allocations.count)
        return;
    Space space = run->allocations.items[event.allocation].space;
    if (event.step->form->space != SPACE_GENERIC && event.step->form->space != space)
        return;
    event.offsets = addresses;
    event.offsets.base =
        (int64_t)((uint64_t)addresses.base - (uint64_t)allocation_start(event.allocation));
    event.threads = keep_threads(run, event.threads);
    check_addresses(run, &event, alignment);
    if (space != SPACE_SHARED || first_thread(event.threads) == NONE)
        return;
    run->has_sampled_address |= event.inputs != 0;
    event.time = event.deed == DOES_COPY ? NONE : run->events.count;
    if (event.deed == DOES_COPY)
        ARRAY_PUSH(run->arena, &run->ordering.in_flight, run->events.count);
    ARRAY_PUSH(run->arena, &run->events, event);
    look_for_race(run, run->events.count - 1);
}

static uint32_t allocation_at(int64_t address)
{
    return (uint32_t)MIN((uint64_t)address >> WINDOW_BITS, MOST_ALLOCATIONS + 1) - 1;
}

/* The threads of one access may have chosen different arrays. */
static void add_events(Run *run, MemoryEvent event, Contents address, uint32_t alignment)
{
    int64_t least, most;
    BlockColumn addresses = address.column;
    if (event.step->form->space != SPACE_GENERIC)
        addresses = column_as(&run->store, (Type){KIND_UNSIGNED, 32}, addresses, event.threads);
    event.inputs = address.inputs;
    event.is_conditional = run->is_conditional;
    if (column_range(addresses, &least, &most) && allocation_at(least) == allocation_at(most)) {
        event.allocation = allocation_at(least);
        add_event(run, event, addresses, alignment);
        return;
    }
    for (ThreadSet left = *event.threads;
         first_thread(&left) != NONE && run->store.work_left > 0;) {
        ThreadSet part = {0};
        event.allocation = allocation_at(column_at(addresses, first_thread(&left)));
        FOR_EACH_THREAD (thread, &left)
            if (allocation_at(column_at(addresses, thread)) == event.allocation)
                add_thread(&part, thread);
        run->store.work_left -= run->store.warps * WARP_SIZE;
        event.threads = &part;
        add_event(run, event, addresses, alignment);
        remove_threads(&left, &part);
    }
}

static void take_values(Run *run, const Step *step, MemoryEvent *event)
{
    const Operand *source = step->operands[1];
    if (!run->plan->has_values || !source ||
        (event->deed != DOES_WRITE && event->deed != DOES_COPY))
        return;
    Range elements = elements_of(source);
    event->value_count = step->meaning.action == ACT_STORE ? MAX(elements.count, 1) : 1;
    Contents *values = ARENA_NEW(run->arena, Contents, event->value_count);
    for (uint32_t i = 0; i < MIN(event->value_count, elements.count); i++) {
        values[i] = read_operand(run, source + elements.first + i);
        if (values[i].knowledge == KNOWS_NUMBER && step->meaning.action == ACT_STORE)
            values[i].column = column_as(&run->store, (Type){KIND_BITS, step->form->type.bits},
                                         values[i].column, run->threads);
    }
    event->values = values;
}

/* A compiler may widen a load over elements that the source never reads. */
static uint32_t unused_elements(const Run *run, const Operand *results)
{
    uint32_t unused = 0;
    for (uint32_t i = 0; results->kind == OPERAND_VECTOR && i < MIN(results->id, 32); i++)
        if (results[1 + i].kind != OPERAND_REGISTER ||
            !readers_of(run->context->program->graph, results[1 + i].id).count)
            unused |= UINT32_C(1) << i;
    return unused;
}

static void record_access(Run *run, const Step *step, Contents address)
{
    static const Deed DEEDS[ACTION_COUNT] = {[ACT_STORE] = DOES_WRITE,
                                             [ACT_ATOMIC] = DOES_UPDATE,
                                             [ACT_ROW_STORE] = DOES_WRITE,
                                             [ACT_TILE_STORE] = DOES_WRITE,
                                             [ACT_COPY] = DOES_COPY};
    Action action = step->meaning.action;
    MemoryEvent event = {.step = step, .deed = DEEDS[action], .threads = run->threads};
    MatrixRows rows = {.threads = *run->threads};
    uint32_t alignment = 1;
    if (step->form->class == CLASS_MATRIX) {
        if (!matrix_rows(run, step, &address, &rows))
            return;
        event.threads = &rows.threads;
        event.width = rows.width;
        alignment = rows.alignment;
    } else if (action == ACT_COPY) {
        const Operand *size = step->operands[2];
        alignment = event.width =
            size && size->kind == OPERAND_INTEGER && size->value <= 16 ? (uint32_t)size->value : 0;
    } else {
        alignment = event.width = step->form->type.bits / 8U * step->form->lanes;
        event.unused = action == ACT_LOAD ? unused_elements(run, step->operands[0]) : 0;
    }
    bool is_malformed = action == ACT_STORE &&
                        (!step->operands[1] || elements_of(step->operands[1]).count > event.width);
    if (is_malformed || !event.width || event.width > MOST_ACCESS_BYTES ||
        alignment & (alignment - 1))
        return;
    if (!run->ordering.is_unknown)
        map_put(run->plan->arena, &run->plan->reached, step->statement, true);
    take_values(run, step, &event);
    add_events(run, event, address, alignment);
}

uint64_t loaded_identity(const Run *run, uint32_t allocation, int64_t offset)
{
    return hash_mix(run->ordering.phase,
                    hash_mix(1, (uint64_t)(allocation_start(allocation) + offset)));
}

/* What the kernel has stored itself, or the module holds, is no input to choose. */
static Contents loaded_value(Run *run, const Step *step, Contents address)
{
    Space space = step->form->space;
    uint32_t allocation = allocation_at(column_at(address.column, first_thread(run->threads)));
    if (space == SPACE_GENERIC && address.flags & IS_ADDRESS)
        space = allocation < run->allocations.count ? run->allocations.items[allocation].space
                                                    : SPACE_LOCAL;
    if (!address.knowledge || address.flags & IS_TABLE || space == SPACE_LOCAL ||
        (step->form->modifiers & MOD_ORDERED && space != SPACE_SHARED))
        return (Contents){0};
    Contents value = {.inputs = MEMORY_INPUT,
                      .knowledge = KNOWS_IDENTITY,
                      .flags = FROM_DATA | (space == SPACE_SHARED ? FROM_SHARED : 0)};
    value.column = hash_columns(&run->store, space == SPACE_SHARED ? run->ordering.phase : 0,
                                &address.column, 1, false, run->threads);
    Type type = step->form->type;
    if (space != SPACE_SHARED && is_integer(type) && type.bits < 64 && !value.column.spread &&
        step->meaning.action == ACT_LOAD && run->is_whole) {
        value.column.base = sample_memory(run->sample, (uint64_t)value.column.base, type);
        value.knowledge = KNOWS_NUMBER;
        value.flags = 0;
    }
    return value;
}

static void load_values(Run *run, const Step *step, Contents address)
{
    Range elements = elements_of(step->operands[0]);
    FOR_EACH_INDEX (i, elements) {
        write_operand(run, step->operands[0] + i, loaded_value(run, step, address));
        address.column.base = (int64_t)((uint64_t)address.column.base + step->form->type.bits / 8U);
    }
}

void access_memory(Run *run, const Step *step)
{
    const Operand *brackets = step->operands[0];
    if (brackets && brackets->kind != OPERAND_ADDRESS)
        brackets = step->operands[1];
    if (!brackets || brackets->kind != OPERAND_ADDRESS) {
        forget_results(run, step);
        return;
    }
    Contents address = read_operand(run, brackets);
    bool is_known = address.knowledge == KNOWS_NUMBER;
    if (step->meaning.effects & MAY_ACCESS && is_known && address.flags & IS_ADDRESS)
        record_access(run, step, address);

    if (step->is_result_used && step->meaning.action != ACT_ATOMIC && brackets != step->operands[0])
        load_values(run, step, address);
    else
        forget_results(run, step);
}

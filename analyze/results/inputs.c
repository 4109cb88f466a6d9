/* What both sides start from: parameters, special registers and variables. A symbol that both get
 * is a claim that they are given the same, so each rule here says why that holds. */
#include "analyze/facts/symbols.h"
#include "analyze/results/concrete.h"
#include "analyze/results/prover.h"
#include "support/text.h"

enum { MOST_THREADS = 1024, MOST_SLOTS = 4096 };

/* The `number` of a variable's symbol is a slot, or has one of these. */
#define IS_OWN_PARAMETER (INT64_C(1) << 62)
#define IS_PASSED (INT64_C(1) << 61)

static const Function *function_on(const Prover *prover, int side)
{
    const Conjecture *conjecture = prover->conjecture;
    return &conjecture->sides[side]->module.functions.items[conjecture->functions[side]];
}

/* ---- Special registers ---- */

/* The most threads of a block that both kernels can be launched with. */
static int64_t most_threads(const Prover *prover)
{
    int64_t most = MOST_THREADS;
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &prover->conjecture->sides[side]->module;
        FOR_EACH_INDEX (i, function_on(prover, side)->attributes) {
            const Attribute *attribute = &module->attributes.items[i];
            int64_t threads = 1;
            FOR_EACH_INDEX (at, attribute->operands)
                threads *= MIN(MAX(module->operands.items[at].value, 1), MOST_THREADS);
            if (attribute->operands.count && attribute->operands.count <= 3 &&
                is_one_of(name_text(module, attribute->name), ".maxntid .reqntid"))
                most = MIN(most, threads);
        }
    }
    return most;
}

const Value *bounded_special(Execution *e, const Value *special)
{
    ValueTable *table = &e->terms->table;
    const char *name = special->name;
    if (is_clock_name(name))
        give_up(e->terms, OBSTACLE_CLOCK);
    else if (equals(name, "WARP_SZ"))
        return constant(table, 32, 32);
    else if (name[0] != '%' || (strstr(name, "smem") && !starts_with(name, "%dynamic")))
        give_up(e->terms, OBSTACLE_CONSTRUCT);
    int64_t most = starts_with(name, "%tid.") ? most_threads(e->prover) : MOST_THREADS;
    return most < MOST_THREADS ? integer_operation(table, OP_MIN, KIND_UNSIGNED, special,
                                                   constant(table, 32, most - 1))
                               : special;
}

/* ---- Variables ---- */

static const Value *address_symbol(TermTable *terms, Space space, int64_t number, int64_t alignment)
{
    return intern(
        &terms->table,
        (Value){VALUE_SYMBOL, .space = (uint8_t)space, .type = {KIND_BITS, 64},
                .zeros = (uint8_t)(alignment > 0 ? __builtin_ctzll((uint64_t)alignment) : 0),
                .operation = SYMBOL_VARIABLE, .number = number});
}

Regions regions_of_variable(const Value *address)
{
    static const Regions GROUPS[SPACE_COUNT] = {[SPACE_GLOBAL] = REGIONS_GLOBAL,
                                                [SPACE_SHARED] = REGIONS_SHARED,
                                                [SPACE_LOCAL] = REGIONS_PRIVATE,
                                                [SPACE_PARAM] = REGIONS_PRIVATE};
    bool is_pointer = is_symbol(address, SYMBOL_PARAMETER);
    Regions all = GROUPS[is_pointer ? SPACE_GLOBAL : address->space];
    uint64_t group = is_pointer ? parameter_position(address) + (uint32_t)address->number / 8
                                : (uint64_t)address->number;
    return all ? (all & -all) << group % (unsigned)__builtin_popcountll(all) : 0;
}

static bool have_same_contents(const VariableSlot *a, const VariableSlot *b)
{
    const Form *forms[] = {variable_form(a->module, a->variable),
                           variable_form(b->module, b->variable)};
    Range first = a->variable->initializer, second = b->variable->initializer;
    if (forms[0]->space != forms[1]->space || first.count != second.count ||
        (forms[0]->modifiers ^ forms[1]->modifiers) & MOD_EXTERN ||
        variable_size(a->module, a->variable) != variable_size(b->module, b->variable) ||
        (first.count && forms[0]->type.bits != forms[1]->type.bits))
        return false;
    for (uint32_t i = 0; i < first.count; i++) {
        const Operand *x = &a->module->operands.items[first.first + i],
                      *y = &b->module->operands.items[second.first + i];
        if (x->kind != y->kind || x->joint != y->joint || x->value != y->value ||
            (is_group(x) ? x->id != y->id : !is_number(x)))
            return false;
    }
    return true;
}

static bool is_dynamic_shared(const Form *form)
{
    return form->space == SPACE_SHARED && form->modifiers & MOD_EXTERN;
}

/* The host knows a global or constant variable by its name, unless the compiler made it up. Others
 * are the kernel's own, and any two of one size may stand for each other. */
static bool may_be_renamed(const Prover *prover, const VariableSlot *slot)
{
    const Form *form = variable_form(slot->module, slot->variable);
    const char *name = name_text(slot->module, slot->variable->name);
    if (form->space == SPACE_SHARED)
        return function_on(prover, SIDE_A)->is_kernel && !(form->modifiers & MOD_EXPORTED);
    return form->space == SPACE_LOCAL ||
           (slot->variable->initializer.count &&
            (starts_with(name, "$") || starts_with(name, "_$_") || starts_with(name, "__const") ||
             starts_with(name, "__unnamed") || starts_with(name, "_ZZ")));
}

/* How many of its space are declared right before it. */
static uint32_t declared_place(const VariableSlot *slot)
{
    const Variable *own = slot->variable, *first = own;
    while (first > slot->module->variables.items && own - first < MOST_SLOTS / 16 &&
           variable_form(slot->module, first - 1)->space == variable_form(slot->module, own)->space)
        first--;
    return (uint32_t)(own - first);
}

/* Its namesake, or else one that is declared in the same place, or else the first that will do. */
static VariableSlot *slot_for(Prover *prover, const VariableSlot *own)
{
    VariableSlot *found = NULL;
    int best = 0;
    FOR_EACH (VariableSlot, slot, &prover->slots) {
        int fit = slot->is_taken                  ? 0
                  : equals(slot->name, own->name) ? 3
                  : !may_be_renamed(prover, slot) || !may_be_renamed(prover, own)
                      ? 0
                      : 1 + (slot->place == own->place);
        if (fit > best && have_same_contents(slot, own)) {
            found = slot;
            best = fit;
        }
    }
    return found;
}

static const Value *stored_variable(Execution *e, const Variable *variable)
{
    Prover *prover = e->prover;
    TermTable *terms = e->terms;
    const Form *form = variable_form(e->module, variable);
    const char *name = name_text(e->module, variable->name);
    if (is_dynamic_shared(form)) /* they all start at one address */
        return address_symbol(terms, SPACE_SHARED, MOST_SLOTS, 1);
    VariableSlot own = {e->module, variable, .is_taken = e->side != prover->leading_side};
    own.name = form->space == SPACE_SHARED ? variable_name(terms->arena, name)
                                           : without_path_hashes(terms->arena, name);
    own.place = declared_place(&own);
    spend(terms, (prover->slots.count + variable->initializer.count) / 16);
    VariableSlot *slot = own.is_taken ? slot_for(prover, &own) : NULL;
    if (slot) {
        slot->is_taken = true;
        slot->is_renamed = !equals(slot->name, own.name);
        return slot->address;
    }
    if (prover->slots.count == MOST_SLOTS)
        give_up(terms, OBSTACLE_SIZE);
    own.address = address_symbol(terms, form->space, prover->slots.count, declared_alignment(form));
    ARRAY_PUSH(terms->arena, &prover->slots, own);
    return own.address;
}

/* Where it is indexed, a parameter is a piece of memory, which both sides must lay out alike. */
static const Value *parameter_address(Execution *e, uint32_t position)
{
    const Variable *variable = &e->module->variables.items[e->root->parameters.first + position];
    uint32_t partner = e->prover->conjecture->parameters[e->side][position];
    uint64_t layout =
        hash_mix(variable_size(e->module, variable), partner == NONE ? e->side : NO_SIDE);
    if (e->root->declared && function_on(e->prover, e->side ^ 1)->declared)
        FOR_EACH (const SourceMember, member, &e->root->declared[position].members)
            layout = hash_mix(layout, hash_mix(hash_string(member->name), member->offset));
    uint32_t common = e->side == SIDE_A && partner != NONE ? partner : position;
    const Value *address = address_symbol(
        e->terms, SPACE_PARAM, IS_OWN_PARAMETER | (int64_t)(hash_mix(layout, common) >> 3), 1);
    map_put(e->terms->arena, &e->positions, address->id, position);
    return address;
}

const Value *variable_address(SymbolicCall *call, uint32_t variable)
{
    Execution *e = call->execution;
    const Function *function = call->frame.graph->function;
    const Variable *own = &e->module->variables.items[variable];
    const Form *form = variable_form(e->module, own);
    Opcode opcode = e->statement ? form_of(e->module, e->statement)->opcode : OP_LD;
    bool is_parameter = range_holds(function->parameters, variable);
    if (form->space == SPACE_REG ||
        (form->space == SPACE_PARAM && opcode == OP_MOV && !(is_parameter && function->is_kernel)))
        give_up(e->terms, OBSTACLE_CONSTRUCT);
    if (call->bindings && (is_parameter || range_holds(function->results, variable)))
        return call->bindings[is_parameter
                                  ? function->results.count + variable - function->parameters.first
                                  : variable - function->results.first];
    const Value *address = term_at(e->terms, map_get(&e->addresses, variable));
    if (address)
        return address;
    uint32_t passed = range_holds(function->results, variable) ? variable - function->results.first
                                                               : MOST_SLOTS + variable;
    address = is_parameter ? parameter_address(e, variable - function->parameters.first)
              : form->space == SPACE_PARAM
                  ? address_symbol(e->terms, SPACE_PARAM, IS_PASSED | passed, 1)
                  : stored_variable(e, own);
    map_put(e->terms->arena, &e->addresses, variable, address->id);
    return address;
}

/* ---- Parameters ---- */

/* The number or pointer in a parameter that holds a byte. */
typedef struct {
    uint32_t first, bytes;
    uint32_t first_in_b; /* NONE if only one side has it */
} ParameterField;

static ParameterField field_at(const Execution *e, uint32_t position, uint32_t offset,
                               uint32_t size)
{
    uint32_t partner = e->prover->conjecture->parameters[e->side][position];
    const Function *other = function_on(e->prover, e->side ^ 1);
    const SourceParameter *own = e->root->declared ? &e->root->declared[position] : NULL;
    const SourceParameter *theirs =
        other->declared && partner != NONE ? &other->declared[partner] : NULL;
    if (!own || !theirs || !own->members.count || !theirs->members.count) {
        uint32_t first = offset & ~7U, rest = size - first;
        uint32_t bytes = rest >= 8 ? 8 : is_power_of_two(rest) ? rest : 1;
        first = bytes == 1 ? offset : first;
        return (ParameterField){first, bytes, partner == NONE ? NONE : first};
    }
    const SourceMember *member = member_at(own, offset);
    const SourceMember *same = member ? same_member(theirs, own, member) : NULL;
    if (!member || member->size > 8 || !is_power_of_two(member->size))
        return (ParameterField){offset, 1, same && same->offset == member->offset ? offset : NONE};
    uint32_t within = (offset - member->offset) / member->size * member->size;
    bool is_common = same && same->size == member->size && same->elements == member->elements;
    return (ParameterField){member->offset + within, member->size,
                            is_common ? (e->side == SIDE_B ? member : same)->offset + within
                                      : NONE};
}

static const Value *lone_input(Execution *e, LoneInput input, unsigned bits)
{
    Prover *prover = e->prover;
    Premises *lone = &prover->survey->lone;
    uint32_t at = 0;
    while (at < lone->fixed_count &&
           (lone->fixed[at].side != input.side || lone->fixed[at].position != input.position ||
            lone->fixed[at].offset != input.offset))
        at++;
    if (at == lone->fixed_count && at < MOST_LONE_INPUTS)
        lone->fixed[lone->fixed_count++] = input;
    prover->survey->has_more_lone |= at == MOST_LONE_INPUTS;
    if (at >= prover->premises->fixed_count)
        return symbol(&e->terms->table, SYMBOL_PARAMETER, bits,
                      parameter_field(input.position | OLD_PARAMETER << input.side, input.offset),
                      NULL);
    const LoneInput *fixed = &prover->premises->fixed[at];
    return constant(&e->terms->table, bits,
                    fixed->is_float && bits >= 32 ? (int64_t)bits_from_float(fixed->number, bits)
                                                  : fixed->number);
}

static uint64_t parameter_size(const Prover *prover, int side, uint32_t position)
{
    const Module *module = &prover->conjecture->sides[side]->module;
    return variable_size(
        module, &module->variables.items[function_on(prover, side)->parameters.first + position]);
}

static const Value *field_value(Execution *e, uint32_t position, ParameterField field)
{
    ValueTable *table = &e->terms->table;
    uint32_t partner = e->prover->conjecture->parameters[e->side][position];
    const Variable *declared = &e->module->variables.items[e->root->parameters.first + position];
    bool is_float = variable_form(e->module, declared)->type.kind == KIND_FLOAT ||
                    (e->statement && form_of(e->module, e->statement)->type.kind == KIND_FLOAT);
    if (field.first_in_b == NONE)
        return lone_input(e, (LoneInput){e->side, position, field.first, is_float, 0},
                          8 * field.bytes);
    int64_t number = parameter_field(e->side == SIDE_A ? partner : position, field.first_in_b);
    /* An `int` that became a `size_t` holds the same number. */
    if (assumes(e->prover, PREMISE_NO_OVERFLOW) && !is_float &&
        parameter_size(e->prover, e->side, position) == 8 &&
        parameter_size(e->prover, e->side ^ 1, partner) == 4)
        return resized(table, symbol(table, SYMBOL_PARAMETER, 32, number, NULL), 64, KIND_SIGNED);
    return symbol(table, SYMBOL_PARAMETER, 8 * field.bytes, number, NULL);
}

const Value *parameter_contents(Execution *e, const Stretch *stretch)
{
    uint32_t position = stretch->variable ? map_get(&e->positions, stretch->variable->id) : NONE;
    if (position == NONE || without_casts(stretch->stem) != stretch->variable)
        return NULL;
    FOR_EACH (const ThreadDeed, deed, &e->passing)
        if (deed->stretch.variable == stretch->variable)
            return NULL;
    uint64_t size = parameter_size(e->prover, e->side, position);
    if (stretch->offset < 0 || size > UINT16_MAX ||
        (uint64_t)stretch->offset + stretch->bytes > size)
        return NULL;
    uint32_t offset = (uint32_t)stretch->offset, half = stretch->bytes / 2;
    ParameterField field = field_at(e, position, offset, (uint32_t)size);
    bool has_names = e->root->declared && e->root->declared[position].members.count;
    bool is_aggregate =
        e->module->variables.items[e->root->parameters.first + position].dimensions.count;
    if (field.first_in_b == NONE && is_aggregate && !has_names) /* each access shows a member */
        field = (ParameterField){offset, stretch->bytes, NONE};
    if (offset + stretch->bytes <= field.first + field.bytes)
        return bits_of_term(e->terms, field_value(e, position, field), 8 * (offset - field.first),
                            8 * stretch->bytes);
    Stretch low = stretch_within(e->terms, stretch, 0, half),
            high = stretch_within(e->terms, stretch, half, half);
    const Value *first = parameter_contents(e, &low);
    return packed(e->terms, first, parameter_contents(e, &high));
}

/* Parameters: their number, order, types, sizes and alignment, and whether they are read. */
#include "analyze/changes/edit.h"
#include "analyze/facts/symbols.h"
#include "analyze/match/parameters.h"
#include "support/text.h"

enum { MOST_PERMUTED = 64 };

typedef struct {
    const Module *module;
    const Function *function;
    const char *name;  /* demangled */
    Strings cpp_types; /* by parameter; empty if the name does not tell them */
    const bool *is_read;
} Head;

static Head read_head(Edit *e, int side)
{
    Head head = {.module = module_on(e, side), .function = function_of(e->d, e->part, side)};
    Range parameters = head.function->parameters;
    bool *is_read = ARENA_NEW(e->arena, bool, parameters.count);
    head.name = demangle(e->arena, name_text(head.module, head.function->name));
    head.cpp_types = parameter_types(e->arena, head.name);
    if (head.cpp_types.count != parameters.count)
        head.cpp_types.count = 0;
    FOR_EACH (const uint32_t, variable, &facts_of(e->d, e->part, side)->variables)
        if (range_holds(parameters, *variable))
            is_read[*variable - parameters.first] = true;
    FOR_EACH_INDEX (reg, head.function->registers)
        if (range_holds(parameters, head.module->registers.items[reg].variable))
            is_read[head.module->registers.items[reg].variable - parameters.first] = true;
    head.is_read = is_read;
    return head;
}

/* What a launcher must match. Compilers differ in whether they call a pointer .u64 or .b64. Returns
 * the kind of its type. */
static TypeKind describe_parameter(const Head *head, uint32_t position, Clause *clause, int side)
{
    const Variable *parameter =
        &head->module->variables.items[head->function->parameters.first + position];
    const Form *form = variable_form(head->module, parameter);
    clause->count = position;
    clause->name = head->function->declared ? head->function->declared[position].name : NULL;
    clause->numbers[side] = (int64_t)MIN(variable_size(head->module, parameter), INT64_MAX);
    clause->alignments[side] = parameter->dimensions.count ? declared_alignment(form) : 0;
    clause->names[side] = head->cpp_types.count ? head->cpp_types.items[position] : NULL;
    return form->type.kind;
}

/* Returns whether any came, went or moved. */
static bool compare_members(Edit *e, Change *change, const SourceParameter *const declared[SIDES])
{
    uint32_t before = change->clauses.count;
    for (int side = SIDES; side-- > 0 && declared[side ^ 1]->members.count;) {
        FOR_EACH (const SourceMember, member, &declared[side]->members) {
            if (!declared[side]->name || same_member(declared[side ^ 1], declared[side], member))
                continue;
            Clause *clause = add_clause(e, change, SAYS_LONE_MEMBER);
            clause->side = side;
            clause->name = declared[side]->name;
            clause->names[side] = member->name;
        }
    }
    FOR_EACH (const SourceMember, member, &declared[SIDE_B]->members) {
        const SourceMember *old = same_member(declared[SIDE_A], declared[SIDE_B], member);
        if (change->clauses.count == before && old && old->offset != member->offset)
            add_clause(e, change, SAYS_MEMBER_PLACES)->name = declared[SIDE_B]->name;
    }
    return change->clauses.count > before;
}

static bool compare_declarations(Edit *e, Change *change, const Head heads[SIDES], uint32_t a,
                                 uint32_t b)
{
    if (!heads[SIDE_A].function->declared || !heads[SIDE_B].function->declared)
        return false;
    const SourceParameter *declared[] = {&heads[SIDE_A].function->declared[a],
                                         &heads[SIDE_B].function->declared[b]};
    const char *old = declared[SIDE_A]->name, *new = declared[SIDE_B]->name;
    if (old && new && !equals(old, new))
        *add_clause(e, change, SAYS_PARAMETER_NAME) =
            (Clause){SAYS_PARAMETER_NAME, .name = new, .names = {old}};
    return compare_members(e, change, declared);
}

/* Returns whether a caller must change with it. */
static bool compare_parameter(Edit *e, Change *change, const Head heads[SIDES], uint32_t a,
                              uint32_t b)
{
    Clause clause = {.predicate = PREDICATE_COUNT};
    TypeKind was = describe_parameter(&heads[SIDE_A], a, &clause, SIDE_A),
             is = describe_parameter(&heads[SIDE_B], b, &clause, SIDE_B);
    bool is_retyped =
        (was == KIND_FLOAT) != (is == KIND_FLOAT) && was != KIND_BITS && is != KIND_BITS;
    bool is_resized = clause.numbers[SIDE_A] != clause.numbers[SIDE_B] ||
                      clause.alignments[SIDE_A] != clause.alignments[SIDE_B];
    if (clause.names[SIDE_A] && clause.names[SIDE_B] &&
        !equals(clause.names[SIDE_A], clause.names[SIDE_B]) && is_renamed(e->d, e->part))
        clause.predicate = SAYS_PARAMETER_TYPE;
    else if (is_resized || is_retyped)
        clause.predicate = is_resized ? SAYS_PARAMETER_LAYOUT : SAYS_PARAMETER_CLASS;
    else if (heads[SIDE_A].is_read[a] != heads[SIDE_B].is_read[b] &&
             e->d->unoptimised_side == NO_SIDE)
        clause.predicate = SAYS_PARAMETER_USE;
    clause.side =
        clause.predicate == SAYS_PARAMETER_USE ? heads[SIDE_B].is_read[b] : is == KIND_FLOAT;
    if (clause.predicate != PREDICATE_COUNT)
        *add_clause(e, change, clause.predicate) = clause;
    return compare_declarations(e, change, heads, a, b) || is_resized || is_retyped;
}

/* Of several alike in a row, the uses may not show which came or went. */
static bool has_like_neighbour(const Head *head, uint32_t position, int side)
{
    Clause own = {0};
    describe_parameter(head, position, &own, side);
    for (uint32_t i = position ? position - 1 : 1;
         i <= position + 1 && i < head->function->parameters.count; i += 2) {
        Clause other = {0};
        describe_parameter(head, i, &other, side);
        if (other.numbers[side] == own.numbers[side] &&
            (!own.names[side] || equals(own.names[side], other.names[side])))
            return true;
    }
    return false;
}

static bool compare_parameters(Edit *e, Change *change, const Head heads[SIDES])
{
    bool binds = e->part->is_changed && parameters_cross(e->part->map.sides[SIDE_B].parameters,
                                                         heads[SIDE_B].function->parameters.count);
    if (binds)
        add_clause(e, change, SAYS_PARAMETER_ORDER);
    for (int side = SIDES; side-- > 0;) {
        for (uint32_t i = 0; i < heads[side].function->parameters.count; i++) {
            uint32_t partner = e->part->is_changed ? e->part->map.sides[side].parameters[i] : i;
            if (partner == NONE) {
                describe_parameter(&heads[side], i, add_clause(e, change, SAYS_LONE_PARAMETER),
                                   side);
                ARRAY_LAST(&change->clauses)->side = side;
                ARRAY_LAST(&change->clauses)->subject =
                    !has_names(e) && has_like_neighbour(&heads[side], i, side) ? OF_SOME_PARAMETER
                                                                               : OF_NOTHING;
            }
            binds |= partner == NONE ||
                     (side == SIDE_B && compare_parameter(e, change, heads, partner, i));
        }
    }
    return binds;
}

void compare_signatures(Edit *e)
{
    if (!e->part->is_changed && !is_renamed(e->d, e->part))
        return;
    Head heads[] = {read_head(e, SIDE_A), read_head(e, SIDE_B)};
    Change change = {CHANGE_OF_SIGNATURE, .uses = 1};
    /* The author of a C++ function is told of its callers by the compiler. */
    if (compare_parameters(e, &change, heads) && !(has_names(e) && heads[SIDE_B].cpp_types.count))
        *add_clause(e, &change, SAYS_CALLERS) =
            (Clause){SAYS_CALLERS,
                     .numbers = {heads[SIDE_A].function->parameters.count,
                                 heads[SIDE_B].function->parameters.count},
                     .name = heads[SIDE_B].function->is_kernel ? "kernel" : "function"};
    if (!change.clauses.count && is_renamed(e->d, e->part) &&
        equals(base_name(e->arena, heads[SIDE_A].name), base_name(e->arena, heads[SIDE_B].name)))
        *add_clause(e, &change, SAYS_SYMBOL) = (Clause){
            SAYS_SYMBOL, .names = {strchr(instance_name(e->arena, heads[SIDE_A].name), '<'),
                                   strchr(instance_name(e->arena, heads[SIDE_B].name), '<')}};
    point_to_heads(e, &change);
    if (change.clauses.count)
        ARRAY_PUSH(e->arena, &e->changes, change);
}

/* A copy is a tree of its own, and so can be written to. */
static void rename_in_copy(Arena *arena, const Edit *e, const Value *copy)
{
    for (uint32_t i = 0; copy && i < copy->count; i++)
        rename_in_copy(arena, e, copy->operands[i]);
    if (!copy || !is_symbol(copy, SYMBOL_PARAMETER) || !copy->name ||
        parameter_position(copy) & OLD_PARAMETER)
        return;
    uint32_t old = e->part->map.sides[SIDE_B].parameters[parameter_position(copy)];
    const char *name = old == NONE ? NULL : function_of(e->d, e->part, SIDE_A)->declared[old].name;
    if (name)
        ((Value *)copy)->name =
            arena_format(arena, "%s%s", name, copy->name + strcspn(copy->name, ".@"));
}

void restore_old_names(Arena *arena, const Edit *e, Change *kept)
{
    if (!e->al || !has_names(e))
        return;
    FOR_EACH (const Clause, clause, &kept->clauses) {
        const Value *old[] = {clause->values[SIDE_A], clause->contexts[SIDE_A],
                              clause->articles[SIDE_A].array, clause->places[SIDE_A].guard};
        for (size_t i = 0; i < COUNT_OF(old); i++)
            rename_in_copy(arena, e, old[i]);
    }
}

static void add_role(uint64_t *roles, uint32_t count, const Value *value, uint64_t role)
{
    value = value ? without_casts(value) : NULL;
    if (value && is_symbol(value, SYMBOL_PARAMETER) && parameter_position(value) < count)
        roles[parameter_position(value)] += hash_mix(role, (uint32_t)value->number);
}

/* For each parameter, a hash of what is done with it, blind to what else is there. */
static const uint64_t *read_roles(Edit *e, int side, uint32_t count)
{
    uint64_t *roles = ARENA_NEW(e->arena, uint64_t, count);
    for (uint32_t i = 0; i < function_of(e->d, e->part, side)->statements.count; i++) {
        const Value *value = e->al->traces[side].results[i];
        for (uint32_t at = 0; value && !is_cast(value) && at < value->count; at++) {
            const Value *other = without_casts(value->operands[value->count == 2 ? !at : at]);
            bool has_order =
                !commutes(value) && value->kind >= VALUE_DIVIDE && value->kind != VALUE_COMPARE;
            uint64_t role = value->kind == VALUE_POLYNOMIAL      ? value->operands[at | 1]->shape
                            : is_symbol(other, SYMBOL_PARAMETER) ? 0
                            : other->count                       ? other->kind
                                                                 : other->shape;
            add_role(roles, count, value->operands[at],
                     hash_mix(role, (uint64_t)value->kind << 32 | (has_order ? at + 1 : 0) << 16 |
                                        (value->kind == VALUE_COMPARE ? 0 : value->operation)));
        }
    }
    FOR_EACH (const Event, event, &e->al->traces[side].events)
        add_role(roles, count, event->span.address ? address_base(event->span.address) : NULL,
                 event->key);
    return roles;
}

const uint32_t *find_parameter_order(Edit *e)
{
    uint32_t count = function_of(e->d, e->part, SIDE_B)->parameters.count;
    if (count > MOST_PERMUTED || count != function_of(e->d, e->part, SIDE_A)->parameters.count)
        return NULL;
    const uint64_t *was = read_roles(e, SIDE_A, count), *is = read_roles(e, SIDE_B, count);
    uint32_t *places = new_indices(e->arena, count);
    bool is_taken[MOST_PERMUTED] = {0}, has_moved = false;
    for (uint32_t b = 0; b < count; b++) {
        for (uint32_t a = 0; was[b] != is[b] && places[b] == NONE && a < count; a++)
            places[b] = was[a] == is[b] && is[a] != is[b] && !is_taken[a] ? a : NONE;
        places[b] = places[b] == NONE ? b : places[b];
        if (is_taken[places[b]])
            return NULL;
        is_taken[places[b]] = true;
        has_moved |= places[b] != b;
    }
    return has_moved ? places : NULL;
}

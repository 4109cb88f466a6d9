/* A second opinion on two values that were paired by their looks: if one became the other, the old
 * side has more of the first's form, and the new side more of the second's. */
#include "analyze/align/alignment.h"
#include "analyze/values/logic.h"

enum { FORM_DEPTH = 2, MOST_OPERANDS = 16, MOST_RIVALS = 256 };

/* The operators and numbers at the top. A test and its negation have one form. */
static uint64_t form_within(const Value *value, int depth)
{
    value = without_casts(value);
    if (!value->count || !depth)
        return value->count ? 0 : value->shape;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < MIN(value->count, MOST_OPERANDS) && value->kind != VALUE_CARRIED; i++)
        sum += form_within(value->operands[i], depth - 1) *
               (keeps_order(value) && value->kind != VALUE_SELECT ? 2 * i + 1 : 1);
    return hash_mix(hash_mix(sum, (uint64_t)value->kind << 16 | value->operation),
                    value->kind < VALUE_ITERATION ? (uint64_t)value->number : 0);
}

static uint64_t top_form(const Alignment *al, const Value *value)
{
    return form_within(value->type.bits == 1 ? positive_form(al->table, value) : value, FORM_DEPTH);
}

typedef struct {
    Arena *arena;
    bool *is_visited; /* by id */
    Values stack;
} ValueWalk;

static void visit(ValueWalk *walk, const Value *value)
{
    if (!value || walk->is_visited[value->id])
        return;
    walk->is_visited[value->id] = value->count;
    ARRAY_PUSH(walk->arena, &walk->stack, value);
}

/* All that a trace computes. A name or a number is listed once for each use. */
static const Values *values_on(Alignment *al, int side)
{
    const Trace *trace = &al->traces[side];
    if (al->computed[side].count)
        return &al->computed[side];
    ValueWalk walk = {al->arena, ARENA_NEW(al->arena, bool, al->table->values.count), {0}};
    FOR_EACH (const Event, event, &trace->events) {
        visit(&walk, event->span.address);
        visit(&walk, event->reach);
        FOR_EACH (const Value *, input, &event->inputs)
            visit(&walk, *input);
    }
    FOR_EACH (const Carried, carried, &trace->carried)
        visit(&walk, carried->next);
    FOR_EACH (const TracedLoop, loop, &trace->loops)
        visit(&walk, loop->breaks);
    while (walk.stack.count) {
        const Value *value = walk.stack.items[--walk.stack.count];
        ARRAY_PUSH(al->arena, &al->computed[side], value);
        for (uint32_t i = 0; i < value->count; i++)
            visit(&walk, value->operands[i]);
    }
    return &al->computed[side];
}

static void need_forms(Alignment *al)
{
    for (int side = 0; side < SIDES && !al->has_forms; side++) {
        const Values *values = values_on(al, side);
        FOR_EACH (const Value *, value, values) {
            *map_at(al->arena, &al->forms[side], top_form(al, *value), 0) += !is_cast(*value);
            if (side == SIDE_B && (*value)->count && !is_cast(*value))
                ARRAY_PUSH(al->arena, &al->rivals, *value);
        }
    }
    al->has_forms = true;
}

bool is_computed_on(Alignment *al, int side, const Value *value)
{
    const Values *values = values_on(al, side);
    if (!al->shapes[side].count)
        FOR_EACH (const Value *, computed, values)
            map_put(al->arena, &al->shapes[side], (*computed)->shape, 1);
    return map_get(&al->shapes[side], value->shape) != NONE;
}

bool is_in_surplus(Alignment *al, int side, const Value *value)
{
    need_forms(al);
    uint32_t own = map_get(&al->forms[side], top_form(al, value)),
             other = map_get(&al->forms[side ^ 1], top_form(al, value));
    return other == NONE || (own != NONE && own > other);
}

bool has_better_partner(Alignment *al, const Value *a, const Value *b)
{
    uint32_t tried = 0;
    if (!a->count || !b->count || !is_in_surplus(al, SIDE_B, b))
        return false;
    uint32_t own_affinity = affinity(al, a, b), own_likeness = likeness(al, a, b);
    FOR_EACH (const Value *, rival, &al->rivals) {
        if ((*rival)->kind != b->kind || (*rival)->height != b->height ||
            (*rival)->shape == a->shape || !is_in_surplus(al, SIDE_B, *rival))
            continue;
        if (tried++ == MOST_RIVALS)
            break;
        if (affinity(al, a, *rival) > own_affinity && likeness(al, a, *rival) == own_likeness)
            return true;
    }
    return false;
}

/* The operands of `own` whose shapes `other` lacks. */
static Values unshared_operands(const Value *own, const Value *other, const Value **room)
{
    Values found = {room, 0, MOST_OPERANDS};
    for (uint32_t i = 0; i < MIN(own->count, MOST_OPERANDS);
         i += own->kind == VALUE_POLYNOMIAL ? 2 : 1) {
        bool is_shared = false;
        for (uint32_t j = 0; j < MIN(other->count, MOST_OPERANDS); j++)
            is_shared |= own->operands[i]->shape == other->operands[j]->shape;
        if (!is_shared)
            found.items[found.count++] = own->operands[i];
    }
    return found;
}

bool has_rival_operands(const Alignment *al, const Value *a, const Value *b)
{
    const Value *room[SIDES][MOST_OPERANDS];
    if (a->shape == b->shape || (keeps_order(a) && a->kind != VALUE_SELECT))
        return false;
    Values of_a = unshared_operands(a, b, room[SIDE_A]),
           of_b = unshared_operands(b, a, room[SIDE_B]);
    for (uint32_t i = 0; of_a.count > 1 && i < of_a.count; i++) {
        uint32_t best = 0, second = 0;
        FOR_EACH (const Value *, other, &of_b) {
            uint32_t own = likeness(al, of_a.items[i], *other);
            second = MAX(second, MIN(best, own));
            best = MAX(best, own);
        }
        if (best <= 2 * second)
            return true;
    }
    return false;
}

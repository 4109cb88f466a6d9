/* Two events that are partners: where they stand, their addresses and their inputs. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { NEAR = 64 };

static const Value *offset_in(Edit *e, const Value *address, int64_t scale)
{
    const Value *base = address_base(address);
    base = base ? resized(e->table, base, address->type.bits, KIND_BITS) : NULL;
    return base ? plus(e->table, base, scaled(e->table, minus(e->table, address, base), scale))
                : address;
}

static bool is_laid_out_anew(const MemorySpan spans[SIDES])
{
    const Value *a = spans[SIDE_A].address, *b = spans[SIDE_B].address;
    return a && b && spans[SIDE_B].space == SPACE_LOCAL && a->shape != b->shape &&
           a->leaves == b->leaves;
}

/* With elements of another size, the indices count and not the bytes. */
static void compare_addresses(Edit *e, ValuePair pair, const MemorySpan spans[SIDES],
                              Subject subject)
{
    const Value *addresses[SIDES];
    if (spans[SIDE_A].address == spans[SIDE_B].address)
        return;
    bool is_rescaled = spans[SIDE_A].bytes != spans[SIDE_B].bytes &&
                       spans[SIDE_A].address->shape != spans[SIDE_B].address->shape;
    for (int side = 0; side < SIDES; side++) {
        addresses[side] = is_rescaled ? offset_in(e, spans[side].address, spans[side ^ 1].bytes)
                                      : spans[side].address;
        pair.contexts[side] =
            intern(e->table, (Value){VALUE_LOAD,
                                     .type = {KIND_BITS, (uint8_t)MIN(8 * spans[side].bytes, 128)},
                                     .count = 1, .born = 1, .operands = &spans[side].address});
    }
    pair.array = address_base(spans[SIDE_B].address);
    pair.is_doubtful |= is_laid_out_anew(spans);
    descend_as(e, pair, CHANGE_OF_ADDRESS, subject, addresses[SIDE_A], addresses[SIDE_B]);
}

/* Another index into another array. */
static bool are_unrelated(Edit *e, const Value *a, const Value *b)
{
    const Value *bases[] = {address_base(a), address_base(b)};
    return bases[SIDE_A] && bases[SIDE_B] && is_symbol(bases[SIDE_A], SYMBOL_PARAMETER) &&
           bases[SIDE_A]->shape != bases[SIDE_B]->shape &&
           minus(e->table, a, bases[SIDE_A])->leaves != minus(e->table, b, bases[SIDE_B])->leaves;
}

void compare_loads(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    const Event *of_a = event_at(e->al, SIDE_A, (uint32_t)a->number),
                *of_b = event_at(e->al, SIDE_B, (uint32_t)b->number);
    MemorySpan spans[] = {of_a->span, of_b->span};
    if (a->shape == b->shape)
        ARRAY_PUSH(e->arena, &e->load_pairs, (ListEntry){(uint32_t)a->number, (uint32_t)b->number});
    ValuePair inner = *pair;
    inner.reaches[SIDE_A] = of_a->reach;
    inner.reaches[SIDE_B] = of_b->reach;
    inner.is_doubtful |=
        is_lone_loop(e->al, SIDE_A, of_a->loop) || is_lone_loop(e->al, SIDE_B, of_b->loop);
    bool has_other_space =
        spans[SIDE_A].space != spans[SIDE_B].space && spans[SIDE_A].space && spans[SIDE_B].space;
    /* Where both sides make both loads, no address has changed. */
    bool is_other_choice = a->shape != b->shape && map_get(&e->shapes[SIDE_B], a->shape) != NONE &&
                           map_get(&e->shapes[SIDE_A], b->shape) != NONE;
    if (is_other_choice || has_other_space ||
        are_unrelated(e, spans[SIDE_A].address, spans[SIDE_B].address)) {
        report_difference(e, pair, a, b)->change.may_be |= kind_bit(CHANGE_OF_ADDRESS);
        return;
    }
    if (!inner.is_doubtful || a->shape == b->shape)
        pair_makers(e->al, a, b);
    compare_addresses(e, inner, spans, OF_LOAD_ADDRESS);
}

static uint32_t index_of(const Edit *e, int side, const Event *event)
{
    return (uint32_t)(event - event_at(e->al, side, 0));
}

/* How many events near this one, and with it, do the same. */
static uint32_t count_its_like(const Edit *e, int side, const Event *event)
{
    uint32_t index = index_of(e, side, event), count = 0;
    for (uint32_t i = index - MIN(index, NEAR);
         i < MIN(index + NEAR, e->al->traces[side].events.count); i++)
        count += event_at(e->al, side, i)->key == event->key;
    return count;
}

/* The kinds that it is to give an event another operand than its data. */
static ChangeKinds kinds_steered_by(const Edit *e, const Event *event)
{
    return event->sort == EVENT_TENSOR
               ? kind_bit(CHANGE_OF_TENSOR)
               : synchronising_kinds_in(e, SIDE_B, (Range){index_of(e, SIDE_B, event), 1});
}

void compare_inputs_of(Edit *e, ValuePair pair, const Event *a, const Event *b)
{
    uint64_t key = hash_mix(index_of(e, SIDE_A, a), ~(uint64_t)index_of(e, SIDE_B, b));
    pair.guards_event = false;
    pair.also = 0;
    if (!is_first_meeting(e, &pair, key) || (a->key != b->key && b->sort == EVENT_BARRIER))
        return;
    pair.origins[SIDE_A] = a->statement;
    pair.origins[SIDE_B] = b->statement;
    pair.name = b->callee ? b->callee : b->form->text;
    pair.array = b->span.address ? address_base(b->span.address) : NULL;
    pair.is_doubtful |= is_laid_out_anew((MemorySpan[]){a->span, b->span});
    pair.reaches[SIDE_A] = a->reach;
    pair.reaches[SIDE_B] = b->reach;
    uint32_t differing =
        a->span.address && b->span.address && a->span.address->shape != b->span.address->shape;
    for (uint32_t i = 0; i < MIN(a->inputs.count, b->inputs.count); i++)
        differing += a->inputs.items[i]->shape != b->inputs.items[i]->shape;
    pair.is_guessed |= differing > 1 && a->sort != EVENT_STORE && count_its_like(e, SIDE_B, b) > 1;
    pair.also = kinds_steered_by(e, b);
    if (a->span.address && b->span.address)
        compare_addresses(e, pair, (MemorySpan[]){a->span, b->span},
                          b->sort == EVENT_LOAD ? OF_LOAD_ADDRESS : OF_STORE_ADDRESS);
    if (a->inputs.count != b->inputs.count && a->key == b->key)
        add_unknown(e, kind_bit(kind_of_event(b)) | kind_bit(CHANGE_OF_ARITHMETIC), SIDE_B,
                    b->statement);
    for (uint32_t i = 0; a->inputs.count == b->inputs.count && i < b->inputs.count; i++) {
        bool is_mask = i + 1 == b->inputs.count && has_modifier(b->form, "sync") &&
                       (b->sort == EVENT_WARP || has_modifier(b->form, "warp"));
        bool is_data = !is_mask && b->sort != EVENT_BARRIER && (b->sort != EVENT_WARP || !i);
        Subject subject = is_mask ? OF_LANE_MASK
                          : is_write(b) && (b->inputs.count == 1 || b->sort == EVENT_STORE)
                              ? OF_STORED_VALUE
                          : b->sort == EVENT_RETURN ? OF_RESULT
                          : b->callee               ? OF_ARGUMENT
                                                    : OF_OPERAND;
        /* The clamp of a shuffle goes with its mode. */
        if (a->key != b->key && b->form->opcode == OP_SHFL && i == 2)
            continue;
        bool is_steering = b->callee || (b->inputs.count > 1 && is_constant(b->inputs.items[i]));
        pair.also = is_steering ? kinds_steered_by(e, b) : 0;
        descend_as(e, pair, is_data ? CHANGE_OF_ARITHMETIC : kind_of_event(b), subject,
                   a->inputs.items[i], b->inputs.items[i]);
    }
}

/* Returns whether that is a row. */
static bool compare_places(Edit *e, const ValuePair *pair, const Event *a, const Event *b)
{
    ChangeKinds held = synchronising_kinds_in(e, SIDE_B, (Range){index_of(e, SIDE_B, b), 1});
    ChangeKind kind = held ? (ChangeKind)__builtin_ctz(held) : CHANGE_KIND_COUNT;
    bool is_lone[] = {is_lone_loop(e->al, SIDE_A, a->loop), is_lone_loop(e->al, SIDE_B, b->loop)};
    bool has_moved = loop_key(e->al, SIDE_A, a->loop) != loop_key(e->al, SIDE_B, b->loop) &&
                     (depth_of(e->al, SIDE_A, a->loop) != depth_of(e->al, SIDE_B, b->loop) ||
                      (!is_lone[SIDE_A] && !is_lone[SIDE_B]));
    if (kind == CHANGE_KIND_COUNT
            ? !has_moved || is_lone[SIDE_A] || is_lone[SIDE_B]
            : !has_moved && !ask_otherwise(e, full_guard(e, SIDE_A, a), full_guard(e, SIDE_B, b)))
        return false;
    Finding *finding =
        add_finding(e, pair, kind == CHANGE_KIND_COUNT ? CHANGE_OF_PLACE : kind, SAYS_PLACE);
    Clause *clause = only_clause(finding);
    clause->articles[SIDE_B] = article_of(e, SIDE_B, b);
    clause->places[SIDE_A] = whereabouts_of(e, SIDE_A, a);
    clause->places[SIDE_B] = whereabouts_of(e, SIDE_B, b);
    clause->count = 1;
    /* Between two compilers, only a guard that one side lacks is sure to be the source's. */
    if (compilers_differ(e->d) && (has_moved || is_true(a->guard) == is_true(b->guard) ||
                                   count_its_like(e, SIDE_A, a) != count_its_like(e, SIDE_B, b)))
        finding->is_doubtful = true;
    /* Where a loop is gone and its event has copies, the loop may have been unrolled. */
    for (int side = 0; side < SIDES; side++)
        if (has_moved && is_lone[side] &&
            count_its_like(e, side ^ 1, side ? a : b) > count_its_like(e, side, side ? b : a))
            finding->is_doubtful = true;
    return true;
}

static bool is_kept(const Edit *e, const Value *guard)
{
    return is_true(guard) || map_get(&e->kept_guards, guard->shape) != NONE;
}

/* Where both branches are still there, no test has changed. */
static bool tell_other_branch(Edit *e, const ValuePair *pair, const Event *a, const Event *b)
{
    if (a->guard->shape == b->guard->shape)
        map_put(e->arena, &e->kept_guards, b->guard->shape, true);
    if (a->guard->shape == b->guard->shape || !is_kept(e, a->guard) || !is_kept(e, b->guard))
        return false;
    Finding *finding = add_finding(e, pair, CHANGE_OF_PLACE, SAYS_PLACE);
    Clause *clause = only_clause(finding);
    finding->change.may_be = kind_bit(CHANGE_OF_CONDITION);
    clause->articles[SIDE_B] = article_of(e, SIDE_B, b);
    clause->count = 1;
    for (int side = 0; side < SIDES; side++) {
        const Event *own = side == SIDE_A ? a : b;
        clause->places[side] = (Whereabouts){depth_of(e->al, side, own->loop), false,
                                             is_true(own->guard) ? NULL : own->guard};
    }
    return true;
}

/* A load may be made earlier or later than its test, so only what is done with it counts. */
static void compare_pair(Edit *e, const Event *a, const Event *b)
{
    ValuePair pair = {
        .origins = {a->statement, b->statement}, .role = CHANGE_OF_CONDITION, .loop = NONE};
    bool has_row = compare_places(e, &pair, a, b);
    pair.is_doubtful = is_in_doubt(e->al, SIDE_A, a->loop) || is_in_doubt(e->al, SIDE_B, b->loop);
    if (b->sort == EVENT_LOAD)
        return;
    bool is_one_loop = loop_key(e->al, SIDE_A, a->loop) == loop_key(e->al, SIDE_B, b->loop);
    ValuePair guards = pair;
    guards.is_told = guards.is_guessed = has_row;
    guards.guards_event = is_one_loop;
    if (has_row || !is_one_loop || !tell_other_branch(e, &pair, a, b))
        descend(e, &guards, is_one_loop ? a->guard : full_guard(e, SIDE_A, a),
                is_one_loop ? b->guard : full_guard(e, SIDE_B, b));
    compare_inputs_of(e, pair, a, b);
}

/* The guard of an event that came or went may be a test that came or went with it. */
static void find_lone_tests(Edit *e, int side, const Event *event)
{
    Values tests = conjuncts_of(&event->guard);
    ValuePair pair = {.origins = {NONE, NONE}, .role = CHANGE_OF_CONDITION, .loop = NONE};
    const Value *sides[SIDES] = {truth(e->table, true), truth(e->table, true)};
    pair.origins[side] = event->statement;
    FOR_EACH (const Value *, test, &tests) {
        const Value *opposite = negation(e->table, *test);
        if (map_get(&e->seen[side], (*test)->id) == NONE &&
            map_get(&e->seen[side], opposite->id) == NONE && !is_junction(*test) &&
            map_get(&e->shapes[side ^ 1], (*test)->shape) == NONE &&
            map_get(&e->shapes[side ^ 1], opposite->shape) == NONE)
            sides[side] = both(e->table, sides[side], *test);
    }
    descend(e, &pair, sides[SIDE_A], sides[SIDE_B]);
    follow_pending(e);
}

/* A comparison pairs the events that lead up to it, and those are then compared too. */
static void compare_new_pairs(Edit *e, bool *is_compared)
{
    for (bool has_new = true; has_new; follow_pending(e)) {
        has_new = false;
        for (uint32_t i = 0; i < e->al->traces[SIDE_B].events.count; i++) {
            if (e->al->partners[SIDE_B][i] == NONE || is_compared[i])
                continue;
            has_new = is_compared[i] = true;
            compare_pair(e, event_at(e->al, SIDE_A, e->al->partners[SIDE_B][i]),
                         event_at(e->al, SIDE_B, i));
        }
    }
}

void compare_events(Edit *e)
{
    bool *is_compared = ARENA_NEW(e->arena, bool, e->al->traces[SIDE_B].events.count);
    for (uint32_t pass = 0; pair_events(e->al, pass); pass++)
        compare_new_pairs(e, is_compared);
    for (int side = SIDES; side-- > 0;) {
        for (uint32_t i = 0; i < e->al->traces[side].events.count; i++) {
            const Event *event = event_at(e->al, side, i);
            if (e->al->partners[side][i] == NONE && event->sort <= EVENT_STORE &&
                event->sort != EVENT_CALL)
                find_lone_tests(e, side, event);
        }
    }
}

/* Pairs the events of two traces, the surest first, and compares each pair. */
#include "analyze/changes/edit.h"
#include "analyze/values/logic.h"
#include "support/sequence.h"

/* What two events must have in common in one pass. */
enum {
    BY_OPERATION = 1 << 0,
    BY_ADDRESS = 1 << 1,
    BY_ARRAY = 1 << 2,
    BY_INPUTS = 1 << 3,
    BY_FIRST_INPUT = 1 << 4,
    BY_GUARD = 1 << 5,
    BY_LOOP = 1 << 6,
    BY_WIDTH = 1 << 7,
    IN_ORDER = 1 << 8,         /* no two pairs cross */
    IN_EQUAL_NUMBERS = 1 << 9, /* both sides have as many of their like left */
    WHOLLY = BY_OPERATION | BY_WIDTH | BY_ADDRESS | BY_INPUTS,
};

enum {
    ALL_SORTS = (1 << EVENT_ROUTINE) - 1,
    WRITES = 1 << EVENT_STORE | 1 << EVENT_ATOMIC | 1 << EVENT_RETURN,
    NO_LOADS = ALL_SORTS & ~(1 << EVENT_LOAD),
    INSTRUCTIONS = 1 << EVENT_BARRIER | 1 << EVENT_ATOMIC | 1 << EVENT_WARP | 1 << EVENT_TENSOR |
                   1 << EVENT_TRANSFER,
};

/* Writes go before the rest, since the values that they store pair what feeds them. */
static const struct {
    unsigned sorts, rules;
} PASSES[] = {
    {ALL_SORTS, WHOLLY | BY_GUARD | BY_LOOP | IN_ORDER},
    {ALL_SORTS, WHOLLY | BY_GUARD | BY_LOOP},
    {ALL_SORTS, WHOLLY | BY_LOOP | IN_ORDER},
    {ALL_SORTS, WHOLLY},
    {WRITES, BY_OPERATION | BY_WIDTH | BY_ADDRESS | BY_LOOP},
    {WRITES, BY_WIDTH | BY_ADDRESS},
    {WRITES, BY_OPERATION | BY_ARRAY | BY_LOOP | IN_EQUAL_NUMBERS},
    {WRITES, BY_OPERATION | BY_FIRST_INPUT},
    {WRITES, BY_ARRAY | IN_EQUAL_NUMBERS},
    {NO_LOADS & ~WRITES, BY_OPERATION | BY_FIRST_INPUT},
    {NO_LOADS & ~WRITES, BY_OPERATION | BY_LOOP | IN_EQUAL_NUMBERS},
    {NO_LOADS & ~WRITES, BY_OPERATION | IN_EQUAL_NUMBERS},
    {INSTRUCTIONS, BY_FIRST_INPUT},
    {1 << EVENT_BARRIER, BY_LOOP | IN_EQUAL_NUMBERS},
    {1 << EVENT_LOAD, BY_ADDRESS},
};

/* 0 for an event that the pass leaves alone. */
static uint64_t key_for(const Edit *e, int side, uint32_t index, unsigned sorts, unsigned rules)
{
    const Event *event = event_at(e, side, index);
    const Value *address = event->span.address,
                *base = address && rules & BY_ARRAY ? address_base(address) : NULL;
    if (e->partners[side][index] != NONE || !(sorts >> event->sort & 1) ||
        (rules & BY_FIRST_INPUT && (!event->inputs.count || is_constant(event->inputs.items[0]))))
        return 0;
    uint64_t key = hash_mix(event->sort,
                            rules & BY_OPERATION ? event->key : event->span.space == SPACE_SHARED);
    key = hash_mix(key, rules & BY_WIDTH ? event->span.bytes : 0);
    key = hash_mix(key, rules & BY_ADDRESS && address ? address->shape : base ? base->shape : 0);
    for (uint32_t i = 0; i < (rules & BY_INPUTS        ? event->inputs.count
                              : rules & BY_FIRST_INPUT ? 1
                                                       : 0);
         i++)
        key = hash_mix(key, event->inputs.items[i]->shape);
    key = hash_mix(key, rules & BY_GUARD ? event->guard->shape : 0);
    return hash_mix(key, rules & BY_LOOP ? loop_key(e, side, event->loop) : 0) | 1;
}

typedef struct {
    Indices events;
    ARRAY(uint64_t) keys;
} Entrants;

/* Those with one key pair up in their order. */
static void pair_by_groups(Edit *e, const Entrants sides[SIDES], bool needs_equal_numbers,
                           uint32_t *partners)
{
    Map next = {0}, surplus = {0};
    uint32_t *later = new_indices(e->arena, sides[SIDE_B].keys.count);
    for (uint32_t i = sides[SIDE_B].keys.count; i-- > 0;) {
        uint32_t *first = map_at(e->arena, &next, sides[SIDE_B].keys.items[i], NONE);
        later[i] = *first;
        *first = i;
    }
    for (int side = 0; needs_equal_numbers && side < SIDES; side++)
        FOR_EACH (const uint64_t, key, &sides[side].keys)
            *map_at(e->arena, &surplus, *key, 0) += (uint32_t)sign_of(side);
    for (uint32_t i = 0; i < sides[SIDE_A].keys.count; i++) {
        uint64_t key = sides[SIDE_A].keys.items[i];
        partners[i] = needs_equal_numbers && map_get(&surplus, key) ? NONE : map_get(&next, key);
        if (partners[i] != NONE)
            map_put(e->arena, &next, key, later[partners[i]]);
    }
}

static void run_pass(Edit *e, unsigned sorts, unsigned rules)
{
    Entrants sides[SIDES] = {{.events = {0}}, {.events = {0}}};
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < e->traces[side].events.count; i++) {
            uint64_t key = e->partners[side][i] == NONE ? key_for(e, side, i, sorts, rules) : 0;
            if (key) {
                ARRAY_PUSH(e->arena, &sides[side].events, i);
                ARRAY_PUSH(e->arena, &sides[side].keys, key);
            }
        }
        if (!sides[side].keys.count)
            return;
    }
    uint32_t *partners = new_indices(e->arena, sides[SIDE_A].keys.count);
    if (rules & IN_ORDER)
        align_sequences((Sequence){sides[SIDE_A].keys.items, sides[SIDE_A].keys.count},
                        (Sequence){sides[SIDE_B].keys.items, sides[SIDE_B].keys.count}, partners);
    else
        pair_by_groups(e, sides, rules & IN_EQUAL_NUMBERS, partners);
    for (uint32_t i = 0; i < sides[SIDE_A].keys.count; i++) {
        if (partners[i] == NONE)
            continue;
        uint32_t a = sides[SIDE_A].events.items[i], b = sides[SIDE_B].events.items[partners[i]];
        e->partners[SIDE_A][a] = b;
        e->partners[SIDE_B][b] = a;
    }
}

/* A call stands for the barriers and the like that its callee holds. */
static ChangeKind synchronising_kind(const Event *event)
{
    for (EventSort sort = 0; synchronises(sort); sort++)
        if (event->sort == sort || event->callee_sorts >> sort & 1)
            return kind_of_event(&(Event){.sort = sort});
    return CHANGE_KIND_COUNT;
}

static void compare_places(Edit *e, const ValuePair *pair, const Event *a, const Event *b)
{
    ChangeKind kind = synchronising_kind(b);
    bool is_lone[] = {a->loop != NONE && e->loops[SIDE_A][a->loop].partner == NONE,
                      b->loop != NONE && e->loops[SIDE_B][b->loop].partner == NONE};
    bool has_moved = loop_key(e, SIDE_A, a->loop) != loop_key(e, SIDE_B, b->loop) &&
                     (depth_of(e, SIDE_A, a->loop) != depth_of(e, SIDE_B, b->loop) ||
                      (!is_lone[SIDE_A] && !is_lone[SIDE_B]));
    if (kind == CHANGE_KIND_COUNT
            ? !has_moved || is_lone[SIDE_A] || is_lone[SIDE_B]
            : !has_moved && !ask_otherwise(e, full_guard(e, SIDE_A, a), full_guard(e, SIDE_B, b)))
        return;
    Finding *finding =
        add_finding(e, pair, kind == CHANGE_KIND_COUNT ? CHANGE_OF_PLACE : kind, SAYS_PLACE);
    Clause *clause = only_clause(finding);
    clause->articles[SIDE_B] = article_of(e, SIDE_B, b);
    clause->places[SIDE_A] = whereabouts_of(e, SIDE_A, a);
    clause->places[SIDE_B] = whereabouts_of(e, SIDE_B, b);
    clause->count = 1;
    /* Between two compilers, only a guard that one side lacks is sure to be the source's. */
    if (compilers_differ(e->d) && (has_moved || is_true(a->guard) == is_true(b->guard))) {
        finding->change.may_be = kind_bit(finding->change.kind);
        finding->change.kind = CHANGE_UNKNOWN;
    }
}

/* A load may be made earlier or later than its test, so only what is done with it counts. */
static void compare_pair(Edit *e, const Event *a, const Event *b)
{
    ValuePair pair = {
        .origins = {a->statement, b->statement}, .role = CHANGE_OF_CONDITION, .loop = NONE};
    compare_places(e, &pair, a, b);
    if (b->sort == EVENT_LOAD)
        return;
    bool is_one_loop = loop_key(e, SIDE_A, a->loop) == loop_key(e, SIDE_B, b->loop);
    descend(e, &pair, is_one_loop ? a->guard : full_guard(e, SIDE_A, a),
            is_one_loop ? b->guard : full_guard(e, SIDE_B, b));
    follow_pending(e);
    compare_inputs_of(e, pair, a, b);
    follow_pending(e);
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

void compare_events(Edit *e)
{
    uint32_t count = e->traces[SIDE_B].events.count;
    bool *is_compared = ARENA_NEW(e->arena, bool, count);
    for (size_t pass = 0; pass <= COUNT_OF(PASSES); pass++) {
        if (pass < COUNT_OF(PASSES))
            run_pass(e, PASSES[pass].sorts, PASSES[pass].rules);
        /* From the last to the first, since a comparison pairs the events that lead up to it. */
        for (uint32_t i = count; i-- > 0;) {
            if (e->partners[SIDE_B][i] == NONE || is_compared[i])
                continue;
            is_compared[i] = true;
            compare_pair(e, event_at(e, SIDE_A, e->partners[SIDE_B][i]), event_at(e, SIDE_B, i));
        }
    }
    for (int side = SIDES; side-- > 0;)
        for (uint32_t i = 0; i < e->traces[side].events.count; i++)
            if (e->partners[side][i] == NONE && event_at(e, side, i)->sort <= EVENT_STORE &&
                event_at(e, side, i)->sort != EVENT_CALL)
                find_lone_tests(e, side, event_at(e, side, i));
}

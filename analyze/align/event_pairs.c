/* Pairs the events of two traces, the surest first. */
#include "analyze/align/alignment.h"
#include "analyze/values/algebra.h"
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
    BY_INDEX = 1 << 10,
    BY_DEPTH = 1 << 11,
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
    {WRITES, BY_WIDTH | BY_ADDRESS | BY_LOOP},
    {WRITES, BY_OPERATION | BY_ARRAY | BY_LOOP | IN_EQUAL_NUMBERS},
    {WRITES, BY_OPERATION | BY_FIRST_INPUT | BY_LOOP},
    {WRITES, BY_ARRAY | BY_LOOP | IN_EQUAL_NUMBERS},
    {WRITES, BY_OPERATION | BY_WIDTH | BY_ADDRESS | IN_EQUAL_NUMBERS},
    {WRITES, BY_OPERATION | BY_ARRAY | BY_DEPTH | IN_EQUAL_NUMBERS},
    {WRITES, BY_OPERATION | BY_INDEX | BY_LOOP | BY_GUARD | IN_EQUAL_NUMBERS},
    {NO_LOADS & ~WRITES, BY_OPERATION | BY_FIRST_INPUT},
    {NO_LOADS & ~WRITES, BY_OPERATION | BY_LOOP | IN_EQUAL_NUMBERS},
    {NO_LOADS & ~WRITES, BY_OPERATION | IN_EQUAL_NUMBERS},
    {INSTRUCTIONS, BY_FIRST_INPUT},
    {1 << EVENT_BARRIER, BY_LOOP | IN_EQUAL_NUMBERS},
    {1 << EVENT_LOAD, BY_ADDRESS | BY_LOOP},
};

/* 0 for an event that the pass leaves alone. */
static uint64_t key_for(const Alignment *al, int side, uint32_t index, unsigned sorts,
                        unsigned rules)
{
    const Event *event = event_at(al, side, index);
    const Value *address = event->span.address,
                *base = address && rules & (BY_ARRAY | BY_INDEX) ? address_base(address) : NULL;
    if (al->partners[side][index] != NONE || !(sorts >> event->sort & 1) ||
        (rules & BY_FIRST_INPUT && (!event->inputs.count || is_constant(event->inputs.items[0]))))
        return 0;
    uint64_t key = hash_mix(event->sort,
                            rules & BY_OPERATION ? event->key : event->span.space == SPACE_SHARED);
    if (base && rules & BY_INDEX)
        base = minus(al->table, address, resized(al->table, base, address->type.bits, KIND_BITS));
    key = hash_mix(key, rules & BY_WIDTH ? event->span.bytes : 0);
    key = hash_mix(key, rules & BY_ADDRESS && address ? address->shape : base ? base->shape : 0);
    for (uint32_t i = 0; i < (rules & BY_INPUTS        ? event->inputs.count
                              : rules & BY_FIRST_INPUT ? 1
                                                       : 0);
         i++)
        key = hash_mix(key, event->inputs.items[i]->shape);
    key = hash_mix(key, rules & BY_DEPTH ? depth_of(al, side, event->loop) : 0);
    key = hash_mix(key, rules & BY_GUARD ? event->guard->shape : 0);
    return hash_mix(key, rules & BY_LOOP ? loop_key(al, side, event->loop) : 0) | 1;
}

typedef struct {
    Indices events;
    ARRAY(uint64_t) keys;
} Entrants;

/* Those with one key pair up in their order. */
static void pair_by_groups(Alignment *al, const Entrants sides[SIDES], bool needs_equal_numbers,
                           uint32_t *partners)
{
    Map next = {0}, surplus = {0};
    uint32_t *later = new_indices(al->arena, sides[SIDE_B].keys.count);
    for (uint32_t i = sides[SIDE_B].keys.count; i-- > 0;) {
        uint32_t *first = map_at(al->arena, &next, sides[SIDE_B].keys.items[i], NONE);
        later[i] = *first;
        *first = i;
    }
    for (int side = 0; needs_equal_numbers && side < SIDES; side++)
        FOR_EACH (const uint64_t, key, &sides[side].keys)
            *map_at(al->arena, &surplus, *key, 0) += (uint32_t)sign_of(side);
    for (uint32_t i = 0; i < sides[SIDE_A].keys.count; i++) {
        uint64_t key = sides[SIDE_A].keys.items[i];
        partners[i] = needs_equal_numbers && map_get(&surplus, key) ? NONE : map_get(&next, key);
        if (partners[i] != NONE)
            map_put(al->arena, &next, key, later[partners[i]]);
    }
}

static void run_pass(Alignment *al, unsigned sorts, unsigned rules)
{
    Entrants sides[SIDES] = {{.events = {0}}, {.events = {0}}};
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < al->traces[side].events.count; i++) {
            uint64_t key = al->partners[side][i] == NONE ? key_for(al, side, i, sorts, rules) : 0;
            if (key) {
                ARRAY_PUSH(al->arena, &sides[side].events, i);
                ARRAY_PUSH(al->arena, &sides[side].keys, key);
            }
        }
        if (!sides[side].keys.count)
            return;
    }
    uint32_t *partners = new_indices(al->arena, sides[SIDE_A].keys.count);
    if (rules & IN_ORDER)
        align_sequences((Sequence){sides[SIDE_A].keys.items, sides[SIDE_A].keys.count},
                        (Sequence){sides[SIDE_B].keys.items, sides[SIDE_B].keys.count}, partners);
    else
        pair_by_groups(al, sides, rules & IN_EQUAL_NUMBERS, partners);
    for (uint32_t i = 0; i < sides[SIDE_A].keys.count; i++) {
        if (partners[i] == NONE)
            continue;
        uint32_t a = sides[SIDE_A].events.items[i], b = sides[SIDE_B].events.items[partners[i]];
        al->partners[SIDE_A][a] = b;
        al->partners[SIDE_B][b] = a;
    }
}

bool pair_events(Alignment *al, uint32_t pass)
{
    if (pass < COUNT_OF(PASSES))
        run_pass(al, PASSES[pass].sorts, PASSES[pass].rules);
    return pass < COUNT_OF(PASSES);
}

void pair_makers(Alignment *al, const Value *a, const Value *b)
{
    uint32_t *of_a = &al->partners[SIDE_A][a->number], *of_b = &al->partners[SIDE_B][b->number];
    if (*of_a == NONE && *of_b == NONE) {
        *of_a = (uint32_t)b->number;
        *of_b = (uint32_t)a->number;
    }
}

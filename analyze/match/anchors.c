/* Finds the first partners, from which the rest spread. Each pass describes the nodes that are
 * still unpaired, less exactly than the pass before, and pairs those whose descriptions agree. */
#include "analyze/match/steps.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/sequence.h"

enum { MANY = NONE - 1 };

/* 0 leaves the node out of the pass. */
typedef uint64_t Describe(const Mapper *m, int side, uint32_t node);

static const Node *node_at(const Mapper *m, int side, uint32_t node)
{
    return &m->code[side]->nodes[node];
}

/* A move says little by itself, and follows its user. */
static uint64_t by_value(const Mapper *m, int side, uint32_t node)
{
    return node_is(m->code[side], node, NODE_COPY) ? 0 : node_at(m, side, node)->value;
}

static uint64_t by_value_and_context(const Mapper *m, int side, uint32_t node)
{
    return hash_mix(node_at(m, side, node)->value, node_at(m, side, node)->context);
}

static uint64_t by_all_three(const Mapper *m, int side, uint32_t node)
{
    return hash_mix(by_value_and_context(m, side, node), node_at(m, side, node)->place);
}

/* All comparisons lead to a branch, but that of a loop resembles no other. */
static uint64_t by_context(const Mapper *m, int side, uint32_t node)
{
    const Node *of = node_at(m, side, node);
    return of->context ? hash_mix(of->operation + is_loop_test(m->code[side], node), of->context)
                       : 0;
}

/* The insides of a routine resemble only those of the same routine. */
static uint64_t within_routine(const Mapper *m, int side, uint32_t node, uint64_t description)
{
    const Site *site = node_site(m->code[side], node);
    return site && description ? hash_mix(description, site->routine << 2 | site->kind)
                               : description;
}

/* The first `count` inputs by the pairs that they belong to. 0 if none of them has a partner. */
static uint64_t paired_inputs(const Mapper *m, int side, uint32_t node, uint32_t count,
                              uint64_t seed)
{
    const Link *links = links_of(m->code[side], node);
    bool is_unordered = node_is(m->code[side], node, NODE_COMMUTES | NODE_PHI);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < MIN(count, node_at(m, side, node)->links); i++) {
        uint32_t partner = partner_of(m, side, links[i].source);
        if (partner != NONE)
            sum += hash_mix(side ? partner : links[i].source, is_unordered ? 0 : i);
    }
    return sum && !node_is(m->code[side], node, NODE_COPY)
               ? within_routine(m, side, node, hash_mix(seed, sum))
               : 0;
}

static uint64_t by_key_and_inputs(const Mapper *m, int side, uint32_t node)
{
    return paired_inputs(m, side, node, NONE, node_at(m, side, node)->key);
}

static uint64_t by_address(const Mapper *m, int side, uint32_t node)
{
    const Node *of = node_at(m, side, node);
    return of->flags & NODE_EFFECT && of->links
               ? paired_inputs(m, side, node, 1,
                               hash_mix(of->operation, links_of(m->code[side], node)->detail))
               : 0;
}

static uint64_t by_family_and_inputs(const Mapper *m, int side, uint32_t node)
{
    return paired_inputs(m, side, node, NONE, node_at(m, side, node)->family);
}

static uint64_t by_whole_value(const Mapper *m, int side, uint32_t node)
{
    return node_at(m, side, node)->value;
}

static uint64_t by_key(const Mapper *m, int side, uint32_t node)
{
    return within_routine(m, side, node, node_at(m, side, node)->key);
}

static uint64_t by_operation(const Mapper *m, int side, uint32_t node)
{
    return within_routine(m, side, node, node_at(m, side, node)->operation);
}

static uint64_t by_family(const Mapper *m, int side, uint32_t node)
{
    return within_routine(m, side, node, node_at(m, side, node)->family);
}

/* What nothing reads and what is no instruction has only its place to go by. */
static uint64_t by_operation_if_unread(const Mapper *m, int side, uint32_t node)
{
    const Code *code = m->code[side];
    bool is_unread = !list_at(&code->users, node).count && !node_is(code, node, NODE_EFFECT);
    return is_unread || !node_form(code, node) ? by_operation(m, side, node) : 0;
}

static uint64_t by_kind_if_declared(const Mapper *m, int side, uint32_t node)
{
    const Statement *statement = node_statement(m->code[side], node);
    return statement && !is_instruction(statement) ? by_family(m, side, node) : 0;
}

/* The nodes that take part in a pass, with what describes them. */
typedef struct {
    Indices nodes;
    ARRAY(uint64_t) keys;
    uint32_t next;
} AnchorList;

static AnchorList open_row(Arena *arena, const Mapper *m, int side)
{
    AnchorList row = {0};
    ARRAY_RESERVE(arena, &row.nodes, m->unpaired[side].count);
    ARRAY_RESERVE(arena, &row.keys, m->unpaired[side].count);
    return row;
}

static void add_to_row(Arena *arena, AnchorList *row, uint32_t node, uint64_t key)
{
    if (key) {
        ARRAY_PUSH(arena, &row->nodes, node);
        ARRAY_PUSH(arena, &row->keys, key);
    }
}

/* All are described first. That keeps the table small, and lets its lookups overlap. */
static void pair_unique(Mapper *m, Describe *describe)
{
    Arena arena = {0};
    AnchorList rows[SIDES] = {open_row(&arena, m, 0), open_row(&arena, m, 1)};
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, node, &m->unpaired[side])
            add_to_row(&arena, &rows[side], *node, describe(m, side, *node));
    Map classes = {0};
    uint32_t(*members)[SIDES] =
        (uint32_t(*)[SIDES])new_indices(&arena, (size_t)SIDES * rows[0].nodes.count);
    map_reserve(&arena, &classes, rows[0].nodes.count);
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < rows[side].nodes.count; i++) {
            uint64_t key = rows[side].keys.items[i];
            uint32_t class =
                side ? map_get(&classes, key) : *map_at(&arena, &classes, key, classes.count);
            if (class != NONE)
                members[class][side] =
                    members[class][side] == NONE ? rows[side].nodes.items[i] : MANY;
        }
    }
    for (uint32_t class = 0; class < classes.count; class ++)
        if (members[class][0] < MANY && members[class][1] < MANY)
            make_partners(m, members[class][0], members[class][1]);
    arena_free(&arena);
}

/* Only here does the order of the text break ties. Users go first and take their inputs with them,
 * so that two chains that look alike are not mixed up. */
static void pair_ties(Mapper *m, Describe *describe)
{
    Arena arena = {0};
    Map last = {0};
    const Indices *of_b = &m->unpaired[1];
    uint32_t *earlier = new_indices(&arena, of_b->count);
    for (uint32_t i = 0; i < of_b->count; i++) {
        uint32_t *slot = map_at(&arena, &last, describe(m, 1, of_b->items[i]), NONE);
        earlier[i] = *slot;
        *slot = i;
    }
    for (uint32_t i = m->unpaired[0].count; i-- > 0;) {
        uint32_t a = m->unpaired[0].items[i];
        uint64_t description = partner_of(m, 0, a) == NONE ? describe(m, 0, a) : 0;
        if (!description || map_get(&last, description) == NONE)
            continue;
        uint32_t *slot = map_at(&arena, &last, description, NONE);
        while (*slot != NONE && partner_of(m, 1, of_b->items[*slot]) != NONE)
            *slot = earlier[*slot];
        if (*slot != NONE) {
            make_partners(m, a, of_b->items[*slot]);
            spread(m, FIT_EXACT);
        }
    }
    arena_free(&arena);
}

/* In the order of the text. */
static AnchorList read_row(Arena *arena, const Mapper *m, int side, Describe *describe,
                           uint32_t needs)
{
    AnchorList row = open_row(arena, m, side);
    for (uint32_t node = 0; node < m->code[side]->statement_count; node++)
        if (partner_of(m, side, node) == NONE && node_is(m->code[side], node, needs))
            add_to_row(arena, &row, node, describe(m, side, node));
    return row;
}

static Sequence take_until(AnchorList *row, uint32_t end)
{
    Sequence taken = {row->keys.items + row->next, 0};
    for (; row->next < row->nodes.count && row->nodes.items[row->next] < end; row->next++)
        taken.count++;
    return taken;
}

static void pair_in_gap(Mapper *m, AnchorList rows[SIDES], uint32_t end_a, uint32_t end_b,
                        uint32_t *partners)
{
    uint32_t first_a = rows[0].next, first_b = rows[1].next;
    Sequence a = take_until(&rows[0], end_a), b = take_until(&rows[1], end_b);
    if (!a.count || !b.count)
        return;
    align_sequences(a, b, partners + first_a);
    for (uint32_t i = first_a; i < rows[0].next; i++)
        if (partners[i] != NONE)
            make_partners(m, rows[0].nodes.items[i], rows[1].nodes.items[first_b + partners[i]]);
}

/* Between the pinned partners that stand in one order, pairs the rest in order too. */
static void pair_between(Mapper *m, Describe *describe, uint32_t needs)
{
    Arena arena = {0};
    uint32_t count = m->code[0]->statement_count;
    AnchorList rows[SIDES] = {read_row(&arena, m, 0, describe, needs),
                              read_row(&arena, m, 1, describe, needs)};
    if (rows[0].nodes.count && rows[1].nodes.count) {
        Indices posts = {0}, places = {0};
        for (uint32_t node = 0; node < count; node++) {
            if (node_is(m->code[0], node, NODE_PINNED) &&
                partner_of(m, 0, node) < m->code[1]->statement_count) {
                ARRAY_PUSH(&arena, &posts, node);
                ARRAY_PUSH(&arena, &places, partner_of(m, 0, node));
            }
        }
        const bool *is_post = longest_ascent(&arena, places.items, places.count);
        uint32_t *partners = new_indices(&arena, rows[0].nodes.count);
        for (uint32_t i = 0; i < posts.count; i++)
            if (is_post[i])
                pair_in_gap(m, rows, posts.items[i], places.items[i], partners);
        pair_in_gap(m, rows, NONE, NONE, partners);
    }
    arena_free(&arena);
}

static void pair_effects(Mapper *m, Describe *describe)
{
    pair_between(m, describe, NODE_EFFECT);
}

static void pair_in_place(Mapper *m, Describe *describe)
{
    pair_between(m, describe, NODE_PRESENT);
}

static void repair(Mapper *m, Describe *describe)
{
    (void)describe;
    repair_partners(m);
}

static const struct {
    void (*pair)(Mapper *m, Describe *describe);
    Describe *describe;
    FitLevel then_spread;
} PASSES[] = {
    {pair_unique, by_value, FIT_EXACT},
    {pair_unique, by_value_and_context, FIT_EXACT},
    {pair_unique, by_all_three, FIT_EXACT},
    {pair_unique, by_address, FIT_EXACT},
    {pair_unique, by_context, FIT_EXACT},
    {pair_unique, by_key_and_inputs, FIT_EXACT},
    {pair_effects, by_value, FIT_EXACT},
    {pair_effects, by_key, FIT_EXACT},
    {pair_unique, by_whole_value, FIT_EXACT},
    {pair_ties, by_value, FIT_CLOSE},
    {repair, NULL, FIT_CLOSE},
    {pair_unique, by_family_and_inputs, FIT_CLOSE},
    {pair_effects, by_family, FIT_ANY},
    {pair_in_place, by_key, FIT_ANY},
    {pair_ties, by_whole_value, FIT_ANY},
    {pair_in_place, by_operation_if_unread, FIT_ANY},
    {pair_in_place, by_kind_if_declared, FIT_ANY},
};

static bool keep_unpaired(Mapper *m, int side)
{
    Indices *list = &m->unpaired[side];
    uint32_t kept = 0;
    FOR_EACH (const uint32_t, node, list)
        if (partner_of(m, side, *node) == NONE)
            list->items[kept++] = *node;
    list->count = kept;
    return kept;
}

void find_partners(Mapper *m)
{
    for (int side = 0; side < SIDES; side++) {
        ARRAY_RESERVE(m->scratch, &m->unpaired[side], m->code[side]->order.count);
        ARRAY_APPEND(m->scratch, &m->unpaired[side], &m->code[side]->order);
    }
    ARRAY_RESERVE(m->scratch, &m->pairs, m->code[0]->order.count);
    /* The head, and the braces round the body. */
    make_partners(m, 0, 0);
    make_partners(m, 1, 1);
    make_partners(m, m->code[0]->statement_count - 1, m->code[1]->statement_count - 1);
    for (size_t i = 0; i < COUNT_OF(PASSES) && keep_unpaired(m, 0) && keep_unpaired(m, 1); i++) {
        PASSES[i].pair(m, PASSES[i].describe);
        spread(m, PASSES[i].then_spread);
    }
}

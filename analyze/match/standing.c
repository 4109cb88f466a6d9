/* Pairs blocks, loops and guards, and finds the statements that went from one to another. A loop or
 * a guard that only one side has moves nothing: its own branch is the change. */
#include "analyze/match/steps.h"
#include "support/map.h"

typedef struct {
    uint32_t choice, votes;
} Favourite;

void pair_by_votes(const Mapper *m, Choice *choose, const uint32_t counts[SIDES],
                   uint32_t *const partners[SIDES])
{
    Arena arena = {0};
    Map tally = {0};
    Favourite *favourites[SIDES] = {ARENA_NEW(&arena, Favourite, counts[0]),
                                    ARENA_NEW(&arena, Favourite, counts[1])};
    uint32_t *votes = NULL, last[SIDES] = {NONE, NONE};
    for (uint32_t a = 0; a < m->code[0]->statement_count; a++) {
        uint32_t b = partner_of(m, 0, a);
        if (b == NONE)
            continue;
        uint32_t chosen[SIDES] = {choose(m->code[0], a), choose(m->code[1], b)};
        if (chosen[0] == NONE || chosen[1] == NONE)
            continue;
        if (!votes || chosen[0] != last[0] || chosen[1] != last[1])
            votes = map_at(&arena, &tally, (uint64_t)chosen[0] << 32 | chosen[1], 0);
        *votes += node_is(m->code[0], a, NODE_PINNED) ? 2 : 1;
        for (int side = 0; side < SIDES; side++) {
            last[side] = chosen[side];
            if (*votes > favourites[side][chosen[side]].votes)
                favourites[side][chosen[side]] = (Favourite){chosen[side ^ 1], *votes};
        }
    }
    for (uint32_t a = 0; a < counts[0]; a++) {
        Favourite favourite = favourites[0][a];
        if (favourite.votes && favourites[1][favourite.choice].choice == a) {
            partners[0][a] = favourite.choice;
            partners[1][favourite.choice] = a;
        }
    }
    arena_free(&arena);
}

static const Block *block_at(const Code *code, uint32_t node)
{
    return &code->graph->blocks.items[code->nodes[node].block];
}

static uint32_t block_choice(const Code *code, uint32_t node)
{
    return code->nodes[node].block;
}

/* Code outside all loops votes too, so that a loop that was unrolled finds no partner. */
static uint32_t loop_choice(const Code *code, uint32_t node)
{
    return block_at(code, node)->loop == NONE ? code->graph->loops.count
                                              : block_at(code, node)->loop;
}

static void pair_loops(Mapper *m)
{
    uint32_t counts[SIDES], *voted[SIDES];
    for (int side = 0; side < SIDES; side++) {
        counts[side] = m->code[side]->graph->loops.count + 1;
        voted[side] = new_indices(m->scratch, counts[side]);
        m->sides[side]->loops = new_indices(m->arena, counts[side] - 1);
    }
    pair_by_votes(m, loop_choice, counts, voted);
    for (uint32_t a = 0; a + 1 < counts[0]; a++) {
        uint32_t b = voted[0][a];
        if (b < counts[1] - 1) {
            m->sides[0]->loops[a] = b;
            m->sides[1]->loops[b] = a;
        }
    }
}

/* The two arms of a branch are told apart by the value of its test, so that must be unchanged. */
static uint64_t guard_key(const Mapper *m, int side, const Guard *guard)
{
    const Code *code = m->code[side];
    uint32_t branch = guard->branch - code->first_statement, test = test_of(code, branch);
    if (partner_of(m, side, branch) == NONE || test == NONE || guard->when == WHEN_MIXED ||
        match_of(m, side, branch)->differences || partner_of(m, side, test) == NONE ||
        match_of(m, side, test)->differences & DIFFERS_IN_OPERATION)
        return 0;
    return ((uint64_t)(side ? partner_of(m, side, branch) : branch) + 1) << 1 | guard->when;
}

static void pair_guards(Mapper *m)
{
    Map guard_of_key = {0};
    for (int side = 0; side < SIDES; side++) {
        const Graph *graph = m->code[side]->graph;
        m->sides[side]->guards = new_indices(m->arena, graph->guards.count);
        for (uint32_t i = 0; i < graph->guards.count; i++) {
            uint64_t key = guard_key(m, side, &graph->guards.items[i]);
            uint32_t other = key ? *map_at(m->scratch, &guard_of_key, key, side ? NONE : i) : NONE;
            if (side && other != NONE) {
                m->sides[0]->guards[other] = i;
                m->sides[1]->guards[i] = other;
            }
        }
    }
}

/* Where a block stands: the nearest loop and guard with partners, as side 0 counts them. */
typedef struct {
    uint32_t loop, guard;
} Nesting;

static Nesting *find_standings(Mapper *m, int side)
{
    const Graph *graph = m->code[side]->graph;
    const MapSide *own = m->sides[side];
    uint32_t *loops = new_indices(m->scratch, graph->loops.count),
             *guards = new_indices(m->scratch, graph->guards.count);
    for (uint32_t i = graph->loops.count; i-- > 0;) {
        uint32_t parent = graph->loops.items[i].parent;
        loops[i] = own->loops[i] != NONE ? (side ? own->loops[i] : i)
                   : parent == NONE      ? NONE
                                         : loops[parent];
    }
    for (uint32_t i = 0; i < graph->guards.count; i++) {
        uint32_t parent = graph->guards.items[i].parent;
        guards[i] = own->guards[i] != NONE ? (side ? own->guards[i] : i)
                    : parent == NONE       ? NONE
                                           : guards[parent];
    }
    Nesting *standings = ARENA_NEW(m->scratch, Nesting, graph->blocks.count);
    for (uint32_t i = 0; i < graph->blocks.count; i++) {
        const Block *block = &graph->blocks.items[i];
        standings[i] = (Nesting){block->loop == NONE ? NONE : loops[block->loop],
                                 block->guard == NONE ? NONE : guards[block->guard]};
    }
    return standings;
}

void judge_places(Mapper *m)
{
    uint32_t counts[SIDES] = {m->code[0]->graph->blocks.count, m->code[1]->graph->blocks.count};
    uint32_t *blocks[SIDES] = {new_indices(m->scratch, counts[0]),
                               new_indices(m->scratch, counts[1])};
    pair_by_votes(m, block_choice, counts, blocks);
    pair_loops(m);
    pair_guards(m);
    const Nesting *standings[SIDES] = {find_standings(m, 0), find_standings(m, 1)};
    FOR_EACH (const uint32_t, a, &m->pairs) {
        uint32_t from = m->code[0]->nodes[*a].block,
                 to = m->code[1]->nodes[partner_of(m, 0, *a)].block;
        if (!node_statement(m->code[0], *a))
            continue;
        bool is_in_other_block =
            blocks[0][from] != to && blocks[0][from] != NONE && blocks[1][to] != NONE;
        bool stands_elsewhere = standings[0][from].loop != standings[1][to].loop ||
                                standings[0][from].guard != standings[1][to].guard;
        if (node_form(m->code[0], *a)
                ? stands_elsewhere || (is_in_other_block && node_is(m->code[0], *a, NODE_PINNED))
                : is_in_other_block)
            mark_moved(m, *a);
    }
}

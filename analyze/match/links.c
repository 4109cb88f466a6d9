/* Which inputs of two nodes go together, and whether they bring the same value. */
#include "analyze/match/steps.h"

/* Beyond this many, the inputs of phis are taken in their order. */
enum { MOST_UNORDERED = USUAL_LINKS, DEEPEST_ANCESTOR = 5 };

enum { AGREEMENT = 18 }; /* more than any likeness of two nodes that are no partners yet */

static bool is_same_as(const Mapper *m, int side, uint32_t node, uint32_t other)
{
    uint32_t partner = partner_of(m, side, node);
    return partner != NONE && are_same_value(m->code[side ^ 1], partner, other);
}

/* A changed move is a change of its own, and not one of each user. A move that only one side has
 * is none of theirs either. */
bool links_agree(const Mapper *m, Link a, Link b)
{
    if (a.direct != NONE && partner_of(m, 0, a.direct) == b.direct && b.direct != NONE &&
        a.own == b.own)
        return true;
    if (a.detail != b.detail || a.source == NONE || b.source == NONE)
        return a.detail == b.detail && a.source == b.source;
    return is_same_as(m, 0, a.source, b.source) || is_same_as(m, 1, b.source, a.source);
}

static unsigned affinity(const Mapper *m, Link a, Link b)
{
    if (links_agree(m, a, b))
        return AGREEMENT + (a.direct != NONE && partner_of(m, 0, a.direct) == b.direct);
    if (a.source == NONE || b.source == NONE)
        return a.source == b.source ? 4 : 0;
    if (partner_of(m, 0, a.source) != NONE || partner_of(m, 1, b.source) != NONE)
        return partner_of(m, 0, a.source) == b.source ? 8 : 0;
    const Node *x = &m->code[0]->nodes[a.source], *y = &m->code[1]->nodes[b.source];
    return 1 + 2 * (x->family == y->family) + 2 * (x->operation == y->operation) +
           2 * (x->key == y->key) + 4 * (x->value == y->value) + 4 * (x->context == y->context) +
           (x->place == y->place);
}

/* Whether swapping the first two of these would change nothing. */
static bool are_twins(const Link *links)
{
    return memcmp(&links[0], &links[1], sizeof *links) == 0;
}

/* How much of what two inputs are computed from agrees. It tells apart two that look alike because
 * an edit further up has changed both their values. */
static unsigned shared_ancestry(const Mapper *m, Link a, Link b, int depth)
{
    if (links_agree(m, a, b))
        return 1U << depth;
    if (!depth || a.source == NONE || b.source == NONE)
        return 0;
    const Node *x = &m->code[0]->nodes[a.source], *y = &m->code[1]->nodes[b.source];
    const Link *of_a = links_of(m->code[0], a.source), *of_b = links_of(m->code[1], b.source);
    if (x->key != y->key || x->links != y->links || x->links > 3)
        return 0;
    unsigned first = x->flags & NODE_COMMUTES && !are_twins(of_a) ? 2 : 0, straight = 0,
             crossed = 0, rest = 0;
    for (uint32_t i = 0; i < x->links; i++) {
        *(i < first ? &straight : &rest) += shared_ancestry(m, of_a[i], of_b[i], depth - 1);
        crossed += i < first ? shared_ancestry(m, of_a[i], of_b[1 - i], depth - 1) : 0;
    }
    return MAX(straight, crossed) + rest;
}

static bool bring_one_value(const Code *code, const Link *two)
{
    return two[0].source != NONE && two[1].source != NONE && two[0].detail == two[1].detail &&
           code->nodes[two[0].source].value == code->nodes[two[1].source].value;
}

static bool are_crossed(const Mapper *m, const Link *a, const Link *b)
{
    if (are_twins(a) || are_twins(b))
        return false;
    unsigned straight = affinity(m, a[0], b[0]) + affinity(m, a[1], b[1]);
    if (straight == 2 * (AGREEMENT + 1))
        return false;
    unsigned crossed = affinity(m, a[0], b[1]) + affinity(m, a[1], b[0]);
    if (crossed != straight)
        return crossed > straight;
    /* Two inputs of one value have only their order in the text to go by. */
    if (bring_one_value(m->code[0], a) && bring_one_value(m->code[1], b))
        return (a[0].direct < a[1].direct) != (b[0].direct < b[1].direct);
    return shared_ancestry(m, a[0], b[1], DEEPEST_ANCESTOR) +
               shared_ancestry(m, a[1], b[0], DEEPEST_ANCESTOR) >
           shared_ancestry(m, a[0], b[0], DEEPEST_ANCESTOR) +
               shared_ancestry(m, a[1], b[1], DEEPEST_ANCESTOR);
}

static bool comes_round_loop(const Code *code, uint32_t phi, uint32_t link)
{
    uint32_t block = code->nodes[phi].block;
    return dominates(code->graph, block, predecessors_of(code->graph, block).items[link]);
}

/* The best pair first. Of equal ones, those that stand alike. */
static void align_phis(const Mapper *m, uint32_t a, uint32_t b, uint32_t *order)
{
    uint32_t count_a = m->code[0]->nodes[a].links, count_b = m->code[1]->nodes[b].links;
    unsigned scores[MOST_UNORDERED][MOST_UNORDERED], taken = 0;
    for (uint32_t i = 0; i < count_a; i++) {
        order[i] = NONE;
        for (uint32_t j = 0; j < count_b; j++)
            scores[i][j] =
                comes_round_loop(m->code[0], a, i) != comes_round_loop(m->code[1], b, j)
                    ? 0
                    : 1 + (i == j) +
                          2 * affinity(m, links_of(m->code[0], a)[i], links_of(m->code[1], b)[j]);
    }
    for (uint32_t round = 0; round < MIN(count_a, count_b); round++) {
        uint32_t best_a = 0, best_b = 0, best = 0;
        for (uint32_t i = 0; i < count_a; i++)
            for (uint32_t j = 0; j < count_b && order[i] == NONE; j++)
                if (!(taken >> j & 1) && scores[i][j] > best)
                    best = scores[best_a = i][best_b = j];
        if (!best)
            return;
        order[best_a] = best_b;
        taken |= 1U << best_b;
    }
}

const uint32_t *align_links(const Mapper *m, uint32_t a, uint32_t b, uint32_t room[USUAL_LINKS])
{
    const Node *x = &m->code[0]->nodes[a], *y = &m->code[1]->nodes[b];
    const Link *of_a = links_of(m->code[0], a), *of_b = links_of(m->code[1], b);
    uint32_t *order = x->links <= USUAL_LINKS ? room : ARENA_NEW(m->scratch, uint32_t, x->links);
    if (x->flags & y->flags & NODE_PHI && MAX(x->links, y->links) <= MOST_UNORDERED) {
        align_phis(m, a, b, order);
        return order;
    }
    for (uint32_t i = 0; i < x->links; i++)
        order[i] = i < y->links ? i : NONE;
    if ((x->flags | y->flags) & NODE_COMMUTES && MIN(x->links, y->links) >= 2 &&
        are_crossed(m, of_a, of_b)) {
        order[0] = 1;
        order[1] = 0;
    }
    return order;
}

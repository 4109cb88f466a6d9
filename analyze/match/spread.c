/* Partners lead to more partners: their inputs, and their users. A value carried round a loop is
 * paired on trust when its user is, and judged later with all the rest. */
#include "analyze/match/steps.h"

enum {
    MOST_USERS = 6,       /* without a partner; more are left to the anchors */
    MOST_USERS_READ = 64, /* of a value that half the function uses */
    DEEPEST_INSERTION = 3,
    MOST_ARGUMENTS = 4,
};

void add_lead(Mapper *m, uint32_t a)
{
    ARRAY_PUSH(m->scratch, &m->leads[0].nodes, a);
    ARRAY_PUSH(m->scratch, &m->leads[1].nodes, a);
}

void make_partners(Mapper *m, uint32_t a, uint32_t b)
{
    if (partner_of(m, 0, a) != NONE || partner_of(m, 1, b) != NONE)
        return;
    match_of(m, 0, a)->partner = b;
    match_of(m, 1, b)->partner = a;
    ARRAY_PUSH(m->scratch, &m->pairs, a);
    add_lead(m, a);
}

static bool is_free(const Mapper *m, int side, uint32_t node)
{
    return node != NONE && partner_of(m, side, node) == NONE;
}

typedef struct {
    unsigned agreeing, opposed;
} Votes;

static Votes weigh_inputs(const Mapper *m, uint32_t a, uint32_t b)
{
    uint32_t room[USUAL_LINKS];
    const uint32_t *order = align_links(m, a, b, room);
    Votes votes = {0};
    for (uint32_t i = 0; i < m->code[0]->nodes[a].links; i++) {
        if (order[i] == NONE)
            continue;
        Link x = links_of(m->code[0], a)[i], y = links_of(m->code[1], b)[order[i]];
        uint32_t partner = partner_of(m, 0, x.source);
        if (links_agree(m, x, y) || (partner != NONE && partner == y.source))
            votes.agreeing++;
        else if (partner != NONE || partner_of(m, 1, y.source) != NONE)
            votes.opposed++;
    }
    return votes;
}

/* The results of one routine in two forms, such as sinf and sin.approx. */
static bool are_other_forms(const Mapper *m, uint32_t a, uint32_t b)
{
    const Site *x = node_site(m->code[0], a), *y = node_site(m->code[1], b);
    return x && y && are_related(x, y) && !have_same_form(x, y);
}

static bool fits(const Mapper *m, uint32_t a, uint32_t b, FitLevel level)
{
    const Node *x = &m->code[0]->nodes[a], *y = &m->code[1]->nodes[b];
    if (level == FIT_ANY)
        return (x->flags & NODE_PHI) == (y->flags & NODE_PHI) &&
               !node_form(m->code[0], a) == !node_form(m->code[1], b);
    if (level == FIT_EXACT ? x->key != y->key : x->family != y->family)
        return false;
    if (x->value == y->value && x->flags & NODE_PURE && level == FIT_EXACT)
        return true;
    Votes votes = weigh_inputs(m, a, b);
    return votes.opposed <= (level == FIT_EXACT ? 0 : votes.agreeing);
}

/* The first few values that a site takes from outside. */
static uint32_t find_arguments(const Code *code, uint32_t site, uint32_t arguments[MOST_ARGUMENTS])
{
    uint32_t count = 0;
    FOR_EACH (const uint32_t, statement, &code->analysis->sites.items[site].statements) {
        uint32_t node = *statement - code->first_statement;
        for (uint32_t i = 0; i < code->nodes[node].links && node_form(code, node); i++) {
            uint32_t source = links_of(code, node)[i].source;
            bool is_new = source != NONE && code->site[source] != site &&
                          (node_form(code, source) || node_is(code, source, NODE_PHI));
            for (uint32_t known = 0; known < count; known++)
                is_new &= arguments[known] != source;
            if (is_new && count < MOST_ARGUMENTS)
                arguments[count++] = source;
        }
    }
    return count;
}

static bool try_pair(Mapper *m, uint32_t a, uint32_t b, FitLevel level);

/* Nothing inside them matches, so the search goes on at their arguments. */
static void cross_sites(Mapper *m, uint32_t a, uint32_t b)
{
    uint32_t of_a[MOST_ARGUMENTS], of_b[MOST_ARGUMENTS], site_a = m->code[0]->site[a],
                                                         site_b = m->code[1]->site[b];
    if (m->sides[0]->sites[own_site(m->code[0], site_a)] != NONE ||
        m->sides[1]->sites[own_site(m->code[1], site_b)] != NONE)
        return;
    make_site_partners(m, site_a, site_b);
    make_partners(m, a, b);
    uint32_t count_a = find_arguments(m->code[0], site_a, of_a),
             count_b = find_arguments(m->code[1], site_b, of_b);
    for (uint32_t i = 0; i < count_a; i++)
        for (uint32_t j = 0; j < count_b; j++)
            if (!are_other_forms(m, of_a[i], of_b[j]))
                try_pair(m, of_a[i], of_b[j], FIT_EXACT);
}

static bool try_pair(Mapper *m, uint32_t a, uint32_t b, FitLevel level)
{
    if (!is_free(m, 0, a) || !is_free(m, 1, b))
        return false;
    if (are_other_forms(m, a, b))
        cross_sites(m, a, b);
    else if (fits(m, a, b, level))
        make_partners(m, a, b);
    return partner_of(m, 0, a) == b;
}

/* One side may have put new steps between a value and its user. Looks for `wanted` behind them. */
static bool try_behind(Mapper *m, int side, uint32_t step, uint32_t wanted, int depth)
{
    const Code *code = m->code[side];
    for (uint32_t i = 0; depth && i < MIN(code->nodes[step].links, USUAL_LINKS); i++) {
        uint32_t earlier = links_of(code, step)[i].source;
        if (is_free(m, side, earlier) &&
            (try_pair(m, side ? wanted : earlier, side ? earlier : wanted, FIT_EXACT) ||
             try_behind(m, side, earlier, wanted, depth - 1)))
            return true;
    }
    return false;
}

/* Whether two nodes differ only in what they do with the same inputs, so that neither is a new
 * step. */
static bool have_like_inputs(const Mapper *m, uint32_t a, uint32_t b)
{
    uint32_t count = m->code[0]->nodes[a].links;
    const Link *of_a = links_of(m->code[0], a), *of_b = links_of(m->code[1], b);
    bool are_alike = count == m->code[1]->nodes[b].links;
    for (uint32_t i = 0; i < count && are_alike; i++)
        are_alike =
            links_agree(m, of_a[i], of_b[i]) ||
            (is_free(m, 0, of_a[i].source) && is_free(m, 1, of_b[i].source) &&
             m->code[0]->nodes[of_a[i].source].key == m->code[1]->nodes[of_b[i].source].key);
    return are_alike;
}

static void try_links(Mapper *m, Link a, Link b, FitLevel level)
{
    if (a.direct != a.source && b.direct != b.source &&
        (level != FIT_EXACT || a.detail == b.detail) && is_free(m, 0, a.direct) &&
        is_free(m, 1, b.direct))
        make_partners(m, a.direct, b.direct);
    if (is_free(m, 0, a.source) && is_free(m, 1, b.source)) {
        bool is_found = level == FIT_CLOSE &&
                        m->code[0]->nodes[a.source].key != m->code[1]->nodes[b.source].key &&
                        !have_like_inputs(m, a.source, b.source) &&
                        (try_behind(m, 0, a.source, b.source, DEEPEST_INSERTION) ||
                         try_behind(m, 1, b.source, a.source, DEEPEST_INSERTION));
        if (!is_found)
            try_pair(m, a.source, b.source, level);
    } else if (level == FIT_ANY && !links_agree(m, a, b)) {
        try_pair(m, a.direct, b.direct, level);
    }
}

static bool has_free_input(const Mapper *m, int side, uint32_t node)
{
    const Node *of = &m->code[side]->nodes[node];
    const Link *links = links_of(m->code[side], node);
    for (uint32_t i = 0; i < (uint32_t)of->links + of->tied; i++)
        if (is_free(m, side, links[i].direct) || is_free(m, side, links[i].source))
            return true;
    return false;
}

static void spread_to_inputs(Mapper *m, uint32_t a, uint32_t b, FitLevel level)
{
    const Node *x = &m->code[0]->nodes[a], *y = &m->code[1]->nodes[b];
    const Link *of_a = links_of(m->code[0], a), *of_b = links_of(m->code[1], b);
    if (level == FIT_ANY && x->family != y->family)
        return;
    uint32_t room[USUAL_LINKS];
    const uint32_t *order = align_links(m, a, b, room);
    for (uint32_t i = 0; i < x->links; i++)
        if (order[i] != NONE)
            try_links(m, of_a[i], of_b[order[i]], level);
    for (uint32_t i = 0; i < MIN(x->tied, y->tied); i++)
        try_links(m, of_a[x->links + i], of_b[y->links + i], MIN(level, FIT_CLOSE));
}

static bool has_free_user(const Mapper *m, int side, uint32_t node)
{
    IndexList all = list_at(&m->code[side]->users, node);
    for (uint32_t i = 0; i < all.count && all.count <= MOST_USERS_READ; i++)
        if (is_free(m, side, all.items[i]))
            return true;
    return false;
}

/* Returns how many, or 0 if there are too many. */
static uint32_t free_users(const Mapper *m, int side, uint32_t node, uint32_t users[MOST_USERS])
{
    IndexList all = list_at(&m->code[side]->users, node);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        if (!is_free(m, side, all.items[i]) || node_is(m->code[side], all.items[i], NODE_COPY) ||
            (count && users[count - 1] == all.items[i]))
            continue;
        if (count == MOST_USERS)
            return 0;
        users[count++] = all.items[i];
    }
    return count;
}

/* A user is paired only where nothing else fits it or its partner. */
static void spread_to_users(Mapper *m, uint32_t a, uint32_t b, FitLevel level)
{
    uint32_t of_a[MOST_USERS], of_b[MOST_USERS], choice[MOST_USERS];
    uint32_t count_a = free_users(m, 0, a, of_a), count_b = count_a ? free_users(m, 1, b, of_b) : 0;
    if (level == FIT_ANY) {
        if (count_a == 1 && count_b == 1 && have_like_inputs(m, of_a[0], of_b[0]))
            try_pair(m, of_a[0], of_b[0], level);
        return;
    }
    unsigned fits_of_a[MOST_USERS] = {0}, fits_of_b[MOST_USERS] = {0};
    for (uint32_t i = 0; i < count_a; i++) {
        for (uint32_t j = 0; j < count_b; j++) {
            bool are_alike_in_place =
                !node_site(m->code[0], of_a[i]) == !node_site(m->code[1], of_b[j]);
            if (!are_other_forms(m, of_a[i], of_b[j]) &&
                (level == FIT_EXACT || are_alike_in_place) && fits(m, of_a[i], of_b[j], level)) {
                fits_of_a[i]++;
                fits_of_b[j]++;
                choice[i] = j;
            }
        }
    }
    for (uint32_t i = 0; i < count_a; i++)
        if (fits_of_a[i] == 1 && fits_of_b[choice[i]] == 1)
            make_partners(m, of_a[i], of_b[choice[i]]);
}

/* A pair with nothing free beside it is done with. Any other is tried again at the next level. */
static void follow_lead(Mapper *m, uint32_t a, unsigned step)
{
    uint32_t b = partner_of(m, 0, a);
    if (step % 2 == 0 && has_free_input(m, 0, a) && has_free_input(m, 1, b))
        spread_to_inputs(m, a, b, step / 2);
    else if (step % 2 && has_free_user(m, 0, a) && has_free_user(m, 1, b))
        spread_to_users(m, a, b, step / 2);
    else
        return;
    if (step + 2 < COUNT_OF(m->leads))
        ARRAY_PUSH(m->scratch, &m->leads[step + 2].nodes, a);
}

/* Users are a weaker lead than inputs, so each level takes all the inputs first. */
void spread(Mapper *m, FitLevel loosest)
{
    for (unsigned step = 0; step <= 2 * loosest + 1;) {
        Leads *leads = &m->leads[step];
        if (leads->next == leads->nodes.count) {
            leads->next = leads->nodes.count = 0;
            step++;
            continue;
        }
        uint32_t before = m->pairs.count;
        follow_lead(m, leads->nodes.items[leads->next++], step);
        step = m->pairs.count > before ? 0 : step;
    }
}

/* Says how partners differ. */
#include "analyze/match/steps.h"

enum { MOST_USERS_READ = 64 };

static unsigned form_differences(const Mapper *m, uint32_t a, uint32_t b)
{
    const Form *x = node_form(m->code[0], a), *y = node_form(m->code[1], b);
    if (m->code[0]->nodes[a].operation != m->code[1]->nodes[b].operation)
        return DIFFERS_IN_OPERATION;
    if (!x || !y)
        return 0;
    uint32_t modifiers = x->modifiers ^ y->modifiers;
    unsigned differences = (modifiers & MOD_FTZ ? DIFFERS_IN_FTZ : 0) |
                           (modifiers & MOD_PRECISION ? DIFFERS_IN_PRECISION : 0) |
                           (modifiers & MOD_NC ? DIFFERS_IN_OPERATION : 0);
    bool is_respelled =
        m->code[0]->body.outline->form_keys[node_statement(m->code[0], a)->id].spelling !=
        m->code[1]->body.outline->form_keys[node_statement(m->code[1], b)->id].spelling;
    return differences | (is_respelled && differences <= DIFFERS_IN_FTZ ? DIFFERS_IN_SPELLING : 0);
}

static unsigned link_differences(const Mapper *m, uint32_t a, uint32_t b, bool *has_swapped)
{
    uint32_t room[USUAL_LINKS], count = m->code[0]->nodes[a].links;
    const uint32_t *order = align_links(m, a, b, room);
    unsigned differences = count == m->code[1]->nodes[b].links ? 0 : DIFFERS_IN_INPUT;
    for (uint32_t i = 0; i < count; i++) {
        Link x = links_of(m->code[0], a)[i],
             y = order[i] == NONE ? x : links_of(m->code[1], b)[order[i]];
        if (order[i] != NONE && links_agree(m, x, y))
            continue;
        bool has_same_source =
            order[i] != NONE &&
            (x.source == NONE ? y.source == NONE
                              : partner_of(m, 0, x.source) == y.source && y.source != NONE);
        differences |= has_same_source ? DIFFERS_IN_LITERAL : DIFFERS_IN_INPUT;
    }
    *has_swapped = count && order[0] == 1 && node_is(m->code[0], a, NODE_COMMUTES);
    return differences;
}

static void note_differences(Mapper *m, uint32_t a, unsigned differences)
{
    Match *both[] = {match_of(m, 0, a), match_of(m, 1, partner_of(m, 0, a))};
    for (int side = 0; side < SIDES; side++) {
        both[side]->differences |= differences;
        both[side]->state = both[side]->differences & ~DIFFERS_IN_PLACE ? STATE_MODIFIED
                            : both[side]->differences                   ? STATE_MOVED
                                                                        : STATE_SAME;
    }
}

void mark_moved(Mapper *m, uint32_t a)
{
    note_differences(m, a, DIFFERS_IN_PLACE);
}

static bool feeds(const Code *code, uint32_t node, uint32_t phi)
{
    IndexList users = list_at(&code->users, node);
    for (uint32_t i = 0; i < MIN(users.count, MOST_USERS_READ); i++)
        if (users.items[i] == phi || node_is(code, users.items[i], NODE_PHI | NODE_COPY))
            return true;
    return users.count > MOST_USERS_READ;
}

/* A phi has no line to show. If it lost a value whose partner goes to no phi at all, then that
 * partner writes another register, and the change is its own. */
static void blame_writers(Mapper *m, int side, uint32_t phi)
{
    const Code *code = m->code[side];
    for (uint32_t i = 0; i < code->nodes[phi].links; i++) {
        uint32_t writer = links_of(code, phi)[i].direct, partner = partner_of(m, side, writer);
        if (partner != NONE && node_form(code, writer) &&
            !feeds(m->code[side ^ 1], partner, partner_of(m, side, phi)))
            note_differences(m, side ? partner : writer, DIFFERS_IN_INPUT);
    }
}

void judge_partners(Mapper *m)
{
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, node, &m->code[side]->order)
            match_of(m, side, *node)->state = STATE_LONE;
    FOR_EACH (const uint32_t, a, &m->code[0]->order) {
        bool has_swapped;
        uint32_t b = partner_of(m, 0, *a);
        if (b == NONE)
            continue;
        unsigned differences =
            form_differences(m, *a, b) | link_differences(m, *a, b, &has_swapped);
        note_differences(m, *a, differences);
        m->swapped += has_swapped && !differences;
    }
    FOR_EACH (const uint32_t, a, &m->pairs)
        if (node_is(m->code[0], *a, NODE_PHI) &&
            node_is(m->code[1], partner_of(m, 0, *a), NODE_PHI) && match_of(m, 0, *a)->differences)
            for (int side = 0; side < SIDES; side++)
                blame_writers(m, side, side ? partner_of(m, 0, *a) : *a);
}

static bool has_change(const Mapper *m, int side)
{
    FOR_EACH (const uint32_t, node, &m->code[side]->order)
        if (is_changed(match_of(m, side, *node)))
            return true;
    return false;
}

void judge_registers(Mapper *m)
{
    if (has_change(m, 0) || has_change(m, 1))
        return;
    FOR_EACH (const uint32_t, a, &m->pairs) {
        uint32_t room[USUAL_LINKS], b = partner_of(m, 0, *a);
        const uint32_t *order = align_links(m, *a, b, room);
        for (uint32_t i = 0; i < m->code[0]->nodes[*a].links; i++)
            if (order[i] != NONE && partner_of(m, 0, links_of(m->code[0], *a)[i].direct) !=
                                        links_of(m->code[1], b)[order[i]].direct)
                note_differences(m, *a, DIFFERS_IN_SPELLING);
    }
}

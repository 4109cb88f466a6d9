/* What follows from a claim: the moves, labels and address arithmetic that serve only claimed
 * statements, the branches round them, and the statements that merely read their results. Work of
 * its own never follows, so an edit beside a cause stays unexplained, however small it is. */
#include "analyze/causes/claims.h"

enum { ROUNDS = 3, MOST_USERS = 64, DEEPEST_PHI = 4 };

typedef struct {
    CauseId cause; /* of one that is claimed, or UNCLAIMED */
    bool has_open, has_same;
} ClaimSummary;

typedef struct {
    Claims *c;
    CauseId main;                 /* the largest that moves code, or UNCLAIMED */
    ClaimSummary *regions[SIDES]; /* the work under each guard, and then in each loop */
} Sweep;

static void note(ClaimSummary *summary, CauseId cause, bool is_open_node)
{
    if (cause < CAUSE_COUNT)
        summary->cause = MIN(summary->cause, cause);
    else
        *(is_open_node ? &summary->has_open : &summary->has_same) = true;
}

/* What does no work of its own. A call also makes the compiler load again what it had. */
static bool is_plumbing(const Claims *c, int side, uint32_t node)
{
    const Code *code = &c->code[side];
    const Form *form = node_form(code, node);
    const Match *match = node_match(c, side, node);
    if (!form) {
        StatementKind kind = node_statement(code, node)->kind;
        Owner owner = node_owner(c, side, node);
        return kind == STATEMENT_DECLARATION
                   ? owner != OWNER_DECLARATION && owner != OWNER_STATIC_DATA
                   : kind == STATEMENT_LABEL || kind == STATEMENT_OPEN || kind == STATEMENT_CLOSE;
    }
    return form->opcode == OP_MOV || form->opcode == OP_CVTA ||
           (form->opcode == OP_LD && form->space == SPACE_PARAM) ||
           (match->state == STATE_COPY &&
            code->nodes[match->original].value == code->nodes[node].value);
}

static bool is_address_opcode(Opcode opcode)
{
    return opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_MAD ||
           opcode == OP_SHL || opcode == OP_SHR || opcode == OP_CVT || opcode == OP_AND ||
           opcode == OP_OR || opcode == OP_SETP || opcode == OP_NOT || opcode == OP_NEG ||
           opcode == OP_SELP;
}

static bool is_upkeep(Claims *c, int side, uint32_t node)
{
    return is_index_arithmetic(c, side, node) &&
           is_address_opcode(node_form(&c->code[side], node)->opcode);
}

/* Phis only pass a value on, and so do the moves into them. */
static void note_users(const Claims *c, int side, uint32_t node, uint32_t origin, int depth,
                       ClaimSummary *summary)
{
    const Code *code = &c->code[side];
    IndexList users = list_at(&code->users, node);
    for (uint32_t i = 0; i < MIN(users.count, MOST_USERS); i++) {
        uint32_t user = users.items[i];
        if (user == origin ||
            (node_is(code, user, NODE_COPY) && c->causes[side][user] == UNCLAIMED))
            continue;
        if (!node_is(code, user, NODE_PHI))
            note(summary, c->causes[side][user], is_open(c, side, user));
        else if (depth < DEEPEST_PHI && users.count < MOST_USERS / DEEPEST_PHI)
            note_users(c, side, user, origin, depth + 1 + (users.count > 2), summary);
    }
}

static void take(Sweep *s, int side, uint32_t node, CauseId cause)
{
    s->c->cause = cause;
    if (cause < CAUSE_COUNT)
        claim_node(s->c, side, node);
}

static bool can_bring(const Claims *c, CauseId cause, int side, uint32_t node)
{
    return cause_is(cause, MOVES_CODE) &&
           (!cause_at(cause)->can_bring || cause_at(cause)->can_bring(c, side, node));
}

static void follow_users(Sweep *s, int side, uint32_t node, bool is_last_round)
{
    Claims *c = s->c;
    bool is_plain = is_plumbing(c, side, node);
    if (!is_plain && !is_upkeep(c, side, node))
        return;
    ClaimSummary users = {.cause = UNCLAIMED};
    note_users(c, side, node, node, 0, &users);
    if (users.has_open && node_match(c, side, node)->state != STATE_COPY)
        return;
    if (is_plain && (users.cause != UNCLAIMED || is_last_round))
        take(s, side, node, users.cause == UNCLAIMED ? s->main : users.cause);
    else if (users.cause != UNCLAIMED && (!users.has_same || cause_is(users.cause, MOVES_INDICES)))
        take(s, side, node, can_bring(c, users.cause, side, node) ? users.cause : UNCLAIMED);
}

static CauseId cause_behind(const Claims *c, int side, uint32_t node, int depth)
{
    if (node == NONE || !node_is(&c->code[side], node, NODE_PHI))
        return node == NONE ? UNCLAIMED : c->causes[side][node];
    CauseId cause = UNCLAIMED;
    for (uint32_t i = 0; depth < 2 && i < MIN(c->code[side].nodes[node].links, DEEPEST_PHI); i++) {
        CauseId earlier =
            cause_behind(c, side, links_of(&c->code[side], node)[i].source, depth + 1);
        cause = MIN(cause, earlier);
    }
    return cause;
}

/* A statement that only reads another value, where a cause made that value. */
static void follow_inputs(Sweep *s, int side, uint32_t node)
{
    Claims *c = s->c;
    const Match *match = node_match(c, side, node);
    if (match->state != STATE_MODIFIED ||
        match->differences & (DIFFERS_IN_OPERATION | DIFFERS_IN_PLACE))
        return;
    const uint32_t *order = pair_links(c->scratch, &c->part->map, c->code, side, node);
    CauseId cause = UNCLAIMED;
    for (uint32_t i = 0; i < c->code[side].nodes[node].links; i++) {
        if (order[i] == NONE)
            return;
        Link own = links_of(&c->code[side], node)[i],
             other = links_of(&c->code[side ^ 1], match->partner)[order[i]];
        if (links_match(&c->part->map, c->code, side, own, other))
            continue;
        CauseId causes[] = {cause_behind(c, side, own.source, 0),
                            cause_behind(c, side ^ 1, other.source, 0)};
        cause = MIN(causes[0], causes[1]);
        if (cause == UNCLAIMED)
            return;
    }
    take(s, side, node, cause);
}

static void join(ClaimSummary *whole, ClaimSummary part)
{
    *whole = (ClaimSummary){MIN(whole->cause, part.cause), whole->has_open || part.has_open,
                            whole->has_same || part.has_same};
}

static ClaimSummary *survey_regions(Claims *c, int side)
{
    const Code *code = &c->code[side];
    const Graph *graph = code->graph;
    ClaimSummary *guards =
                     ARENA_NEW(c->scratch, ClaimSummary, graph->guards.count + graph->loops.count),
                 *loops = guards + graph->guards.count;
    for (uint32_t i = 0; i < graph->guards.count + graph->loops.count; i++)
        guards[i].cause = UNCLAIMED;
    for (uint32_t node = 0; node < code->statement_count; node++) {
        const Form *form = node_form(code, node);
        const Block *block = &graph->blocks.items[code->nodes[node].block];
        if (!form || (c->causes[side][node] == UNCLAIMED &&
                      (is_jump(form) || is_plumbing(c, side, node) || is_upkeep(c, side, node))))
            continue;
        if (block->guard != NONE)
            note(&guards[block->guard], c->causes[side][node], is_open(c, side, node));
        if (block->loop != NONE)
            note(&loops[block->loop], c->causes[side][node], is_open(c, side, node));
    }
    for (uint32_t i = graph->guards.count; i-- > 0;)
        if (graph->guards.items[i].parent != NONE)
            join(&guards[graph->guards.items[i].parent], guards[i]);
    return guards;
}

static ClaimSummary summary_of_branch(const Sweep *s, int side, uint32_t node)
{
    const Code *code = &s->c->code[side];
    const Graph *graph = code->graph;
    uint32_t block = code->nodes[node].block, loop = graph->blocks.items[block].loop;
    ClaimSummary summary = {.cause = UNCLAIMED};
    IndexList ways = successors_of(graph, block);
    FOR_EACH (const uint32_t, way, &ways) {
        uint32_t guard = graph->blocks.items[*way].guard;
        if (guard != NONE && graph->guards.items[guard].block == *way)
            join(&summary, s->regions[side][guard]);
        if (loop != NONE && !loop_holds(graph, loop, *way))
            join(&summary, s->regions[side][graph->guards.count + loop]);
    }
    return summary;
}

/* A branch that decides on nothing but a cause's own statements exists for it. */
static void follow_region(Sweep *s, int side, uint32_t node)
{
    const Code *code = &s->c->code[side];
    if (!guard_of(code->body.module, node_statement(code, node)) && code->nodes[node].links <= 1) {
        take(s, side, node, node_form(code, node)->opcode == OP_TRAP ? UNCLAIMED : s->main);
        return;
    }
    ClaimSummary summary = summary_of_branch(s, side, node);
    bool is_its_own = !summary.has_open && !summary.has_same;
    if (is_its_own || (cause_is(summary.cause, MOVES_BRANCHES) && !summary.has_open))
        take(s, side, node, summary.cause == UNCLAIMED ? s->main : summary.cause);
}

static void sweep_side(Sweep *s, int side, bool is_last_round)
{
    Claims *c = s->c;
    const Code *code = &c->code[side];
    FOR_EACH_OPEN (node, c, side)
        follow_inputs(s, side, *node);
    s->regions[side] = NULL;
    for (uint32_t i = code->order.count; i-- > 0;) {
        uint32_t node = code->order.items[i];
        if (node >= code->statement_count || !is_open(c, side, node))
            continue;
        if (node_form(code, node) && is_jump(node_form(code, node))) {
            s->regions[side] = s->regions[side] ? s->regions[side] : survey_regions(c, side);
            follow_region(s, side, node);
        } else {
            follow_users(s, side, node, is_last_round);
        }
    }
}

/* UNCLAIMED if more work is left open than any cause that moves code has claimed. */
static CauseId find_main_cause(Claims *c, bool *has_claims, bool *has_open)
{
    uint32_t counts[UNCLAIMED + 1] = {0};
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, node, &c->changed[side]) {
            CauseId cause = c->causes[side][*node];
            *(cause == UNCLAIMED ? has_open : has_claims) = true;
            counts[cause] += cause != UNCLAIMED || !is_plumbing(c, side, *node);
        }
    }
    CauseId main = UNCLAIMED;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        if (cause_is(cause, MOVES_CODE) && counts[cause] > counts[main])
            main = cause;
    return main;
}

void claim_consequences(Claims *c)
{
    CauseId running = c->cause;
    for (int round = 0; round < ROUNDS; round++) {
        bool has_claims = false, has_open = false;
        Sweep sweep = {.c = c, .main = find_main_cause(c, &has_claims, &has_open)};
        for (int pass = 0; pass < SIDES && has_claims && has_open; pass++)
            sweep_side(&sweep, c->part->map.leading_side ^ pass, round + 1 == ROUNDS);
    }
    c->cause = running;
}

/* A site is everything that its result depends on, back to its arguments. So the search goes
 * forward only from the seed, to find the result, and backward from all that it meets. Going
 * forward from shared operations too would lead into the next site on the same argument. */
#include "analyze/math/growth.h"

#include "analyze/math/graph.h"
#include "analyze/math/shape.h"

enum {
    MISSING_EDGE_COST = 2,
    RELIABLE_KEY_COUNT = 4, /* a signature with fewer must be found more completely */
    FEWEST_OPERATIONS = 5,
};

typedef enum { AS_PRODUCER, AS_CONSUMER, AS_ALTERNATIVE, AS_SEED } Role;

Growth growth_open(Arena *arena, const Flow *flow, const uint32_t *site_of)
{
    return (Growth){.arena = arena,
                    .flow = flow,
                    .site_of = site_of,
                    .visits = ARENA_NEW(arena, Visit, flow->function->statements.count)};
}

static Visit *visit_of(const Growth *g, uint32_t statement)
{
    return &g->visits[statement - g->flow->function->statements.first];
}

/* Each bit of `wildcards` replaces one constant with "any". */
static uint32_t find_node(const Signature *signature, Shape shape, unsigned wildcards)
{
    for (uint32_t i = 0; i < shape.count; i++)
        if (wildcards >> i & 1)
            shape.constants[i] = ANY_CONSTANT;
    return map_get(&signature->node_of_shape, shape_hash(shape));
}

bool signature_has(const Signature *signature, const Flow *flow, uint32_t statement)
{
    Shape shape = shape_of(flow, statement_at(flow->module, statement), READ_WHOLE);
    for (unsigned wildcards = 0; wildcards < 1U << shape.count; wildcards++)
        if (find_node(signature, shape, wildcards) != NONE)
            return true;
    return false;
}

/* Whether the signature lets `node` play the role towards the node `known`. Notes the edge. */
static bool link_nodes(Growth *g, uint32_t node, Role role, uint32_t known)
{
    if (role == AS_SEED || role == AS_ALTERNATIVE)
        return role == AS_SEED || g->signature->nodes.items[node].gives_result;
    uint32_t edge = map_get(&g->signature->edge_of_pair,
                            role == AS_PRODUCER ? edge_key(node, known) : edge_key(known, node));
    if (edge != NONE)
        g->edge_is_found.items[edge] = true;
    return edge != NONE;
}

static void note_keys(Growth *g, const Shape *shape)
{
    for (uint32_t i = 0; i < shape->count; i++)
        for (uint32_t key = 0; key < g->signature->key_count; key++)
            g->found_keys |= (uint32_t)(shape->constants[i] == g->signature->keys[key]) << key;
}

static bool join_as(Growth *g, uint32_t statement, Reading reading, Role role, uint32_t known)
{
    const Signature *signature = g->signature;
    Shape shape = shape_of(g->flow, statement_at(g->flow->module, statement), reading);
    unsigned choices = signature->takes_constants ? 1U << shape.count : 1;
    for (unsigned wildcards = 0; wildcards < choices; wildcards++) {
        uint32_t node = find_node(signature, shape, wildcards);
        if (node != NONE && g->uses_of_node.items[node] < signature->nodes.items[node].most &&
            link_nodes(g, node, role, known)) {
            g->uses_of_node.items[node]++;
            *visit_of(g, statement) = (Visit){g->attempt, node, false};
            ARRAY_PUSH(g->arena, &g->members, statement);
            note_keys(g, &shape);
            return true;
        }
    }
    return false;
}

static bool join(Growth *g, uint32_t statement, Role role, uint32_t known)
{
    const Module *module = g->flow->module;
    if (role != AS_PRODUCER && g->site_of[statement] != NONE)
        return false;
    if (visit_of(g, statement)->attempt == g->attempt)
        return link_nodes(g, visit_of(g, statement)->node, role, known);
    return join_as(g, statement, READ_WHOLE, role, known) ||
           (has_opcode(module, statement_at(module, statement), OP_FMA) &&
            join_as(g, statement, role == AS_PRODUCER ? READ_SUM : READ_PRODUCT, role, known));
}

static void meet(Growth *g, uint32_t statement, Role role, uint32_t known)
{
    Visit *visit = visit_of(g, statement);
    if (join(g, statement, role, known) && role != AS_PRODUCER && !visit->is_downstream) {
        visit->is_downstream = true;
        ARRAY_PUSH(g->arena, &g->downstream, statement);
    }
}

static void meet_all(Growth *g, Neighbours (*find)(const Flow *, uint32_t), uint32_t from,
                     Role role)
{
    Neighbours neighbours = find(g->flow, from);
    for (uint32_t i = 0; i < neighbours.count; i++)
        meet(g, neighbours.items[i], role, visit_of(g, from)->node);
}

static void fill_with_zeros(Arena *arena, Indices *array, uint32_t count)
{
    for (array->count = 0; array->count < count;)
        ARRAY_PUSH(arena, array, 0);
}

static Fit judge(const Growth *g)
{
    const Signature *signature = g->signature;
    uint32_t missing = 0, own = 0, keys = (uint32_t)__builtin_popcount(g->found_keys);
    for (uint32_t edge = 0; edge < signature->is_required.count; edge++)
        missing += signature->is_required.items[edge] && !g->edge_is_found.items[edge];
    for (uint32_t i = 0; i < g->members.count; i++)
        own += g->site_of[g->members.items[i]] == NONE;
    uint32_t percent_may_miss = signature->key_count >= RELIABLE_KEY_COUNT ? 35 : 15;
    return (Fit){.is_convincing = 100 * missing <= percent_may_miss * signature->required_count &&
                                  10 * keys >= 7 * signature->key_count &&
                                  own >= FEWEST_OPERATIONS && 8 * own >= g->members.count,
                 .score = (int)g->members.count - MISSING_EDGE_COST * (int)missing};
}

Fit grow(Growth *g, const Signature *signature, uint32_t seed)
{
    g->signature = signature;
    g->attempt++;
    g->members.count = g->downstream.count = g->found_keys = 0;
    fill_with_zeros(g->arena, &g->uses_of_node, signature->nodes.count);
    fill_with_zeros(g->arena, &g->edge_is_found, signature->is_required.count);
    meet(g, seed, AS_SEED, NONE);
    for (uint32_t back = 0, ahead = 0; back < g->members.count || ahead < g->downstream.count;) {
        if (ahead == g->downstream.count) {
            meet_all(g, producers, g->members.items[back++], AS_PRODUCER);
            continue;
        }
        uint32_t from = g->downstream.items[ahead++];
        meet_all(g, consumers, from, AS_CONSUMER);
        if (signature->nodes.items[visit_of(g, from)->node].gives_result)
            meet_all(g, alternatives, from, AS_ALTERNATIVE);
    }
    return judge(g);
}

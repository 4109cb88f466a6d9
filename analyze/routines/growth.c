/* A site is everything that its result depends on, back to its arguments. So the search goes
 * forward only from the seed, to find the result, and backward from all that it meets. Going
 * forward from shared operations too would lead into the next site on the same argument. */
#include "analyze/routines/growth.h"

#include "analyze/routines/operations.h"

enum { MOST_DETOURS = 48 };

typedef enum { AS_PRODUCER, AS_CONSUMER, AS_ALTERNATIVE, AS_SEED } Role;

/* How a statement was reached from a member. */
typedef struct {
    Role role;
    uint32_t known; /* the member's node */
} MemberEdge;

Growth growth_open(Arena *arena, const Graph *graph, const uint32_t *site_of)
{
    return (Growth){.arena = arena,
                    .graph = graph,
                    .site_of = site_of,
                    .visits = ARENA_NEW(arena, Visit, graph->function->statements.count)};
}

static Operation *operation_at(const Growth *g, uint32_t statement)
{
    Visit *visit = visit_of(g, statement);
    if (!visit->operation) {
        Shape shape = shape_of(g->graph, statement_at(g->graph->module, statement), READ_WHOLE);
        visit->operation = ARENA_NEW(g->arena, Operation, 1);
        *visit->operation = (Operation){.shape = shape, .hash = shape_hash(shape)};
    }
    return visit->operation;
}

IndexList producers_of(const Growth *g, uint32_t statement)
{
    Operation *operation = operation_at(g, statement);
    if (!operation->producers) {
        Neighbours found = producers(g->graph, statement);
        operation->producer_count = found.count;
        operation->producers = memcpy(ARENA_NEW(g->arena, uint32_t, found.count), found.items,
                                      found.count * sizeof *found.items);
    }
    return (IndexList){operation->producers, operation->producer_count};
}

static void mark(const Growth *g, uint32_t statement, uint32_t node)
{
    Visit *visit = visit_of(g, statement);
    *visit = (Visit){.operation = visit->operation, .attempt = g->attempt, .node = node};
}

/* Each bit of `wildcards` replaces one constant with "any". */
static uint32_t find_node(const Signature *signature, Shape shape, unsigned wildcards)
{
    for (uint32_t i = 0; i < shape.count; i++)
        if (wildcards >> i & 1)
            shape.constants[i] = ANY_CONSTANT;
    return map_get(&signature->node_of_shape, shape_hash(shape));
}

const SignatureNode *signature_node(const Signature *signature, const Graph *graph,
                                    uint32_t statement)
{
    Shape shape = shape_of(graph, statement_at(graph->module, statement), READ_WHOLE);
    for (unsigned wildcards = 0; wildcards < 1U << shape.count; wildcards++) {
        uint32_t node = find_node(signature, shape, wildcards);
        if (node != NONE)
            return &signature->nodes.items[node];
    }
    return NULL;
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

static void add_leads(Growth *g, uint32_t member, uint32_t node, bool is_detour)
{
    IndexList inputs = producers_of(g, member);
    for (uint32_t i = 0; i < inputs.count; i++) {
        /* A writer further down may belong to the next site, which reuses the register. */
        Lead lead = {inputs.items[i], node,
                     inputs.items[i] < member ? inputs.items[i] : -(int64_t)inputs.items[i],
                     is_detour};
        ARRAY_PUSH(g->arena, &g->leads, lead);
        Lead *place = ARRAY_LAST(&g->leads);
        for (; place > g->leads.items && place[-1].urgency > lead.urgency; place--)
            place[0] = place[-1];
        *place = lead;
    }
}

/* Half of an fma counts only at the edge of a routine, where the caller supplied the other half. */
static bool may_be_half(const SignatureNode *node, ShapePart reading)
{
    return reading == READ_WHOLE || node->has_constants || node->takes_constants ||
           (reading == READ_PRODUCT && node->gives_result);
}

bool may_be_callers(const Growth *g, uint32_t statement, uint32_t node)
{
    const Form *form = form_of(g->graph->module, statement_at(g->graph->module, statement));
    return form->class == CLASS_ARITHMETIC && form->type.kind == KIND_FLOAT &&
           form->opcode != OP_ABS && !g->signature->nodes.items[node].has_constants;
}

/* Plain arithmetic is counted on each side of the seed by itself, so that a search that strays into
 * the caller's code at one end cannot starve the other. */
static bool is_used_up(const Growth *g, uint32_t statement, uint32_t node)
{
    uint32_t uses =
        may_be_callers(g, statement, node) ? *uses_at(g, statement, node) : uses_of(g, node);
    return uses >= g->signature->nodes.items[node].most;
}

/* A routine reads nothing but its arguments, so what also reads some other value is past its end.
 */
static bool reads_other_values(const Growth *g, uint32_t statement, uint32_t node)
{
    IndexList inputs = producers_of(g, statement);
    for (uint32_t i = 0; i < inputs.count; i++) {
        const Operation *input = operation_at(g, inputs.items[i]);
        uint32_t input_node = map_get(&g->signature->node_of_shape, input->hash);
        if (input->last_lead != g->attempt && visit_of(g, inputs.items[i])->attempt != g->attempt &&
            !has_opcode(g->graph->module, statement_at(g->graph->module, inputs.items[i]),
                        OP_SETP) &&
            map_get(&g->signature->edge_of_pair, edge_key(input_node, node)) == NONE)
            return true;
    }
    return false;
}

static bool may_join(const Growth *g, uint32_t statement, uint32_t node, ShapePart reading,
                     Role role)
{
    if (node == NONE || is_used_up(g, statement, node) ||
        !may_be_half(&g->signature->nodes.items[node], reading))
        return false;
    return role != AS_CONSUMER || reading != READ_WHOLE || !may_be_callers(g, statement, node) ||
           !reads_other_values(g, statement, node);
}

static bool try_node(Growth *g, uint32_t statement, uint32_t node, const Shape *shape,
                     ShapePart reading, MemberEdge link)
{
    if (!may_join(g, statement, node, reading, link.role) ||
        !link_nodes(g, node, link.role, link.known))
        return false;
    ++*uses_at(g, statement, node);
    mark(g, statement, node);
    ARRAY_PUSH(g->arena, &g->members, statement);
    note_keys(g, shape);
    add_leads(g, statement, node, false);
    return true;
}

/* The caller may have supplied any of the constants. */
static bool try_wildcards(Growth *g, uint32_t statement, const Shape *shape, ShapePart reading,
                          MemberEdge link)
{
    for (unsigned wildcards = 1; g->signature->takes_constants && wildcards < 1U << shape->count;
         wildcards++)
        if (try_node(g, statement, find_node(g->signature, *shape, wildcards), shape, reading,
                     link))
            return true;
    return false;
}

static bool try_half_of_fma(Growth *g, uint32_t statement, MemberEdge link)
{
    const Statement *fma = statement_at(g->graph->module, statement);
    if (!has_opcode(g->graph->module, fma, OP_FMA))
        return false;
    ShapePart reading = link.role == AS_PRODUCER ? READ_SUM : READ_PRODUCT;
    Shape half = shape_of(g->graph, fma, reading);
    return try_node(g, statement, find_node(g->signature, half, 0), &half, reading, link) ||
           try_wildcards(g, statement, &half, reading, link);
}

/* A constant may wait in a register that takes other values later, such as the result's. */
static bool try_waiting_constant(Growth *g, uint32_t statement, MemberEdge link)
{
    IndexList inputs = producers_of(g, statement);
    for (uint32_t i = 0; i < inputs.count; i++) {
        Shape shape = operation_at(g, statement)->shape;
        if (!has_opcode(g->graph->module, statement_at(g->graph->module, inputs.items[i]),
                        OP_MOV) ||
            shape.count == MAX_CONSTANTS)
            continue;
        shape.constants[shape.count++] = operation_at(g, inputs.items[i])->shape.constants[0];
        if (try_node(g, statement, find_node(g->signature, shape, 0), &shape, READ_WHOLE, link))
            return true;
    }
    return false;
}

static bool join(Growth *g, uint32_t statement, MemberEdge link)
{
    const Visit *visit = visit_of(g, statement);
    if (visit->attempt == g->attempt)
        return visit->node != NONE && link_nodes(g, visit->node, link.role, link.known);
    const Operation *operation = operation_at(g, statement);
    uint32_t node = map_get(&g->signature->node_of_shape, operation->hash);
    /* One of the routine's own constants too many belongs to the next site. */
    if (node != NONE && operation->shape.count && is_used_up(g, statement, node))
        return false;
    return try_node(g, statement, node, &operation->shape, READ_WHOLE, link) ||
           try_wildcards(g, statement, &operation->shape, READ_WHOLE, link) ||
           try_half_of_fma(g, statement, link) ||
           (link.role == AS_CONSUMER && try_waiting_constant(g, statement, link));
}

/* The caller's last operation may look like one of the routine's, but its result, the argument,
 * also feeds operations that nothing within the routine feeds. */
static bool is_argument(const Growth *g, uint32_t statement)
{
    const Operation *operation = operation_at(g, statement);
    uint32_t node =
        operation->shape.count ? NONE : map_get(&g->signature->node_of_shape, operation->hash);
    int balance = 0;
    for (uint32_t i = g->leads.count; node != NONE && i-- > 0;) {
        const Lead *lead = &g->leads.items[i];
        if (lead->statement != statement)
            break;
        if (map_get(&g->signature->edge_of_pair, edge_key(node, lead->consumer_node)) != NONE)
            balance++;
        else if (!lead->is_detour)
            balance -= 2;
    }
    return balance < 0;
}

/* One compiler chooses with selp where another branches round a mov, which the graph looks through.
 * So a selp is looked through too. */
static void look_through_choice(Growth *g, Lead lead)
{
    const Statement *statement = statement_at(g->graph->module, lead.statement);
    bool is_selp = has_opcode(g->graph->module, statement, OP_SELP);
    if (is_selp || has_opcode(g->graph->module, statement, OP_MOV))
        note_keys(g, &operation_at(g, lead.statement)->shape);
    if (is_selp && g->detours++ < MOST_DETOURS)
        add_leads(g, lead.statement, lead.consumer_node, true);
}

/* Latest first, so that all uses of a result are known before its operation is judged. */
static void follow_leads(Growth *g)
{
    while (g->leads.count) {
        Lead lead = *ARRAY_LAST(&g->leads);
        Visit *visit = visit_of(g, lead.statement);
        if (visit->attempt != g->attempt && is_argument(g, lead.statement))
            mark(g, lead.statement, NONE);
        g->leads.count--;
        operation_at(g, lead.statement)->last_lead = g->attempt;
        join(g, lead.statement, (MemberEdge){AS_PRODUCER, lead.consumer_node});
        look_through_choice(g, lead);
    }
}

static void go_forward(Growth *g, Neighbours next, Role role, uint32_t known)
{
    for (uint32_t i = 0; i < next.count; i++) {
        Visit *visit = visit_of(g, next.items[i]);
        if (join(g, next.items[i], (MemberEdge){role, known}) && !visit->is_downstream) {
            visit->is_downstream = true;
            ARRAY_PUSH(g->arena, &g->downstream, next.items[i]);
        }
    }
    follow_leads(g);
}

static void fill_with_zeros(Arena *arena, Indices *array, uint32_t count)
{
    for (array->count = 0; array->count < count;)
        ARRAY_PUSH(arena, array, 0);
}

void grow(Growth *g, const Signature *signature, uint32_t seed)
{
    g->seed = seed;
    g->signature = signature;
    g->attempt++;
    g->members.count = g->downstream.count = g->found_keys = g->detours = 0;
    fill_with_zeros(g->arena, &g->uses_before, signature->nodes.count);
    fill_with_zeros(g->arena, &g->uses_after, signature->nodes.count);
    fill_with_zeros(g->arena, &g->edge_is_found, signature->is_required.count);
    go_forward(g, (Neighbours){1, {seed}}, AS_SEED, NONE);
    for (uint32_t i = 0; i < g->downstream.count; i++) {
        uint32_t from = g->downstream.items[i], node = visit_of(g, from)->node;
        if (signature->nodes.items[node].gives_result)
            go_forward(g, alternatives(g->graph, from), AS_ALTERNATIVE, node);
        go_forward(g, later_consumers(g->graph, from), AS_CONSUMER, node);
    }
}

/* A function was inlined if one side calls it, and the other has its work in that place. */
#include "analyze/causes/claims.h"
#include "analyze/causes/work.h"
#include "analyze/facts/symbols.h"
#include "analyze/graph/calls.h"
#include "support/text.h"

enum { DEEPEST_CALLS = 8, MOST_BODIES_READ = 256 };

typedef struct {
    Claims *c;
    int side; /* the one with the calls */
    InstructionKinds kinds;
    Map body_of_function;
    ARRAY(WorkCounts *) bodies;
} Callees;

static bool is_own_function(const Claims *c, int side, const Operand *callee)
{
    return callee && has_body(&c->d->sides[side]->module, callee) &&
           c->d->sides[side]->functions[callee->id].serves == NO_ROUTINE;
}

static bool is_lone(const Difference *d, int side, uint32_t function)
{
    return d->part_of[side][function] != NONE &&
           only_side(&d->parts.items[d->part_of[side][function]]) == side;
}

/* With all that it calls on this side alone. */
static const WorkCounts *body_of(Callees *s, uint32_t function, int depth)
{
    const Analysis *analysis = s->c->d->sides[s->side];
    uint32_t index = *map_at(s->c->scratch, &s->body_of_function, function, s->bodies.count);
    if (index < s->bodies.count)
        return s->bodies.items[index];
    WorkCounts *body = ARENA_NEW(s->c->scratch, WorkCounts, 1);
    ARRAY_PUSH(s->c->scratch, &s->bodies, body);
    add_work(s->c, &s->kinds, s->side, analysis->module.functions.items[function].statements, body);
    FOR_EACH (const uint32_t, callee, &analysis->functions[function].refers_to)
        if (depth < DEEPEST_CALLS && s->bodies.count < MOST_BODIES_READ && *callee != function &&
            is_lone(s->c->d, s->side, *callee) && analysis->functions[*callee].serves == NO_ROUTINE)
            add_times(body, body_of(s, *callee, depth + 1), 1);
    return body;
}

static const Operand *callee_at(const Claims *c, int side, uint32_t node)
{
    const Statement *statement = node_statement(&c->code[side], node);
    return statement && node_owner(c, side, node) == OWNER_CALL
               ? call_target(&c->d->sides[side]->module, statement)
               : NULL;
}

/* A call that the other side does not make, of this or any other function. What only reports an
 * error does no work that could stand in its place. */
static const Operand *lone_callee(const Claims *c, int side, uint32_t node)
{
    uint32_t partner = node_match(c, side, node)->partner;
    if (c->code[side].graph->blocks.items[c->code[side].nodes[node].block].gives_up)
        return NULL;
    return partner == NONE || !callee_at(c, side ^ 1, partner) ? callee_at(c, side, node) : NULL;
}

static void claim_call(Claims *c, int side, uint32_t node)
{
    const Module *module = &c->d->sides[side]->module;
    uint32_t first = c->code[side].first_statement;
    Range sequence = call_sequence(module, first + node);
    FOR_EACH_INDEX (i, sequence)
        if (is_part_of_call(module, i) && range_holds(c->part->map.sides[side].statements, i))
            claim_node(c, side, i - first);
}

typedef struct {
    Map of_callee;
    const Operand *most_called;
} CallCount;

/* Returns how often that function has been counted. */
static uint32_t count_call(Claims *c, CallCount *calls, const Operand *callee)
{
    uint32_t count = ++*map_at(c->scratch, &calls->of_callee, callee->id, 0);
    if (!calls->most_called || count > map_get(&calls->of_callee, calls->most_called->id))
        calls->most_called = callee;
    return count;
}

static Reason *tell(Claims *c, int side, const CallCount *calls, const char *verb)
{
    const Module *module = &c->d->sides[side ^ 1]->module;
    return add_reason(
        c, side, "in %s, %s %s %s where %s has %s to it", part_name(c->scratch, c->d, c->part),
        side_name(side), verb,
        short_name(c->scratch, name_text(module, operand_name(module, calls->most_called))),
        side_name(side ^ 1),
        counted(c->scratch, map_get(&calls->of_callee, calls->most_called->id), "call"));
}

static void claim_bodies(Claims *c, int side)
{
    Callees s = {.c = c, .side = side ^ 1};
    WorkCounts once = {0}, in_all = {0};
    CallCount calls = {0};
    FOR_EACH_OPEN (node, c, s.side) {
        const Operand *callee = lone_callee(c, s.side, *node);
        if (!is_own_function(c, s.side, callee))
            continue;
        uint32_t count = count_call(c, &calls, callee);
        add_times(&once, body_of(&s, callee->id, 0), count == 1);
        add_times(&in_all, body_of(&s, callee->id, 0), 1);
    }
    if (!calls.most_called || !telling_work(&s.kinds, &once))
        return;
    WorkCounts more = surplus_work(c, &s.kinds, side);
    if (2 * telling_work_shared(&s.kinds, &once, &more) < telling_work(&s.kinds, &once))
        return;
    FOR_EACH_OPEN (node, c, s.side)
        if (is_own_function(c, s.side, lone_callee(c, s.side, *node)))
            claim_call(c, s.side, *node);
    /* What is passed by reference lives in the frame. */
    claim_owner(c, s.side, OWNER_LOCAL_MEMORY);
    claim_owner(c, side, OWNER_LOCAL_MEMORY);
    claim_work(c, &s.kinds, side, &in_all);
    tell(c, side, &calls, "has the body of");
}

/* The runtime's functions are never inlined: where a call of one went, that is an edit. */
static bool is_external(const Module *module, const Operand *callee)
{
    static const char *const RUNTIME[] = {"_optix_", "_rt_", "cuda",  "__cuda",
                                          "malloc",  "free", "__nv_", "gpu_"};
    if (!callee || callee->kind != OPERAND_FUNCTION || has_body(module, callee))
        return false;
    for (size_t i = 0; i < COUNT_OF(RUNTIME); i++)
        if (starts_with(name_text(module, operand_name(module, callee)), RUNTIME[i]))
            return false;
    return true;
}

/* The lone statements of `side` that are computed from the arguments of the other side's calls. */
typedef struct {
    Claims *c;
    int side;
    bool *is_visited, *leads_to_work; /* by node */
    Indices pending, work;
} ArgumentSlice;
static void visit_users(ArgumentSlice *t, uint32_t node)
{
    IndexList users = list_at(&t->c->code[t->side].users, node);
    FOR_EACH (const uint32_t, user, &users) {
        const Match *match = node_match(t->c, t->side, *user);
        if (!is_open(t->c, t->side, *user) ||
            (match->partner != NONE && !(match->differences & DIFFERS_IN_OPERATION)))
            continue;
        t->leads_to_work[node] = true;
        if (!t->is_visited[*user]) {
            t->is_visited[*user] = true;
            ARRAY_PUSH(t->c->scratch, &t->work, *user);
            ARRAY_PUSH(t->c->scratch, &t->pending, *user);
        }
    }
}

static bool follow_value(ArgumentSlice *t, uint32_t node)
{
    if (!t->is_visited[node])
        ARRAY_PUSH(t->c->scratch, &t->pending, node);
    t->is_visited[node] = true;
    while (t->pending.count)
        visit_users(t, t->pending.items[--t->pending.count]);
    return t->leads_to_work[node];
}

/* Returns whether there is work on any of them, or on the result of a call that went before. */
static bool follow_arguments(ArgumentSlice *t, uint32_t call)
{
    const Code *calling = &t->c->code[t->side ^ 1];
    bool has_work = false;
    for (uint32_t i = 0; i < calling->nodes[call].tied; i++) {
        uint32_t store = links_of(calling, call)[calling->nodes[call].links + i].direct;
        for (uint32_t j = 0; j < calling->nodes[store].links; j++) {
            uint32_t argument = links_of(calling, store)[j].source;
            if (argument == NONE)
                continue;
            uint32_t partner = node_match(t->c, t->side ^ 1, argument)->partner;
            has_work |= partner == NONE ? t->c->causes[t->side ^ 1][argument] == t->c->cause
                                        : follow_value(t, partner);
        }
    }
    return has_work;
}

/* There is no body to compare, so it is only likely that the work is that function's. */
static void claim_external(Claims *c, int side)
{
    ArgumentSlice slice = {c,
                           side,
                           ARENA_NEW(c->scratch, bool, c->code[side].count),
                           ARENA_NEW(c->scratch, bool, c->code[side].count),
                           {0},
                           {0}};
    CallCount calls = {0};
    FOR_EACH_OPEN (node, c, side ^ 1) {
        const Operand *callee = lone_callee(c, side ^ 1, *node);
        if (is_external(&c->d->sides[side ^ 1]->module, callee) &&
            follow_arguments(&slice, *node)) {
            claim_call(c, side ^ 1, *node);
            count_call(c, &calls, callee);
        }
    }
    FOR_EACH (const uint32_t, step, &slice.work) {
        const Site *site = node_site(&c->code[side], *step);
        if (site && is_open(c, side, *step))
            claim_site(c, side, site);
        claim_node(c, side, *step);
    }
    if (calls.most_called)
        tell(c, side, &calls, "does the work of")->is_unsure = true;
}

static void in_function(Claims *c, int side)
{
    if (facts_of(c->d, c->part, side ^ 1)->owned[OWNER_CALL].instructions) {
        claim_bodies(c, side);
        claim_external(c, side);
    }
}

// clang-format off
static const Wording WORDS = {
    "inlining", "Inlining",
    "One side copies a function's body to each place that uses it. The other keeps one body, and pays for each "
    "call with a sequence that passes the arguments.",
    "If it was not intended, look at __noinline__ and __forceinline__ on the functions named in the evidence.",
    "Longer is not slower here: inlining saves the calls and lets the optimiser see across them. Measure before you change it.",
    .fix_for = {
     [PRODUCER_TRITON] = "If it was not intended, look at noinline=True on the @triton.jit functions named in the evidence.",
     [PRODUCER_NUMBA] = "If it was not intended, look at the inline options of the device functions named in the evidence.",
     [PRODUCER_RUST] = "If it was not intended, look at #[inline] on the functions named in the evidence.",
     [PRODUCER_JULIA] = "If it was not intended, look at @inline and @noinline on the functions named in the evidence, and at always_inline in @cuda."}};
// clang-format on

const Cause INLINING_CAUSE = {.wording = &WORDS,
                              .confidence = CONFIDENCE_HIGH,
                              .flags = BLAMES_NO_SIDE | IS_READ_FROM_SHAPE | MOVES_CODE |
                                       MOVES_INDICES | MOVES_BRANCHES,
                              .reason = "has the inlined copies, and longer need not be slower",
                              .saving = "inlines functions that the other calls",
                              .in_function = in_function};

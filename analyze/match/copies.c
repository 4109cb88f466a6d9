/* Finds the lone statements that repeat one with a partner: the same value computed or loaded
 * again, or a further iteration of a loop. */
#include "analyze/match/steps.h"
#include "analyze/values/induction.h"
#include "support/hash.h"
#include "support/map.h"

enum { WANTED = NONE - 1 }; /* a lone statement looks for an original under this key */

/* What copies of a statement share: its operation and its float literals. Offsets differ, and what
 * a loop carried round comes from the copy before. */
static uint64_t copy_shape(const Code *code, uint32_t node)
{
    const Node *of = &code->nodes[node];
    const Form *form = node_form(code, node);
    uint64_t shape = form->opcode == OP_CALL ? of->key : of->operation;
    for (uint32_t i = 0; i < of->links && form->class != CLASS_MEMORY; i++) {
        Link link = links_of(code, node)[i];
        if (link.source == NONE && form->type.kind == KIND_FLOAT)
            shape += hash_mix(0, link.detail);
    }
    return shape;
}

static uint32_t depth_of(const Code *code, uint32_t node)
{
    return node < code->statement_count ? loop_depth(code->graph, code->first_statement + node) : 0;
}

static int64_t step_of(const Code *code, uint32_t node)
{
    uint32_t loop = code->graph->blocks.items[code->nodes[node].block].loop;
    return loop == NONE ? 0 : llabs(constant_step(code->graph, loop));
}

/* Whether a lone statement stands where further iterations of its original's loop would. */
static bool is_further_iteration(const Mapper *m, int side, uint32_t node, uint32_t original)
{
    const Code *own = m->code[side], *other = m->code[side ^ 1];
    uint32_t rolled = partner_of(m, side, original);
    bool has_left_loop = depth_of(own, node) < depth_of(other, rolled);
    return (step_of(other, rolled) && step_of(own, node) >= 2 * step_of(other, rolled)) ||
           (has_left_loop && (depth_of(own, original) < depth_of(other, rolled) ||
                              step_of(own, original) > step_of(other, rolled)));
}

static void find_copies_on(Mapper *m, int side)
{
    const Code *code = m->code[side];
    Map by_value = {0}, by_shape = {0};
    FOR_EACH (const uint32_t, node, &m->unpaired[side])
        if (partner_of(m, side, *node) == NONE && node_form(code, *node) &&
            !node_is(code, *node, NODE_COPY)) {
            map_put(m->scratch, &by_value, code->nodes[*node].value, WANTED);
            map_put(m->scratch, &by_shape, copy_shape(code, *node), WANTED);
        }
    for (uint32_t node = by_value.count ? code->statement_count : 0; node-- > 0;) {
        uint32_t partner = partner_of(m, side, node);
        if (partner == NONE || !node_form(code, node))
            continue;
        if (map_get(&by_value, code->nodes[node].value) != NONE)
            map_put(m->scratch, &by_value, code->nodes[node].value, node);
        if (depth_of(m->code[side ^ 1], partner) &&
            map_get(&by_shape, copy_shape(code, node)) != NONE)
            map_put(m->scratch, &by_shape, copy_shape(code, node), node);
    }
    FOR_EACH (const uint32_t, node, &m->unpaired[side]) {
        if (partner_of(m, side, *node) != NONE || !node_form(code, *node) ||
            node_is(code, *node, NODE_COPY))
            continue;
        uint32_t twin = map_get(&by_value, code->nodes[*node].value),
                 alike = map_get(&by_shape, copy_shape(code, *node));
        Match *match = match_of(m, side, *node);
        if (twin < WANTED &&
            (are_same_value(code, *node, twin) || node_form(code, *node)->opcode == OP_LD))
            match->original = twin;
        else if (alike < WANTED && !is_jump(node_form(code, *node)) &&
                 is_further_iteration(m, side, *node, alike))
            match->original = alike;
        match->state = match->original == NONE ? STATE_LONE : STATE_COPY;
    }
}

void find_copies(Mapper *m)
{
    for (int side = 0; side < SIDES; side++)
        find_copies_on(m, side);
}

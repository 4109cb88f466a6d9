/* A node's value hashes all that it is computed from, and its context all that is done with it. An
 * edit thus changes the values after it and the contexts before it, but never both. */
#include "analyze/canon/code.h"
#include "support/hash.h"

enum { DEEPEST_COMPARISON = 6 };

/* What comes round a loop has no value yet, and counts as 0. */
static void number_node(Code *code, Node *node)
{
    const Link *links = code->links.items + node->first_link;
    uint64_t details = 0, inputs = 0;
    for (uint32_t i = 0; i < (uint32_t)node->links + node->tied; i++) {
        uint64_t detail = hash_mix(position_of(node, i), links[i].detail);
        const Node *source = links[i].source == NONE ? NULL : &code->nodes[links[i].source];
        details += i < node->links ? detail : 0;
        inputs += hash_mix(detail, source ? source->value : 0);
    }
    node->key = node->flags & NODE_PHI ? node->operation : hash_mix(node->operation, details);
    node->value = hash_mix(node->key, inputs);
    code->text = hash_mix(code->text, node->value);
}

static void pass_context_back(Code *code, const Node *user)
{
    const Link *links = code->links.items + user->first_link;
    uint64_t context = hash_mix(user->context, user->key);
    for (uint32_t i = 0; i < (uint32_t)user->links + user->tied; i++)
        if (links[i].direct != NONE)
            code->nodes[links[i].direct].context += hash_mix(context, position_of(user, i));
}

static Lists find_users(Arena *arena, const Code *code)
{
    ListEntries uses = {0};
    ARRAY_RESERVE(arena, &uses, code->links.count);
    FOR_EACH (const uint32_t, user, &code->order) {
        const Link *links = links_of(code, *user);
        for (uint32_t i = 0; i < (uint32_t)code->nodes[*user].links + code->nodes[*user].tied;
             i++) {
            if (links[i].direct != NONE)
                ARRAY_PUSH(arena, &uses, (ListEntry){links[i].direct, *user});
            if (links[i].source != NONE && links[i].source != links[i].direct)
                ARRAY_PUSH(arena, &uses, (ListEntry){links[i].source, *user});
        }
    }
    return group_entries(arena, &uses, code->count);
}

void number_values(Arena *arena, Code *code)
{
    FOR_EACH (const uint32_t, node, &code->order)
        number_node(code, &code->nodes[*node]);
    for (uint32_t i = code->order.count; i-- > 0;)
        pass_context_back(code, &code->nodes[code->order.items[i]]);
    code->users = find_users(arena, code);
}

/* Equal values are not enough: two loads of one address, or two induction variables, may differ. */
static bool are_same_within(const Code *code, uint32_t x, uint32_t y, int depth)
{
    if (x == y || x == NONE || y == NONE)
        return x == y;
    const Node *a = &code->nodes[x], *b = &code->nodes[y];
    if (a->value != b->value || !(a->flags & NODE_PURE) || a->links != b->links || !depth)
        return false;
    const Link *of_x = links_of(code, x), *of_y = links_of(code, y);
    bool is_swapped = a->flags & NODE_COMMUTES &&
                      (of_x[0].source == of_y[1].source || of_x[1].source == of_y[0].source);
    for (uint32_t i = 0; i < a->links; i++)
        if (!are_same_within(code, of_x[i].source, of_y[i < 2 && is_swapped ? 1 - i : i].source,
                             depth - 1))
            return false;
    return true;
}

bool are_same_value(const Code *code, uint32_t x, uint32_t y)
{
    return are_same_within(code, x, y, DEEPEST_COMPARISON);
}

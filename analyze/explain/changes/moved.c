/* Work that went into or out of a loop or a branch. */
#include "analyze/explain/changes/edit.h"

typedef enum { INTO_LOOP, OUT_OF_LOOP, TO_OTHER_GUARD, PAST_ACCESS, WAY_COUNT } Way;

static Way way_of(const Edit *e, uint32_t node)
{
    uint32_t partner = edit_match(e, SIDE_B, node)->partner;
    uint32_t was = node_depth(e, SIDE_A, partner), is = node_depth(e, SIDE_B, node);
    if (was != is)
        return is > was ? INTO_LOOP : OUT_OF_LOOP;
    const Code *a = &e->code[SIDE_A], *b = &e->code[SIDE_B];
    uint32_t old = a->graph->blocks.items[a->nodes[partner].block].guard,
             new = b->graph->blocks.items[b->nodes[node].block].guard;
    bool is_same = new == NONE ? old == NONE
                               : old != NONE && (e->part->map.sides[SIDE_B].guards[new] == old ||
                                                 e->part->map.sides[SIDE_B].guards[new] == NONE);
    return is_same ? PAST_ACCESS : TO_OTHER_GUARD;
}

/* Compilers move arithmetic about after any edit. It is news only where nothing else is. */
static void find_way(Edit *e, Way way, bool is_only_news)
{
    static const char *const WAYS[] = {"into a loop", "out of a loop", "under another guard",
                                       "past an access or a barrier"};
    Indices nodes = {0};
    int64_t accesses = 0;
    FOR_EACH_UNTOLD (node, e, SIDE_B) {
        const Match *match = edit_match(e, SIDE_B, *node);
        const Form *form = node_form(&e->code[SIDE_B], *node);
        if (!form || !(match->differences & DIFFERS_IN_PLACE) ||
            !node_form(&e->code[SIDE_A], match->partner) || e->causes[SIDE_B][*node] != UNCLAIMED ||
            way_of(e, *node) != way)
            continue;
        ARRAY_PUSH(e->scratch, &nodes, *node);
        accesses += form->class == CLASS_MEMORY && form->space != SPACE_PARAM;
    }
    if (!nodes.count || (!is_only_news && (!accesses || way == PAST_ACCESS)))
        return;
    tell(e, "%s moved %s%s", counted(e->scratch, nodes.count, "instruction"), WAYS[way],
         accesses ? arena_format(e->scratch, ", with %s",
                                 counted(e->scratch, accesses, "memory operation"))
                  : "");
    FOR_EACH (const uint32_t, node, &nodes)
        cover(e, SIDE_B, *node);
}

static void find(Edit *e)
{
    bool is_only_news = !e->part->told.count && !e->part->reasons.count;
    for (Way way = 0; way < WAY_COUNT && !e->is_rewritten; way++)
        find_way(e, way, is_only_news);
}

const ChangeKind MOVED_CHANGE = {
    "moved", "Work that moved",
    "The same instructions now stand in another loop or branch, or on the other side of an access "
    "that may touch the same memory. Work that went into a loop runs on every turn.",
    .in_code = find};

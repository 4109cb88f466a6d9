/* Dominators and post-dominators, by semidominators and nearest common ancestors. Nothing here
 * recurses, since a function may have a million blocks in a row. */
#include "analyze/graph/passes.h"

static const TreePlace OUTSIDE = {NONE, NONE, NONE};

DepthFirstWalk walk_blocks(Arena *arena, const Lists *edges, uint32_t count, uint32_t root)
{
    DepthFirstWalk walk = {.places = ARENA_NEW(arena, TreePlace, count)};
    uint32_t *edges_taken = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t block = 0; block < count; block++)
        walk.places[block] = OUTSIDE;
    walk.places[root].first = 0;
    ARRAY_PUSH(arena, &walk.preorder, root);
    for (uint32_t block = root; block != NONE;) {
        IndexList next = list_at(edges, block);
        if (edges_taken[block] == next.count) {
            walk.places[block].last = walk.preorder.count - 1;
            ARRAY_PUSH(arena, &walk.postorder, block);
            block = walk.places[block].parent;
            continue;
        }
        uint32_t child = next.items[edges_taken[block]++];
        if (walk.places[child].first == NONE) {
            walk.places[child] = (TreePlace){block, walk.preorder.count, NONE};
            ARRAY_PUSH(arena, &walk.preorder, child);
            block = child;
        }
    }
    return walk;
}

/* By a block's number in the walk's preorder, as are the fields. */
typedef struct {
    uint32_t semidominator, dominator;
    uint32_t ancestor, least; /* a shortcut up the walk's tree, and the least semidominator on it */
} Vertex;

/* The least semidominator between a vertex and its nearest ancestor that is not done yet. */
static uint32_t least_above(Arena *arena, Vertex *vertices, uint32_t vertex, uint32_t current,
                            Indices *path)
{
    for (uint32_t at = vertex; vertices[at].ancestor > current; at = vertices[at].ancestor)
        ARRAY_PUSH(arena, path, at);
    while (path->count) {
        Vertex *below = &vertices[path->items[--path->count]];
        below->least = MIN(below->least, vertices[below->ancestor].least);
        below->ancestor = vertices[below->ancestor].ancestor;
    }
    return vertices[vertex].least;
}

static Vertex *find_semidominators(Arena *arena, const DepthFirstWalk *walk, const Lists *backward)
{
    Vertex *vertices = ARENA_NEW(arena, Vertex, walk->preorder.count);
    Indices path = {0};
    for (uint32_t v = walk->preorder.count; v-- > 1;) {
        uint32_t block = walk->preorder.items[v];
        uint32_t parent = walk->places[walk->places[block].parent].first, least = parent;
        IndexList sources = list_at(backward, block);
        FOR_EACH (const uint32_t, source, &sources) {
            uint32_t u = walk->places[*source].first;
            if (u != NONE)
                u = u <= v ? u : least_above(arena, vertices, u, v, &path);
            least = MIN(least, u);
        }
        vertices[v] = (Vertex){least, parent, parent, least};
    }
    return vertices;
}

static TreePlace *dominator_tree(Arena *arena, const DepthFirstWalk *walk, const Lists *backward,
                                 uint32_t count)
{
    Vertex *vertices = find_semidominators(arena, walk, backward);
    const uint32_t *blocks = walk->preorder.items;
    ListEntries children = {0};
    for (uint32_t v = 1; v < walk->preorder.count; v++) {
        Vertex *vertex = &vertices[v];
        while (vertex->dominator > vertex->semidominator)
            vertex->dominator = vertices[vertex->dominator].dominator;
        ARRAY_PUSH(arena, &children, (ListEntry){blocks[vertex->dominator], blocks[v]});
    }
    Lists tree = group_entries(arena, &children, count);
    return walk_blocks(arena, &tree, count, blocks[0]).places;
}

void find_dominators(Arena *arena, Arena *scratch, Graph *graph)
{
    uint32_t count = graph->blocks.count;
    DepthFirstWalk forward = walk_blocks(scratch, &graph->successors, count, 0),
                   backward = walk_blocks(scratch, &graph->predecessors, count, count - 1);
    const TreePlace *before = dominator_tree(scratch, &forward, &graph->predecessors, count),
                    *after = dominator_tree(scratch, &backward, &graph->successors, count);
    for (uint32_t block = 0; block < count; block++) {
        graph->blocks.items[block].dominator = before[block];
        graph->blocks.items[block].post_dominator = after[block];
    }
    for (uint32_t i = forward.postorder.count; i-- > 0;) {
        graph->blocks.items[forward.postorder.items[i]].order = graph->order.count;
        ARRAY_PUSH(arena, &graph->order, forward.postorder.items[i]);
    }
}

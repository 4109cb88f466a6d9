#include "analyze/results/itinerary.h"

#include "analyze/graph/operands.h"
#include "support/map.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    bool *is_live;
    Indices pending; /* live definitions whose own inputs are still to be noted */
    ListEntries live_out;
    Map is_listed;
} UseFinder;

static void note_use(UseFinder *finder, uint32_t definition, uint32_t block)
{
    const Graph *graph = finder->graph;
    if (definition == NONE)
        return;
    if (!finder->is_live[definition])
        ARRAY_PUSH(finder->arena, &finder->pending, definition);
    finder->is_live[definition] = true;
    for (uint32_t loop = graph->blocks.items[graph->definitions.items[definition].block].loop;
         loop != NONE && !loop_holds(graph, loop, block); loop = graph->loops.items[loop].parent)
        if (!(*map_at(finder->arena, &finder->is_listed, (uint64_t)loop << 32 | definition, 0))++)
            ARRAY_PUSH(finder->arena, &finder->live_out, (ListEntry){loop, definition});
}

static void find_uses(Arena *arena, const Graph *graph, Itinerary *itinerary)
{
    UseFinder finder = {arena, graph, .is_live = ARENA_NEW(arena, bool, graph->definitions.count)};
    FOR_EACH (const uint32_t, block, &graph->order) {
        FOR_EACH_INDEX (index, graph->blocks.items[*block].statements) {
            const Statement *statement = statement_at(graph->module, index);
            FOR_EACH_OPERAND (operand, graph->module, statement)
                if (is_instruction(statement) && operand->flags & IS_READ)
                    note_use(&finder, definition_read(graph, operand), *block);
        }
    }
    while (finder.pending.count) {
        uint32_t definition = finder.pending.items[--finder.pending.count];
        IndexList inputs = inputs_of(graph, definition);
        FOR_EACH (const uint32_t, input, &inputs)
            note_use(&finder, *input, graph->definitions.items[definition].block);
    }
    itinerary->is_live = finder.is_live;
    itinerary->live_out = group_entries(arena, &finder.live_out, graph->loops.count + 1);
}

Itinerary *make_itinerary(Arena *arena, const Graph *graph)
{
    Itinerary *itinerary = ARENA_NEW(arena, Itinerary, 1);
    ListEntries members = {0}, exits = {0};
    uint32_t whole = graph->loops.count;
    itinerary->sources = new_indices(arena, graph->successors.starts[graph->blocks.count]);
    FOR_EACH (const uint32_t, block, &graph->order) {
        uint32_t own = graph->blocks.items[*block].loop, holder = own;
        if (own != NONE && graph->loops.items[own].header == *block)
            holder = graph->loops.items[own].parent;
        ARRAY_PUSH(arena, &members, (ListEntry){MIN(holder, whole), *block});
        for (uint32_t edge = graph->successors.starts[*block];
             edge < graph->successors.starts[*block + 1]; edge++) {
            itinerary->sources[edge] = *block;
            for (uint32_t loop = own;
                 loop != NONE && !loop_holds(graph, loop, graph->successors.items[edge]);
                 loop = graph->loops.items[loop].parent)
                ARRAY_PUSH(arena, &exits, (ListEntry){loop, edge});
        }
    }
    itinerary->members = group_entries(arena, &members, whole + 1);
    itinerary->exits = group_entries(arena, &exits, whole + 1);
    find_uses(arena, graph, itinerary);
    return itinerary;
}

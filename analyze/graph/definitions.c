/* Which definition reaches each use. Most registers have one writer, which reaches all their
 * readers. The others get phis where their values meet, and a walk down the dominator tree then
 * keeps track of each one's current value. */
#include "analyze/graph/operands.h"
#include "analyze/graph/passes.h"

/* For each statement. Compiler output needs a few; a tangle that needs more would not be linear,
 * and there a register with several writers is known only within a block. */
enum { MOST_WORK = 256 };

typedef struct {
    uint32_t reg, definition, block;
} Undo;

typedef struct {
    Arena *arena, *scratch;
    Graph *graph;
    int64_t work_left;
    Lists frontiers;    /* by block */
    uint32_t *current;  /* by register of the function */
    bool *is_tracked;   /* likewise */
    bool *uses_tracked; /* by statement of the function */
    ARRAY(Undo) undo;
} Definer;

static uint32_t own_register(const Graph *graph, uint32_t reg)
{
    return reg - graph->function->registers.first;
}

/* A lone writer that a reader precedes may be in a loop, and meet the lack of a value there. */
static bool needs_tracking(const Graph *graph, uint32_t reg)
{
    IndexList writers = writers_of(graph, reg), readers = readers_of(graph, reg);
    return writers.count > 1 ||
           (writers.count && readers.count && readers.items[0] <= writers.items[0]);
}

static inline uint32_t add_definition(Definer *d, Definition definition)
{
    Graph *graph = d->graph;
    definition.inputs.first = graph->inputs.count;
    for (uint32_t i = 0; i < definition.inputs.count; i++)
        ARRAY_PUSH(d->arena, &graph->inputs, NONE);
    ARRAY_PUSH(d->arena, &graph->definitions, definition);
    return graph->definitions.count - 1;
}

/* It also gives each reader the last writer in the text, which is right unless that is tracked. */
static void define_results(Definer *d)
{
    Graph *graph = d->graph;
    const Module *module = graph->module;
    uint32_t statements = graph->function->statements.count;
    ListEntries writes = {0}, reads = {0};
    ARRAY_RESERVE(d->arena, &graph->definitions, statements);
    ARRAY_RESERVE(d->scratch, &writes, statements);
    ARRAY_RESERVE(d->scratch, &reads, 2 * statements);
    FOR_EACH_INDEX (i, graph->function->statements) {
        const Statement *statement = statement_at(module, i);
        FOR_EACH_INDEX (at, statement->operands) {
            const Operand *operand = &module->operands.items[at];
            if (operand->kind != OPERAND_REGISTER)
                continue;
            ListEntry access = {own_register(graph, operand->id), i};
            if (operand->flags & IS_READ)
                ARRAY_PUSH(d->scratch, &reads, access);
            if (!(operand->flags & IS_WRITTEN)) {
                graph->definition_at[at - graph->first_operand] = d->current[access.key];
                continue;
            }
            bool keeps_old = operand->flags & IS_READ || guard_of(module, statement);
            ARRAY_PUSH(d->scratch, &writes, access);
            d->current[access.key] = graph->definition_at[at - graph->first_operand] =
                add_definition(d,
                               (Definition){i, operand->id, block_index(graph, i), {0, keeps_old}});
        }
    }
    graph->writers = group_entries(d->arena, &writes, graph->function->registers.count);
    graph->readers = group_entries(d->arena, &reads, graph->function->registers.count);
}

/* A block's frontier is where its dominance ends, and so where its values meet others. Returns how
 * many entries there are, up to the work that is left. With NULL, they are only counted. */
static int64_t walk_frontiers(Definer *d, ListEntries *entries)
{
    const Graph *graph = d->graph;
    const Block *blocks = graph->blocks.items;
    uint32_t *last_join = new_indices(d->scratch, graph->blocks.count);
    int64_t count = 0;
    FOR_EACH (const uint32_t, join, &graph->order) {
        IndexList sources = predecessors_of(graph, *join);
        FOR_EACH (const uint32_t, source, &sources) {
            for (uint32_t at = *source;
                 blocks[at].order != NONE && last_join[at] != *join &&
                 at != blocks[*join].dominator.parent && count < d->work_left;
                 at = blocks[at].dominator.parent, count++) {
                last_join[at] = *join;
                if (entries)
                    ARRAY_PUSH(d->scratch, entries, (ListEntry){at, *join});
            }
        }
    }
    return count;
}

/* Those of a tangle would fill the memory, and are never read. */
static Lists find_frontiers(Definer *d)
{
    ListEntries entries = {0};
    int64_t count = walk_frontiers(d, NULL);
    if (count < d->work_left)
        walk_frontiers(d, &entries);
    d->work_left -= count;
    return group_entries(d->scratch, &entries, d->graph->blocks.count);
}

/* By block: the last place in the order from which control can still come to it. */
static uint32_t *find_horizons(Definer *d)
{
    const Graph *graph = d->graph;
    uint32_t *horizons = ARENA_NEW(d->scratch, uint32_t, graph->blocks.count);
    uint32_t *loop_ends = ARENA_NEW(d->scratch, uint32_t, graph->loops.count);
    FOR_EACH (const uint32_t, block, &graph->order)
        if (graph->blocks.items[*block].loop != NONE)
            loop_ends[graph->blocks.items[*block].loop] = graph->blocks.items[*block].order;
    for (uint32_t i = 0, parent; i < graph->loops.count; i++)
        if ((parent = graph->loops.items[i].parent) != NONE)
            loop_ends[parent] = MAX(loop_ends[parent], loop_ends[i]);
    for (uint32_t i = graph->loops.count, parent; i-- > 0;)
        if ((parent = graph->loops.items[i].parent) != NONE)
            loop_ends[i] = loop_ends[parent];
    FOR_EACH (const uint32_t, index, &graph->order) {
        const Block *block = &graph->blocks.items[*index];
        horizons[*index] = block->loop == NONE ? block->order : loop_ends[block->loop];
    }
    return horizons;
}

typedef struct {
    const uint32_t *horizons;
    uint32_t *has_phi_for; /* by block: the last register that got a phi there */
    Indices pending;
    ListEntries phis;
} Placer;

static void place_phis_for(Definer *d, Placer *p, uint32_t reg)
{
    const Graph *graph = d->graph;
    IndexList writers = writers_of(graph, reg), readers = readers_of(graph, reg);
    uint32_t horizon = 0;
    FOR_EACH (const uint32_t, reader, &readers)
        horizon = MAX(horizon, p->horizons[block_index(graph, *reader)]);
    FOR_EACH (const uint32_t, writer, &writers)
        ARRAY_PUSH(d->scratch, &p->pending, block_index(graph, *writer));
    while (p->pending.count && d->work_left > 0) {
        IndexList joins = list_at(&d->frontiers, p->pending.items[--p->pending.count]);
        d->work_left -= joins.count;
        FOR_EACH (const uint32_t, join, &joins) {
            if (p->has_phi_for[*join] == reg || graph->blocks.items[*join].order > horizon)
                continue;
            Definition phi = {NONE, reg, *join, {0, predecessors_of(graph, *join).count}};
            p->has_phi_for[*join] = reg;
            d->work_left -= phi.inputs.count;
            ARRAY_PUSH(d->scratch, &p->phis, (ListEntry){*join, add_definition(d, phi)});
            ARRAY_PUSH(d->scratch, &p->pending, *join);
        }
    }
}

static void track(Definer *d, uint32_t reg)
{
    const IndexList users[] = {writers_of(d->graph, reg), readers_of(d->graph, reg)};
    d->is_tracked[own_register(d->graph, reg)] = true;
    d->current[own_register(d->graph, reg)] = NONE;
    for (size_t i = 0; i < COUNT_OF(users); i++)
        FOR_EACH (const uint32_t, user, &users[i])
            d->uses_tracked[*user - d->graph->function->statements.first] = true;
}

static void place_phis(Definer *d)
{
    const Graph *graph = d->graph;
    Placer placer = {find_horizons(d), new_indices(d->scratch, graph->blocks.count), {0}, {0}};
    d->frontiers = find_frontiers(d);
    FOR_EACH_INDEX (reg, graph->function->registers) {
        if (needs_tracking(graph, reg)) {
            track(d, reg);
            place_phis_for(d, &placer, reg);
        }
    }
    d->graph->phis = group_entries(d->arena, &placer.phis, graph->blocks.count);
}

static void make_current(Definer *d, uint32_t index)
{
    const Definition *definition = &d->graph->definitions.items[index];
    uint32_t reg = own_register(d->graph, definition->reg);
    ARRAY_PUSH(d->scratch, &d->undo, (Undo){reg, d->current[reg], definition->block});
    d->current[reg] = index;
}

static void resolve_instruction(Definer *d, const Statement *statement)
{
    Graph *graph = d->graph;
    const Operand *operands = graph->module->operands.items;
    FOR_EACH_INDEX (at, statement->operands)
        if (operands[at].kind == OPERAND_REGISTER && !(operands[at].flags & IS_WRITTEN))
            graph->definition_at[at - graph->first_operand] =
                d->current[own_register(graph, operands[at].id)];
    FOR_EACH_INDEX (at, statement->operands) {
        if (!(operands[at].flags & IS_WRITTEN) ||
            !d->is_tracked[own_register(graph, operands[at].id)])
            continue;
        uint32_t made = graph->definition_at[at - graph->first_operand];
        FOR_EACH_INDEX (input, graph->definitions.items[made].inputs)
            graph->inputs.items[input] = d->current[own_register(graph, operands[at].id)];
        make_current(d, made);
    }
}

static void feed_phis(Definer *d, uint32_t from, uint32_t to)
{
    Graph *graph = d->graph;
    IndexList phis = list_at(&graph->phis, to), sources = predecessors_of(graph, to);
    const uint32_t *source =
        bsearch(&from, sources.items, sources.count, sizeof from, compare_indices);
    FOR_EACH (const uint32_t, index, &phis) {
        const Definition *phi = &graph->definitions.items[*index];
        graph->inputs.items[phi->inputs.first + (source - sources.items)] =
            d->current[own_register(graph, phi->reg)];
    }
}

static void resolve_block(Definer *d, uint32_t block)
{
    const Graph *graph = d->graph;
    bool is_tangle = d->work_left <= 0;
    for (; d->undo.count && (is_tangle || !dominates(graph, ARRAY_LAST(&d->undo)->block, block));
         d->undo.count--)
        d->current[ARRAY_LAST(&d->undo)->reg] = ARRAY_LAST(&d->undo)->definition;
    IndexList phis = list_at(&graph->phis, block), next = successors_of(graph, block);
    for (uint32_t i = 0; i < phis.count && !is_tangle; i++)
        make_current(d, phis.items[i]);
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements)
        if (d->uses_tracked[i - graph->function->statements.first])
            resolve_instruction(d, statement_at(graph->module, i));
    for (uint32_t i = 0; i < next.count && graph->blocks.items[block].order != NONE; i++)
        feed_phis(d, block, next.items[i]);
}

void find_definitions(Arena *arena, Arena *scratch, Graph *graph)
{
    Range body = graph->function->statements;
    graph->first_operand = statement_at(graph->module, body.first)->operands.first;
    graph->definition_at =
        new_indices(arena, range_end(statement_at(graph->module, range_end(body) - 1)->operands) -
                               graph->first_operand);
    Definer definer = {.arena = arena,
                       .scratch = scratch,
                       .graph = graph,
                       .work_left = (int64_t)MOST_WORK * body.count,
                       .current = new_indices(scratch, graph->function->registers.count),
                       .is_tracked = ARENA_NEW(scratch, bool, graph->function->registers.count),
                       .uses_tracked = ARENA_NEW(scratch, bool, body.count)};
    define_results(&definer);
    place_phis(&definer);
    /* Dominators first, and last the blocks that nothing reaches. */
    uint32_t *visits = ARENA_NEW(scratch, uint32_t, graph->blocks.count), rest = graph->order.count;
    for (uint32_t block = 0; block < graph->blocks.count; block++) {
        uint32_t place = graph->blocks.items[block].dominator.first;
        visits[place == NONE ? rest++ : place] = block;
    }
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        resolve_block(&definer, visits[i]);
}

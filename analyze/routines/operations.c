#include "analyze/routines/operations.h"

#include "analyze/graph/calls.h"

enum {
    MAX_STEPS = 96, /* through moves, in one search */
    MAX_LEAD = 12,  /* moves before the first operation of a block */
};

typedef struct {
    const Graph *graph;
    uint32_t origin, steps;
    Neighbours found, seen;
} NeighbourSearch;

bool is_transparent(const Graph *graph, const Statement *statement)
{
    Opcode opcode = form_of(graph->module, statement)->opcode;
    if (opcode != OP_MOV)
        return opcode == OP_NEG || opcode == OP_CVTA;
    /* A constant that is one of a register's several values is a choice, as in `selp`. */
    const Operand *source = operand_at(graph->module, statement, 1);
    const Operand *target = operand_at(graph->module, statement, 0);
    return !source || !is_number(source) ||
           (target->kind == OPERAND_REGISTER && writers_of(graph, target->id).count == 1);
}

static bool add_once(Neighbours *set, uint32_t statement)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->items[i] == statement)
            return false;
    if (set->count == MAX_NEIGHBOURS)
        return false;
    set->items[set->count++] = statement;
    return true;
}

/* Follows the registers that a statement reads (IS_READ) or writes (IS_WRITTEN). */
static void follow(NeighbourSearch *search, uint32_t from, uint8_t access);

static void visit(NeighbourSearch *search, IndexList next, uint8_t access)
{
    const Graph *graph = search->graph;
    next = nearest(next, search->origin, MAX_NEIGHBOURS);
    for (uint32_t i = 0; i < next.count && search->steps < MAX_STEPS; i++, search->steps++) {
        const Statement *statement = statement_at(graph->module, next.items[i]);
        if (is_transparent(graph, statement)) {
            if (add_once(&search->seen, next.items[i]))
                follow(search, next.items[i], access);
            continue;
        }
        bool is_param = form_of(graph->module, statement)->space == SPACE_PARAM;
        uint32_t call = is_param ? served_call(graph->module, next.items[i]) : NONE;
        add_once(&search->found, call == NONE ? next.items[i] : call);
    }
}

static void follow(NeighbourSearch *search, uint32_t from, uint8_t access)
{
    const Graph *graph = search->graph;
    const Statement *statement = statement_at(graph->module, from);
    FOR_EACH_OPERAND (operand, graph->module, statement) {
        if (!(operand->flags & access))
            continue;
        const Statement *writer = access == IS_READ ? writer_of(graph, operand) : NULL;
        uint32_t only = writer ? statement_index(graph->module, writer) : NONE;
        visit(search,
              writer              ? (IndexList){&only, 1}
              : access == IS_READ ? writers_of(graph, operand->id)
                                  : readers_of(graph, operand->id),
              access);
    }
}

static void start(NeighbourSearch *search, const Graph *graph, uint32_t statement, uint8_t access)
{
    search->graph = graph;
    search->origin = statement;
    search->steps = search->found.count = search->seen.count = 0;
    bool is_call = has_opcode(graph->module, statement_at(graph->module, statement), OP_CALL);
    Range statements = is_call ? call_sequence(graph->module, statement) : (Range){statement, 1};
    FOR_EACH_INDEX (i, statements)
        if (!is_call || is_part_of_call(graph->module, i))
            follow(search, i, access);
}

static bool is_first_operation(const Graph *graph, uint32_t statement)
{
    for (uint32_t i = block_of(graph, statement)->statements.first, moves = 0; i < statement; i++) {
        const Statement *before = statement_at(graph->module, i);
        if (is_instruction(before) && (!is_transparent(graph, before) || moves++ == MAX_LEAD))
            return false;
    }
    return true;
}

/* The conditional branch that leads straight to an operation, or NULL. */
static const Statement *deciding_branch(const Graph *graph, uint32_t statement)
{
    uint32_t block = block_index(graph, statement), guard = graph->blocks.items[block].guard;
    return guard != NONE && graph->guards.items[guard].block == block &&
                   is_first_operation(graph, statement)
               ? statement_at(graph->module, graph->guards.items[guard].branch)
               : NULL;
}

Neighbours producers(const Graph *graph, uint32_t statement)
{
    NeighbourSearch search;
    start(&search, graph, statement, IS_READ);
    const Statement *branch = deciding_branch(graph, statement);
    if (branch)
        follow(&search, statement_index(graph->module, branch), IS_READ);
    return search.found;
}

Neighbours later_consumers(const Graph *graph, uint32_t statement)
{
    NeighbourSearch search;
    Neighbours later = {0};
    start(&search, graph, statement, IS_WRITTEN);
    for (uint32_t i = 0; i < search.found.count; i++)
        if (search.found.items[i] > statement)
            add_once(&later, search.found.items[i]);
    return later;
}

Neighbours alternatives(const Graph *graph, uint32_t statement)
{
    NeighbourSearch search;
    start(&search, graph, statement, IS_WRITTEN);
    Neighbours carriers = search.seen;
    add_once(&carriers, statement);
    search.steps = search.found.count = search.seen.count = 0;
    for (uint32_t i = 0; i < carriers.count; i++)
        FOR_EACH_OPERAND (operand, graph->module, statement_at(graph->module, carriers.items[i]))
            if (operand->flags & IS_WRITTEN)
                visit(&search, writers_of(graph, operand->id), IS_READ);
    return search.found;
}

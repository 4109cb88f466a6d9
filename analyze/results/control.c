/* Executes all paths through a function at once. Each block runs under the decision that leads to
 * it, and a phi is a choice between the edges. */
#include "analyze/graph/operands.h"
#include "analyze/results/prover.h"
#include "analyze/values/logic.h"

enum { DEEPEST_CALL = 32, DEEPEST_LOOP = 16 };

/* ---- Edges ---- */

static const Value **edge_between(const SymbolicCall *call, uint32_t from, uint32_t to)
{
    const Lists *successors = &call->frame.graph->successors;
    uint32_t edge = successors->starts[from];
    while (edge < successors->starts[from + 1] && successors->items[edge] != to)
        edge++;
    spend(call->execution->terms, (edge - successors->starts[from]) / 16);
    return edge < successors->starts[from + 1] ? &call->taken[edge] : NULL;
}

static const Value *incoming(const SymbolicCall *call, uint32_t from, uint32_t to,
                             bool is_from_inside)
{
    const Graph *graph = call->frame.graph;
    uint32_t loop = graph->blocks.items[to].loop;
    bool goes_back =
        loop != NONE && graph->loops.items[loop].header == to && loop_holds(graph, loop, from);
    const Value *taken = goes_back == is_from_inside ? *edge_between(call, from, to) : NULL;
    return taken ? taken : call->execution->terms->never;
}

const Value *arrival(const SymbolicCall *call, uint32_t block, bool is_from_inside)
{
    TermTable *terms = call->execution->terms;
    const Value *path = terms->never;
    IndexList sources = predecessors_of(call->frame.graph, block);
    FOR_EACH (const uint32_t, source, &sources)
        path = disjunction(terms, path, incoming(call, *source, block, is_from_inside));
    return path;
}

const Value *phi_on_arrival(SymbolicCall *call, uint32_t phi, bool is_from_inside)
{
    const Graph *graph = call->frame.graph;
    TermTable *terms = call->execution->terms;
    const Definition *own = &graph->definitions.items[phi];
    IndexList sources = predecessors_of(graph, own->block), inputs = inputs_of(graph, phi);
    const Value *undefined =
        symbol(&terms->table, SYMBOL_UNDEFINED, register_bits(graph->module, own->reg), 0, NULL);
    const Value *value = undefined, *seen = terms->never;
    const Site *site = NULL;
    for (uint32_t i = 0; i < inputs.count && spend(terms, 1); i++) {
        const Value *edge = incoming(call, sources.items[i], own->block, is_from_inside);
        uint32_t input = inputs.items[i];
        if (edge == terms->never)
            continue;
        const Value *brought = input != NONE && call->frame.values[input]
                                   ? narrowed(terms, call->frame.values[input], edge)
                                   : undefined;
        if (brought->type.bits == 1)
            brought = decision_of(terms, brought);
        seen = disjunction(terms, seen, edge);
        value = choice(terms, cofactor(terms, edge, seen), brought, value);
        site = input != NONE && call->sites[input] ? call->sites[input] : site;
    }
    call->sites[phi] = site;
    return value;
}

static void take_edge(SymbolicCall *call, uint32_t from, uint32_t to, const Value *path)
{
    TermTable *terms = call->execution->terms;
    const Value **taken = edge_between(call, from, to);
    if (taken)
        *taken = disjunction(terms, *taken, path);
    else
        give_up(terms, OBSTACLE_CONSTRUCT);
}

static void jump_to_label(SymbolicCall *call, uint32_t block, const Operand *label,
                          const Value *path)
{
    const Graph *graph = call->frame.graph;
    if (label && label->kind == OPERAND_LABEL &&
        range_holds(graph->function->statements, label->id))
        take_edge(call, block, block_index(graph, label->id), path);
    else
        give_up(call->execution->terms, OBSTACLE_CONSTRUCT);
}

static void jump_by_table(SymbolicCall *call, uint32_t block, const Statement *branch,
                          const Value *path)
{
    const Module *module = call->execution->module;
    TermTable *terms = call->execution->terms;
    const Operand *selector = operand_at(module, branch, 0), *table = operand_at(module, branch, 1);
    if (!table || table->kind != OPERAND_LABEL || is_group(selector) ||
        statement_at(module, table->id + 1)->kind != STATEMENT_DIRECTIVE) {
        give_up(terms, OBSTACLE_CONSTRUCT);
        return;
    }
    const Value *index = operand_term(call, selector, (Type){KIND_UNSIGNED, 32});
    int64_t number = 0;
    /* An index beyond the table is undefined, so the last label takes what is left. */
    FOR_EACH_OPERAND (label, module, statement_at(module, table->id + 1)) {
        const Value *is_chosen =
            label + 1 == label_end
                ? terms->always
                : decision_of(terms, comparison(&terms->table, IS_EQUAL, KIND_BITS, index,
                                                constant(&terms->table, 32, number++)));
        if (spend(terms, 1))
            jump_to_label(call, block, label, conjunction(terms, path, is_chosen));
        path = except(terms, path, is_chosen);
    }
}

/* Where no check is to fail, a branch that leads to a failure goes the other way. */
static const Value *jump_test(SymbolicCall *call, uint32_t block, const Statement *jump)
{
    Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Operand *guard = guard_of(e->module, jump);
    IndexList ways = successors_of(graph, block);
    if (!guard)
        return e->terms->always;
    if (assumes(e->prover, PREMISE_NO_FAILURE) && has_opcode(e->module, jump, OP_BRA) &&
        ways.count == 2 && is_failure(graph, ways.items[0]) != is_failure(graph, ways.items[1]))
        return is_failure(graph, ways.items[0]) ? e->terms->never : e->terms->always;
    return operand_term(call, guard, (Type){KIND_PRED, 1});
}

static void leave_block(SymbolicCall *call, uint32_t block)
{
    Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Statement *jump = block_end(graph, block);
    Opcode opcode = jump ? form_of(e->module, jump)->opcode : OP_UNKNOWN;
    bool returns = opcode == OP_RET || (opcode == OP_EXIT && !call->caller && e->root->is_kernel);
    if (returns || opcode == OP_BRA || opcode == OP_BRX) {
        e->statement = jump;
        const Value *test = jump_test(call, block, jump);
        const Value *path = conjunction(e->terms, e->path, test);
        if (opcode == OP_BRX)
            jump_by_table(call, block, jump, path);
        else if (opcode == OP_BRA)
            jump_to_label(call, block, operand_at(e->module, jump, 0), path);
        else if (!graph->blocks.items[block].gives_up)
            take_edge(call, block, graph->blocks.count - 1, path);
        e->path = except(e->terms, e->path, test);
    } else if (jump) {
        execute_statement(call, jump);
    }
    if (e->path != e->terms->never && block + 1 < graph->blocks.count)
        take_edge(call, block, block + 1, e->path);
}

/* ---- Blocks ---- */

static void execute_block(SymbolicCall *call, uint32_t block, const Value *path)
{
    Execution *e = call->execution;
    const Graph *graph = call->frame.graph;
    const Statement *jump = block_end(graph, block);
    for (uint32_t edge = graph->successors.starts[block];
         edge < graph->successors.starts[block + 1]; edge++)
        call->taken[edge] = e->terms->never;
    call->reach[block] = e->path = path;
    call->carry = NULL;
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements) {
        const Statement *statement = statement_at(e->module, i);
        if (e->path == e->terms->never || e->terms->obstacle)
            return;
        if (is_instruction(statement) && statement != jump)
            execute_statement(call, statement);
    }
    if (e->path != e->terms->never)
        leave_block(call, block);
}

static void execute_members(SymbolicCall *call, uint32_t loop, const Value *entry)
{
    const Graph *graph = call->frame.graph;
    TermTable *terms = call->execution->terms;
    IndexList members = list_at(&call->itinerary->members, MIN(loop, graph->loops.count));
    for (uint32_t i = 0; i < members.count && spend(terms, 1); i++) {
        uint32_t block = members.items[i];
        if (graph->blocks.items[block].loop != loop) {
            execute_loop(call, graph->blocks.items[block].loop);
            continue;
        }
        const Value *path = block ? arrival(call, block, false) : entry;
        IndexList phis = list_at(&graph->phis, block);
        for (uint32_t at = 0; at < phis.count && path != terms->never; at++)
            if (call->itinerary->is_live[phis.items[at]])
                call->frame.values[phis.items[at]] = phi_on_arrival(call, phis.items[at], false);
        execute_block(call, block, path);
    }
}

const Value *execute_iteration(SymbolicCall *call, uint32_t loop, const Value *path)
{
    uint32_t header = call->frame.graph->loops.items[loop].header;
    execute_block(call, header, path);
    execute_members(call, loop, NULL);
    return arrival(call, header, true);
}

/* ---- Functions ---- */

static const Value *define_nothing(Frame *frame, uint32_t definition)
{
    uint32_t reg = frame->graph->definitions.items[definition].reg;
    return symbol(frame->table, SYMBOL_UNDEFINED, register_bits(frame->graph->module, reg), 0,
                  NULL);
}

static const Value *address_of_name(Frame *frame, const Operand *name)
{
    SymbolicCall *call = (SymbolicCall *)frame;
    if (name->kind == OPERAND_VARIABLE)
        return variable_address(call, name->id);
    give_up(call->execution->terms, OBSTACLE_INDIRECT_CALL);
    return constant(frame->table, 64, 0);
}

/* Only old compilers pass arguments in registers. */
static const Value *refuse_parameter(Frame *frame, uint32_t position, int64_t offset, unsigned bits)
{
    (void)position;
    give_up(((SymbolicCall *)frame)->execution->terms, OBSTACLE_CONSTRUCT);
    return constant(frame->table, bits, offset);
}

static bool can_be_entered(Execution *e, const SymbolicCall *caller, const Graph *graph)
{
    for (; caller; caller = caller->caller)
        if (caller->frame.graph == graph || e->call_depth > DEEPEST_CALL)
            return give_up(e->terms, OBSTACLE_RECURSION);
    FOR_EACH (const Loop, loop, &graph->loops)
        if (loop->is_irreducible || loop->depth > DEEPEST_LOOP)
            return give_up(e->terms, loop->is_irreducible ? OBSTACLE_CONSTRUCT : OBSTACLE_SIZE);
    return spend(e->terms, (graph->definitions.count + graph->blocks.count) / 8);
}

void execute_function(Execution *e, const SymbolicCall *caller, uint32_t function,
                      const Value **bindings)
{
    static const FrameHooks HOOKS = {define_nothing, address_of_name, refuse_parameter};
    Arena *arena = e->terms->arena;
    const Graph *graph = graph_of(&e->analysis->graphs, function);
    if (!can_be_entered(e, caller, graph))
        return;
    FunctionNotes *notes = notes_on(e, function);
    if (!notes->itinerary)
        notes->itinerary = make_itinerary(arena, graph);
    SymbolicCall call = {
        open_frame(&e->terms->table, graph),
        e,
        caller,
        notes->itinerary,
        bindings,
        .reach = ARENA_NEW(arena, const Value *, graph->blocks.count),
        .taken = ARENA_NEW(arena, const Value *, graph->successors.starts[graph->blocks.count]),
        .sites = ARENA_NEW(arena, const Site *, graph->definitions.count),
        .earlier_names =
            ARENA_NEW(arena, const Value *, graph->loops.count ? graph->definitions.count : 0),
        .written = ARENA_NEW(arena, Regions, graph->loops.count),
        .lengths = ARENA_NEW(arena, LoopLength, graph->loops.count)};
    call.frame.hooks = &HOOKS;
    e->call_depth++;
    execute_members(&call, NONE, e->path);
    e->call_depth--;
    e->path =
        call.reach[graph->blocks.count - 1] ? call.reach[graph->blocks.count - 1] : e->terms->never;
    Values results = {0};
    for (uint32_t i = 0; !caller && i < graph->function->results.count; i++) {
        uint32_t variable = graph->function->results.first + i;
        read_passed(e, variable_address(&call, variable),
                    variable_size(e->module, &e->module->variables.items[variable]), &results);
    }
    if (results.count)
        ARRAY_PUSH(
            arena, &e->history,
            (ThreadDeed){term_list(e->terms, &results), e->path, .stretch.regions = REGION_ORDER});
}

const Value *execute_root(Prover *prover, int side)
{
    TermTable *terms = &prover->terms;
    const Analysis *analysis = prover->conjecture->sides[side];
    const Module *module = &analysis->module;
    uint32_t function = prover->conjecture->functions[side];
    Execution e = {prover,
                   terms,
                   side,
                   analysis,
                   module,
                   &module->functions.items[function],
                   .path = terms->always,
                   .mnemonics = new_indices(terms->arena, module->forms.count)};
    execute_function(&e, NULL, function, NULL);
    /* A thread that never ends leaves nothing, so the ways to the end count too. */
    return term(terms, TERM_LIST, 0, 0,
                OPERANDS(deeds_term(terms, &e.history, 0, REGIONS_PUBLIC), e.path));
}

FunctionNotes *notes_on(Execution *e, uint32_t function)
{
    uint32_t index = *map_at(e->terms->arena, &e->notes_of, function, e->notes.count);
    if (index == e->notes.count)
        ARRAY_PUSH(e->terms->arena, &e->notes, ARENA_NEW(e->terms->arena, FunctionNotes, 1));
    return e->notes.items[index];
}

/* Asserts, printf and local memory each bring more than their own instructions: a test, buffers,
 * strings, address arithmetic. Whatever feeds nothing else is theirs too. */
#include "analyze/facts/owners.h"
#include "analyze/graph/calls.h"
#include "analyze/values/alias.h"
#include "support/text.h"

enum { LONGEST_BUFFER = 256 /* statements that fill it */, MOST_READERS = 64 };

Owner owner_of_call(const char *callee)
{
    if (equals(callee, "__assertfail") || equals(callee, "__assert_fail"))
        return OWNER_ASSERT;
    return equals(callee, "vprintf") || starts_with(callee, "_rt_print") ? OWNER_PRINTF
                                                                         : OWNER_CALL;
}

static bool is_frame_access(const Graph *graph, const Statement *statement)
{
    if (!address_of(graph->module, statement))
        return false;
    Space space = form_of(graph->module, statement)->space;
    return (space ? space : span_of(frame_of(graph), statement).space) == SPACE_LOCAL;
}

static int64_t offset_in_frame(const Graph *graph, const Operand *address)
{
    int64_t offset;
    address_stem(frame_of(graph), address, &offset);
    return offset;
}

/* Of printf's two parameters one is the format, and the other a buffer or 0. */
static int64_t buffer_offset(const Graph *graph, const Operand *parameter)
{
    Frame *frame = frame_of(graph);
    const Value *address = parameter ? address_value(frame, parameter) : NULL;
    return address && space_behind(frame->table, address) == SPACE_LOCAL
               ? offset_in_frame(graph, parameter)
               : INT64_MAX;
}

/* printf's arguments are stored in the frame, from the address that the call is given. */
static void claim_printf_buffer(Analysis *analysis, const Graph *graph, uint32_t call)
{
    const Module *module = graph->module;
    int64_t buffer = INT64_MAX;
    uint32_t first = block_of(graph, call)->statements.first;
    for (uint32_t i = call; i-- > first && call - i < LONGEST_BUFFER;) {
        const Statement *statement = statement_at(module, i);
        if (has_opcode(module, statement, OP_CALL))
            return;
        if (!has_opcode(module, statement, OP_ST))
            continue;
        if (form_of(module, statement)->space == SPACE_PARAM)
            buffer = MIN(buffer, buffer_offset(graph, operand_at(module, statement, 1)));
        else if (is_frame_access(graph, statement) &&
                 offset_in_frame(graph, address_of(module, statement)) >= buffer)
            claim(analysis, i, OWNER_PRINTF);
    }
}

/* The value that goes into local memory, or into a routine, is the program's own. */
static bool takes_feeder(const Analysis *analysis, const Graph *graph, uint32_t reader,
                         const Operand *reg)
{
    Owner owner = analysis->owners[reader];
    const Operand *address = address_of(graph->module, statement_at(graph->module, reader));
    if (owner == OWNER_LOCAL_MEMORY)
        return !address || (address->kind == OPERAND_REGISTER && address->id == reg->id);
    return owner == OWNER_ASSERT || owner == OWNER_PRINTF || owner == OWNER_BOUNDS_CHECK;
}

static Owner owner_of_readers(const Analysis *analysis, const Graph *graph,
                              const Statement *statement)
{
    Owner owner = OWNER_NOBODY;
    FOR_EACH_OPERAND (operand, graph->module, statement) {
        if (!(operand->flags & IS_WRITTEN))
            continue;
        IndexList readers = readers_of(graph, operand->id);
        for (uint32_t i = 0; i < readers.count; i++) {
            if (i == MOST_READERS || !takes_feeder(analysis, graph, readers.items[i], operand))
                return OWNER_NOBODY;
            owner = MAX(owner, analysis->owners[readers.items[i]]);
        }
    }
    return owner;
}

void claim_feeders(Analysis *analysis, const Graph *graph)
{
    Range body = graph->function->statements;
    for (uint32_t i = range_end(body); i-- > body.first;) {
        const Statement *statement = statement_at(graph->module, i);
        if (is_instruction(statement) && !analysis->owners[i] &&
            !form_of(graph->module, statement)->has_effect)
            claim(analysis, i, owner_of_readers(analysis, graph, statement));
    }
}

/* The owner of all that a block does, if that is an assert or a printf. */
static Owner sole_owner(const Analysis *analysis, const Graph *graph, uint32_t block)
{
    Owner owner = OWNER_NOBODY;
    FOR_EACH_INDEX (i, graph->blocks.items[block].statements) {
        const Statement *statement = statement_at(graph->module, i);
        if (!is_instruction(statement) || statement == block_end(graph, block))
            continue;
        if (analysis->owners[i] != OWNER_ASSERT && analysis->owners[i] != OWNER_PRINTF)
            return OWNER_NOBODY;
        owner = analysis->owners[i];
    }
    return owner;
}

void claim_way_into(Analysis *analysis, const Graph *graph, uint32_t block, Owner owner)
{
    IndexList sources = predecessors_of(graph, block);
    FOR_EACH (const uint32_t, source, &sources) {
        const Statement *jump = block_end(graph, *source);
        IndexList earlier = predecessors_of(graph, *source);
        if (!jump)
            continue;
        claim(analysis, statement_index(graph->module, jump), owner);
        if (only_jumps(graph, *source) && earlier.count == 1 && block_end(graph, earlier.items[0]))
            claim(analysis, statement_index(graph->module, block_end(graph, earlier.items[0])),
                  owner);
    }
}

/* A block that holds nothing but the call exists for it, and so do the branches round it. */
static void claim_block(Analysis *analysis, const Graph *graph, uint32_t block)
{
    Owner owner = sole_owner(analysis, graph, block);
    Range statements = graph->blocks.items[block].statements;
    const Statement *end = block_end(graph, block);
    if (!owner || block == 0)
        return;
    if (end && has_opcode(graph->module, end, OP_RET))
        statements.count--;
    else if (!end && statement_at(graph->module, range_end(statements))->kind == STATEMENT_LABEL)
        statements.count++;
    claim_range(analysis, statements, owner);
    claim_way_into(analysis, graph, block, owner);
}

/* Strings and the frame go to the code that first takes their address. */
static void claim_variables(Analysis *analysis, uint32_t index)
{
    const Module *module = &analysis->module;
    Owner owner = analysis->owners[index];
    FOR_EACH_OPERAND (operand, module, statement_at(module, index)) {
        if (operand->kind != OPERAND_VARIABLE)
            continue;
        const Variable *variable = &module->variables.items[operand->id];
        const Form *form = variable_form(module, variable);
        bool is_string = variable->initializer.count && form->type.bits == 8;
        if (form->space == SPACE_LOCAL ||
            (is_string && (owner == OWNER_ASSERT || owner == OWNER_PRINTF)))
            claim(analysis, variable->statement, owner);
    }
}

static bool has_frame(const Module *module, const Function *function)
{
    FOR_EACH_INDEX (i, function->variables)
        if (variable_form(module, &module->variables.items[i])->space == SPACE_LOCAL)
            return true;
    return false;
}

static void claim_with_graph(Analysis *analysis, const Graph *graph, const Indices *messages)
{
    FOR_EACH (const uint32_t, call, messages)
        if (analysis->owners[*call] == OWNER_PRINTF)
            claim_printf_buffer(analysis, graph, *call);
    FOR_EACH_INDEX (i, graph->function->statements)
        if (is_frame_access(graph, statement_at(graph->module, i)))
            claim(analysis, i, OWNER_LOCAL_MEMORY);
    claim_feeders(analysis, graph);
    if (messages->count) {
        for (uint32_t block = 0; block < graph->blocks.count; block++)
            claim_block(analysis, graph, block);
        claim_feeders(analysis, graph);
    }
    FOR_EACH_INDEX (i, graph->function->statements)
        if (analysis->owners[i])
            claim_variables(analysis, i);
}

static void claim_call(Analysis *analysis, uint32_t call)
{
    const Module *module = &analysis->module;
    Owner owner = owner_of_call(callee_name(module, statement_at(module, call)));
    Range sequence = call_sequence(module, call);
    FOR_EACH_INDEX (i, sequence)
        if (is_part_of_call(module, i))
            claim(analysis, i, owner);
}

void claim_runtime(Analysis *analysis, uint32_t index)
{
    const Module *module = &analysis->module;
    const Function *function = &module->functions.items[index];
    Arena scratch = {0};
    Indices messages = {0};
    FOR_EACH_INDEX (i, function->statements) {
        if (!has_opcode(module, statement_at(module, i), OP_CALL) || analysis->owners[i])
            continue;
        claim_call(analysis, i);
        if (analysis->owners[i] != OWNER_CALL)
            ARRAY_PUSH(&scratch, &messages, i);
    }
    if (messages.count || has_frame(module, function))
        claim_with_graph(analysis, graph_of(&analysis->graphs, index), &messages);
    arena_free(&scratch);
}

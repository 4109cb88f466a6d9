#include "analyze/values/graph_dump.h"

#include "analyze/values/induction.h"

#include "analyze/graph/operands.h"

#include <inttypes.h>

static void add_index(Text *out, const char *label, uint32_t index)
{
    if (index != NONE)
        text_format(out, "%s%u", label, index);
}

static uint32_t line_of(const Graph *graph, uint32_t statement)
{
    return statement == NONE ? NONE : statement_at(graph->module, statement)->line;
}

static void dump_block(Text *out, const Graph *graph, uint32_t index)
{
    const Block *block = &graph->blocks.items[index];
    IndexList next = successors_of(graph, index);
    text_format(out, "block %u at line %u:", index, line_of(graph, block->statements.first));
    for (uint32_t i = 0; i < next.count; i++)
        add_index(out, i ? " " : " to ", next.items[i]);
    add_index(out, ", after ", block->dominator.parent);
    add_index(out, ", before ", block->post_dominator.parent);
    add_index(out, ", in loop ", block->loop);
    add_index(out, ", under guard ", block->guard);
    text_add(out, block->order == NONE ? ", never reached" : block->gives_up ? ", gives up" : "");
    text_add_char(out, '\n');
}

static void dump_loop(Text *out, const Graph *graph, uint32_t index)
{
    const Loop *loop = &graph->loops.items[index];
    text_format(out, "loop %u: header %u, depth %u", index, loop->header, loop->depth);
    add_index(out, ", in loop ", loop->parent);
    add_index(out, ", test at line ", line_of(graph, course_of(graph, index)->test));
    if (constant_step(graph, index))
        text_format(out, ", step %" PRId64, constant_step(graph, index));
    if (course_of(graph, index)->trips)
        text_format(out, ", %" PRIu64 " trips", course_of(graph, index)->trips);
    text_add(out, loop->is_irreducible ? ", irreducible\n" : "\n");
}

static void dump_guard(Text *out, const Graph *graph, uint32_t index)
{
    static const char *const WHEN[] = {"false", "true", "mixed"};
    const Guard *guard = &graph->guards.items[index];
    text_format(out, "guard %u: line %u is %s", index, line_of(graph, guard->branch),
                WHEN[guard->when]);
    add_index(out, ", under guard ", guard->parent);
    text_add(out, guard->ends_loop ? ", ends its loop\n" : "\n");
}

static void add_definition(Text *out, const Graph *graph, uint32_t index)
{
    const Definition *definition = index == NONE ? NULL : &graph->definitions.items[index];
    if (!definition)
        text_add(out, " nothing");
    else if (definition->statement == NONE)
        add_index(out, " block ", definition->block);
    else
        add_index(out, " line ", line_of(graph, definition->statement));
}

static const char *register_name(const Graph *graph, uint32_t reg)
{
    return name_text(graph->module, graph->module->registers.items[reg].name);
}

static void dump_phi(Text *out, const Graph *graph, uint32_t index)
{
    const Definition *phi = &graph->definitions.items[index];
    IndexList inputs = inputs_of(graph, index);
    text_format(out, "block %u has a phi of %s from", phi->block, register_name(graph, phi->reg));
    FOR_EACH (const uint32_t, input, &inputs)
        add_definition(out, graph, *input);
    text_add_char(out, '\n');
}

/* A register with one writer needs no word. */
static void dump_uses(Text *out, const Graph *graph, const Statement *statement)
{
    FOR_EACH_OPERAND (operand, graph->module, statement) {
        if (operand->flags & IS_READ && writers_of(graph, operand->id).count != 1) {
            text_format(out, "line %u reads %s from", statement->line,
                        register_name(graph, operand->id));
            add_definition(out, graph, definition_read(graph, operand));
            text_add_char(out, '\n');
        }
    }
}

void dump_graph(Text *out, const Graph *graph)
{
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        dump_block(out, graph, i);
    for (uint32_t i = 0; i < graph->loops.count; i++)
        dump_loop(out, graph, i);
    for (uint32_t i = 0; i < graph->guards.count; i++)
        dump_guard(out, graph, i);
    for (uint32_t i = 0; i < graph->definitions.count; i++)
        if (graph->definitions.items[i].statement == NONE)
            dump_phi(out, graph, i);
    FOR_EACH_STATEMENT (statement, graph->module, graph->function)
        dump_uses(out, graph, statement);
}

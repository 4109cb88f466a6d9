#include "analyze/routines/arguments.h"

#include "analyze/graph/calls.h"
#include "analyze/routines/origins.h"
#include "support/text.h"

enum { MOST_STEPS = 128, MOST_READERS = 16 };

typedef struct {
    /* Whether an instruction does with a value what is done with the first argument alone. */
    bool (*is_sign)(const Graph *graph, const Statement *reader, uint32_t reg);
    bool follows_only_moves;
} Test;

/* pow takes the logarithm of its base, which starts with a division, or passes it first to a
 * helper. */
static bool takes_logarithm(const Graph *graph, const Statement *reader, uint32_t reg)
{
    const Module *module = graph->module;
    Opcode opcode = form_of(module, reader)->opcode;
    uint32_t index = statement_index(module, reader), call = served_call(module, index);
    (void)reg;
    if (opcode != OP_ST || call == NONE)
        return opcode == OP_RCP || opcode == OP_DIV || opcode == OP_LG2;
    uint32_t first = call_sequence(module, call).first;
    while (served_call(module, first) != call)
        first++;
    return first == index;
}

/* atan2 and fmod give their result the sign of their first argument. */
static bool takes_sign(const Graph *graph, const Statement *reader, uint32_t reg)
{
    const Module *module = graph->module;
    const Operand *source = operand_at(module, reader, 1),
                  *mask = literal_behind(graph, operand_at(module, reader, 2));
    if (has_opcode(module, reader, OP_COPYSIGN))
        return source && source->kind == OPERAND_REGISTER && source->id == reg;
    return has_opcode(module, reader, OP_AND) && mask && (uint32_t)mask->value == 1U << 31;
}

static const Test *test_for(const Site *site)
{
    static const Test POWER = {takes_logarithm, false}, SIGNED = {takes_sign, true};
    const char *name = routine_name(site->routine | 1);
    return site->kind != SITE_INLINED      ? NULL
           : equals(name, "pow")           ? &POWER
           : is_one_of(name, "atan2 fmod") ? &SIGNED
                                           : NULL;
}

bool has_telling_arguments(const Site *site)
{
    return test_for(site);
}

bool is_first_argument(const Sites *sites, const Site *site, uint32_t reg)
{
    const Graph *graph = graph_of(&sites->graphs, site->function);
    const Test *test = test_for(site);
    uint32_t reached[MOST_STEPS] = {reg}, count = 1;
    for (uint32_t next = 0; next < count; next++) {
        IndexList readers = nearest(readers_of(graph, reached[next]), site->anchor, MOST_READERS);
        FOR_EACH (const uint32_t, index, &readers) {
            const Statement *reader = statement_at(graph->module, *index);
            if (sites->of_statement[*index] == NONE || !is_instruction(reader))
                continue;
            if (test->is_sign(graph, reader, reached[next]))
                return true;
            const Form *form = form_of(graph->module, reader);
            FOR_EACH_OPERAND (result, graph->module, reader)
                if (result->flags & IS_WRITTEN && count < MOST_STEPS && form->opcode != OP_SETP &&
                    (form->opcode == OP_MOV || !test->follows_only_moves))
                    reached[count++] = result->id;
        }
    }
    return false;
}

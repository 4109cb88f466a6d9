#include "analyze/compare/loop_profile.h"

#include "analyze/facts/place.h"
#include "analyze/values/induction.h"

static WorkKind kind_of(const Form *form)
{
    switch (form->class) {
    case CLASS_ARITHMETIC:
    case CLASS_SPECIAL_FUNCTION:
    case CLASS_LOGIC:
        return WORK_ARITHMETIC;
    case CLASS_ATOMIC:
        return WORK_ATOMICS;
    case CLASS_SYNC:
        return is_barrier_beyond_warp(form) ? WORK_BARRIERS : WORK_INSTRUCTIONS;
    default:
        break;
    }
    Opcode op = form->opcode;
    if (form->space == SPACE_PARAM)
        return WORK_INSTRUCTIONS;
    if (op == OP_LD || op == OP_LDU || op == OP_LDMATRIX || op == OP_TEX || op == OP_TLD4 ||
        op == OP_SULD ||
        (op == OP_CP && form->space == SPACE_SHARED && has_modifier(form, "global")) ||
        (op == OP_WMMA && has_modifier(form, "load")))
        return WORK_LOADS;
    if (op == OP_ST || op == OP_STMATRIX || op == OP_SUST ||
        (op == OP_CP && form->space == SPACE_GLOBAL && has_modifier(form, "shared")) ||
        (op == OP_WMMA && has_modifier(form, "store")))
        return WORK_STORES;
    return is_matrix_product(form) ? WORK_ARITHMETIC : WORK_INSTRUCTIONS;
}

static LoopProfile start_profile(Arena *arena, const Graph *graph, const Loop *loop)
{
    const Module *module = graph->module;
    uint32_t index = (uint32_t)(loop - graph->loops.items);
    const Course *course = course_of(graph, index);
    const Statement *header =
                        statement_at(module, graph->blocks.items[loop->header].statements.first),
                    *test = course->test == NONE ? header : statement_at(module, course->test);
    return (LoopProfile){header->line, source_line(arena, module, own_location(module, test)),
                         loop->depth, course->trips, .step = constant_step(graph, index)};
}

static int compare_loops(const void *left, const void *right)
{
    const LoopProfile *a = left, *b = right;
    return a->line != b->line ? COMPARE(a->line, b->line) : COMPARE(a->depth, b->depth);
}

LoopProfiles profile_loops(Arena *arena, const Analysis *analysis, uint32_t function)
{
    const Graph *graph = graph_of(&analysis->graphs, function);
    Arena scratch = {0};
    LoopProfiles loops = {0};
    uint32_t *row_of = new_indices(&scratch, graph->loops.count);
    for (uint32_t i = graph->loops.count; i-- > 0;) {
        const Loop *loop = &graph->loops.items[i];
        bool is_in_routine = loop->test != NONE && analysis->owners[loop->test] == OWNER_ROUTINE;
        row_of[i] = !is_in_routine         ? loops.count
                    : loop->parent == NONE ? NONE
                                           : row_of[loop->parent];
        if (!is_in_routine)
            ARRAY_PUSH(arena, &loops, start_profile(arena, graph, loop));
    }
    for (uint32_t i = 0; loops.count && i < graph->function->statements.count; i++) {
        const Statement *statement =
            statement_at(graph->module, graph->function->statements.first + i);
        uint32_t loop = block_of(graph, graph->function->statements.first + i)->loop;
        if (loop == NONE || row_of[loop] == NONE || !is_instruction(statement))
            continue;
        WorkKind kind = kind_of(form_of(graph->module, statement));
        loops.items[row_of[loop]].work[WORK_INSTRUCTIONS]++;
        loops.items[row_of[loop]].work[kind] += kind != WORK_INSTRUCTIONS;
    }
    ARRAY_SORT(&loops, compare_loops);
    arena_free(&scratch);
    return loops;
}

const char *work_kind_name(WorkKind kind)
{
    static const char *const NAMES[WORK_KIND_COUNT] = {"instructions", "loads",      "stores",
                                                       "atomics",      "arithmetic", "barriers"};
    return NAMES[kind];
}

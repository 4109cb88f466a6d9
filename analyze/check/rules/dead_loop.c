/* Loops that nothing needs. dead-code takes every branch as needed, and so sees little of them. */
#include "analyze/check/checker.h"

#include "analyze/check/observable.h"
#include "analyze/graph/slice.h"

/* Each takes a pass over the function. */
enum { MOST_LOOPS_TRIED = 64 };

static bool is_in_loop(const Graph *graph, uint32_t loop, const Statement *statement)
{
    return is_instruction(statement) &&
           loop_holds(graph, loop, block_index(graph, statement_index(graph->module, statement)));
}

/* What the effects need, and the branches outside `loop`. With NONE, no branch counts. */
static Slice slice_of_effects(Arena *arena, const Graph *graph, uint32_t loop)
{
    Slice needed = slice_open(arena, graph, NULL);
    FOR_EACH_STATEMENT (statement, graph->module, graph->function)
        if (is_instruction(statement) && is_observable(graph, statement) &&
            !(has_opcode(graph->module, statement, OP_BRA) &&
              (loop == NONE || is_in_loop(graph, loop, statement))))
            slice_add_statement(&needed, statement_index(graph->module, statement));
    return needed;
}

/* By loop: whether it holds a statement of the slice. */
static bool *loops_in(const Slice *slice)
{
    const Graph *graph = slice->graph;
    bool *is_in = ARENA_NEW(slice->arena, bool, graph->loops.count);
    FOR_EACH (const uint32_t, statement, &slice->statements)
        for (uint32_t loop = block_of(graph, *statement)->loop; loop != NONE && !is_in[loop];
             loop = graph->loops.items[loop].parent)
            is_in[loop] = true;
    return is_in;
}

/* A loop with two ways out decides between them, and one with none never ends. */
static bool has_one_way_out(const Graph *graph, uint32_t loop)
{
    uint32_t way_out = NONE;
    for (uint32_t block = 0; block < graph->blocks.count; block++) {
        IndexList successors = successors_of(graph, block);
        for (uint32_t i = 0; i < successors.count && loop_holds(graph, loop, block); i++) {
            if (loop_holds(graph, loop, successors.items[i]))
                continue;
            if (way_out != NONE && way_out != successors.items[i])
                return false;
            way_out = successors.items[i];
        }
    }
    return way_out != NONE;
}

/* The work beside its counting. There is none in a loop that waits for a value in memory. */
static CheckFinding wasted_work(Arena *arena, const Graph *graph, uint32_t loop, uint32_t function)
{
    const Module *module = graph->module;
    Slice counting = slice_open(arena, graph, NULL);
    CheckFinding work = {0};
    FOR_EACH_STATEMENT (statement, module, graph->function)
        if (has_opcode(module, statement, OP_BRA) && is_in_loop(graph, loop, statement))
            slice_add_statement(&counting, statement_index(module, statement));
    FOR_EACH_STATEMENT (statement, module, graph->function) {
        if (!is_in_loop(graph, loop, statement) || !is_work(form_of(module, statement)))
            continue;
        const Form *form = form_of(module, statement);
        if (!slice_has(&counting, statement_index(module, statement)))
            add_to_finding(&work, function, statement);
        else if (form->class == CLASS_MEMORY || form->class == CLASS_TEXTURE)
            return (CheckFinding){0};
    }
    return work;
}

static bool report_if_dead(Checker *checker, const Graph *graph, uint32_t loop, uint32_t function)
{
    Arena scratch = {0};
    Slice needed = slice_of_effects(&scratch, graph, loop);
    CheckFinding work = !loops_in(&needed)[loop] && has_one_way_out(graph, loop)
                            ? wasted_work(&scratch, graph, loop, function)
                            : (CheckFinding){0};
    arena_free(&scratch);
    if (work.first)
        add_problem(checker, SEVERITY_WARNING, work,
                    "Nothing needs what the loop round this %s computes, so ptxas may delete the "
                    "whole loop.",
                    form_of(checker->module, work.first)->text);
    return work.first;
}

static bool is_mostly_dead(const Checker *checker, const Function *function)
{
    FOR_EACH (const Problem, problem, &checker->result.problems)
        if (problem->id == CHECK_DEAD_CODE && problem->severity == SEVERITY_WARNING &&
            range_holds(function->statements, problem->statement))
            return true;
    return false;
}

/* Outer loops come last in the graph, and stand for those inside them. */
static void check_loops(Checker *checker, uint32_t function)
{
    if (checker->module->has_debug_target)
        return;
    const Graph *graph = graph_of(&checker->analysis->graphs, function);
    if (!graph->loops.count || is_mostly_dead(checker, graph->function))
        return;
    Arena scratch = {0};
    Slice needed = slice_of_effects(&scratch, graph, NONE);
    const bool *is_needed = loops_in(&needed);
    bool *is_told = ARENA_NEW(&scratch, bool, graph->loops.count);
    for (uint32_t loop = graph->loops.count, tried = 0; loop-- > 0 && tried < MOST_LOOPS_TRIED;) {
        const Loop *own = &graph->loops.items[loop];
        is_told[loop] = own->parent != NONE && is_told[own->parent];
        if (is_told[loop] || is_needed[loop] || own->is_irreducible)
            continue;
        tried++;
        is_told[loop] = report_if_dead(checker, graph, loop, function);
    }
    arena_free(&scratch);
}

const Check DEAD_LOOP_CHECK = {
    .wording =
        {
            .id = "dead-loop",
            .title = "A loop whose result is never used",
            .why = "A loop in the PTX need not be in the machine code. Once ptxas has deleted the "
                   "work that nothing reads, the loop only counts, and goes too. `asm volatile` "
                   "and `#pragma unroll 1` do not keep it. In the example the two readings of the "
                   "clock end up side by side, so the time is the same for any number of "
                   "iterations.",
            .fix = "If the loop is meant to run, store its result to global memory after it. "
                   "`cuobjdump -sass` shows whether the loop is there.",
            .tradeoff = "One store, which can stand outside the timed part.",
        },
    .in_function = check_loops,
    .needs_whole_module = true,
};

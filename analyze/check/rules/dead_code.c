/* Instructions that ptxas will delete. Every doubt counts as life, and all branches stay. */
#include "analyze/check/checker.h"

#include "analyze/check/header_code.h"
#include "analyze/check/observable.h"
#include "analyze/graph/slice.h"
#include "support/map.h"
#include "support/text.h"

/* Compilers leave a few dead instructions in sound code. They are not worth a report. */
enum { FEWEST_WORTH_A_NOTE = 8 };

/* The place in the kernel's own source from which a statement was inlined, or NONE. */
static uint32_t call_behind(const Module *module, const Statement *statement)
{
    const Location *location =
        statement->location == NONE ? NULL : &module->locations.items[statement->location];
    return location && location->caller != NONE ? location->outermost : NONE;
}

static Map find_useful_calls(const Slice *live)
{
    const Module *module = live->graph->module;
    Map useful = {0};
    FOR_EACH (const uint32_t, index, &live->statements) {
        const Statement *statement = statement_at(module, *index);
        if (is_work(form_of(module, statement)) && is_in_nvidia_header(module, statement))
            map_put(live->arena, &useful, call_behind(module, statement), true);
    }
    return useful;
}

/* A header's waste is nothing that the user can mend. A call to it that is all waste is theirs. */
static bool is_waste_of_header(const Graph *graph, const Map *useful_calls, const Statement *dead)
{
    uint32_t call = call_behind(graph->module, dead);
    return reads_optix_transform(graph, dead) ||
           (is_in_nvidia_header(graph->module, dead) &&
            (call == NONE || map_get(useful_calls, call) != NONE));
}

typedef struct {
    CheckFinding dead_work;
    uint32_t work, dead, instructions;
} DeadCode;

static DeadCode count_dead(const Slice *live, uint32_t function)
{
    const Graph *graph = live->graph;
    const Module *module = graph->module;
    DeadCode count = {0};
    Map useful_calls = find_useful_calls(live);
    FOR_EACH_STATEMENT (statement, module, graph->function) {
        if (!is_instruction(statement))
            continue;
        bool is_dead = !slice_has(live, statement_index(module, statement));
        bool counts_as_work = is_work(form_of(module, statement));
        count.instructions++;
        count.dead += is_dead;
        count.work += counts_as_work;
        if (is_dead && counts_as_work && !is_waste_of_header(graph, &useful_calls, statement))
            add_to_finding(&count.dead_work, function, statement);
    }
    return count;
}

static DeadCode find_dead_code(const Graph *graph, uint32_t function)
{
    Arena scratch = {0};
    Slice live = slice_open(&scratch, graph, NULL);
    FOR_EACH_STATEMENT (statement, graph->module, graph->function)
        if (is_instruction(statement) && is_observable(graph, statement))
            slice_add_statement(&live, statement_index(graph->module, statement));
    DeadCode count = count_dead(&live, function);
    arena_free(&scratch);
    return count;
}

static void check_dead_code(Checker *checker, uint32_t function)
{
    /* ptxas does not optimise a debug build. */
    if (checker->module->has_debug_target)
        return;
    DeadCode count = find_dead_code(graph_of(&checker->analysis->graphs, function), function);
    bool is_most = count.dead_work.count && count.dead_work.count >= (count.work + 1) / 2;
    if (!is_most && count.dead_work.count < FEWEST_WORTH_A_NOTE)
        return;
    add_problem(
        checker, is_most ? SEVERITY_WARNING : SEVERITY_NOTE, count.dead_work,
        "ptxas will delete %s of %s, such as this %s: no store, call or branch needs the result.",
        with_commas(checker->scratch, count.dead),
        counted(checker->scratch, count.instructions, "instruction"),
        form_of(checker->module, count.dead_work.first)->text);
}

const Check DEAD_CODE_CHECK = {
    .wording =
        {
            .id = "dead-code",
            .title = "Work whose result is never used",
            .why =
                "PTX is not what the GPU runs: ptxas optimises it again, and deletes nearly "
                "every instruction whose result reaches no store, call or branch. `asm volatile` "
                "does not stop it. A benchmark of such code times an empty kernel.",
            .fix =
                "If the work is meant to run, store its result to global memory, for example with "
                "`if (x == rare_value) *out = x;`.",
            .tradeoff = "One comparison, and a store that almost never runs.",
        },
    .in_function = check_dead_code,
    .needs_whole_module = true,
};

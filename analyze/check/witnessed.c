/* The checks that rest on a witness: what they share. */
#include "analyze/check/checker.h"
#include "analyze/facts/debris.h"
#include "support/text.h"

static const CheckId CHECK_OF_KIND[WITNESS_KIND_COUNT] = {
    [WITNESS_RACE] = CHECK_DATA_RACE,
    [WITNESS_DIVERGENCE] = CHECK_DIVERGENT_BARRIER,
    [WITNESS_OVERRUN] = CHECK_OUT_OF_BOUNDS,
    [WITNESS_MISALIGNMENT] = CHECK_MISALIGNED_ACCESS,
};

CheckId check_of_witness(WitnessKind kind)
{
    return CHECK_OF_KIND[kind];
}

/* The general fix is a barrier, which mends neither of the first two. */
static const char *closer_fix(const Witness *witness)
{
    if (witness->kind != WITNESS_RACE)
        return NULL;
    if (witness->is_in_flight)
        return "Wait for the copy with __pipeline_wait_prior or cp.async.wait_group, and then call "
               "__syncthreads() before another thread uses its bytes.";
    if (witness->is_at_once)
        return "Let one thread write it, give each thread its own element, or use an atomic.";
    if (is_volatile_in_one_warp(witness))
        return "Call __syncwarp() between each read and the next write, and after that write; or "
               "pass the values with __shfl_down_sync.";
    return NULL;
}

Problem witnessed_problem(Arena *arena, const Analysis *analysis, uint32_t kernel,
                          const Witness *witness, const char *side)
{
    Sighting *sighting = ARENA_NEW(arena, Sighting, 1);
    *sighting = describe_witness(arena, analysis, kernel, witness, side);
    const Party *last = &witness->parties[witness->kind == WITNESS_RACE];
    CheckFinding finding = {statement_at(&analysis->module, last->statement), kernel, 1};
    /* Today's GPUs let a barrier go once the threads that went past it have left. */
    bool is_certain = !sighting->assumes && witness->parties[1].deed != DOES_PASS;
    Problem problem = new_problem(arena, analysis, check_of_witness(witness->kind), finding);
    problem.severity = is_certain ? SEVERITY_ERROR : SEVERITY_WARNING;
    problem.message = sighting_message(arena, sighting);
    problem.sighting = sighting;
    problem.fix = closer_fix(witness) ? closer_fix(witness) : problem.fix;
    return problem;
}

const char *short_search_note(Arena *arena, uint32_t count, const char *noun)
{
    return arena_format(arena, "The search for races and bad addresses covered only part of %s.",
                        counted(arena, count, noun));
}

bool is_searched(const Analysis *analysis, uint32_t function)
{
    const Function *own = &analysis->module.functions.items[function];
    return own->is_kernel && own->has_body && !analysis->module.is_fragment &&
           !is_idle_kernel(analysis, function);
}

void report_witnesses(Checker *checker, uint32_t function)
{
    const Analysis *analysis = checker->analysis;
    if (!is_searched(analysis, function))
        return;
    const WitnessSearch **search = &checker->searches[function];
    if (!*search) {
        WitnessSearch *found = ARENA_NEW(checker->scratch, WitnessSearch, 1);
        *found = find_witnesses(checker->scratch, &analysis->graphs, function,
                                checker->settings->request.block);
        checker->result.searches_cut_short += found->is_cut_short;
        *search = found;
    }
    FOR_EACH (const Witness, witness, &(*search)->witnesses)
        if (check_of_witness(witness->kind) == checker->check)
            ARRAY_PUSH(checker->arena, &checker->result.problems,
                       witnessed_problem(checker->arena, analysis, function, witness, NULL));
}

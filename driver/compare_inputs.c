/* Compares two files pair of modules by pair of modules, and frees each pair when it is done. */
#include "analyze/facts/numba_arguments.h"
#include "driver/assembler/assembler.h"
#include "driver/batch.h"
#include "driver/machine/machine_code.h"
#include "driver/pairing/named_pair.h"
#include "driver/pairing/pair_modules.h"
#include "driver/run.h"
#include "driver/source/annotate.h"
#include "driver/triton/side_files.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const Input *const *inputs;
    ModulePairs pairs;
    Comparison *total;
} CompareWork;

typedef struct {
    const Input *const *inputs;
    const ModulePair *pair;
    Request *request;
    Analysis analyses[SIDES];
} Loading;

static void mark_functions(Analysis *analysis, const ModulePair *pair, int side)
{
    Module *module = &analysis->module;
    Indices bodies = {0};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (module->functions.items[i].has_body)
            ARRAY_PUSH(&module->arena, &bodies, i);
        analysis->functions[i].is_elsewhere = pair->is_of_moved;
    }
    FOR_EACH (const uint32_t, place, &pair->surplus[side])
        if (*place < bodies.count)
            analysis->functions[bodies.items[*place]].is_duplicate = true;
    FOR_EACH (const uint32_t, place, &pair->moved[side])
        if (*place < bodies.count)
            analysis->functions[bodies.items[*place]].is_elsewhere = !pair->is_of_moved;
    analysis->is_scope_elsewhere = pair->is_of_moved;
}

static bool find_named(const Module *module, const char *name, const Function **named, Error *error)
{
    FOR_EACH (const Function, function, &module->functions) {
        if (function->has_body && equals(name_text(module, function->name), name)) {
            *named = function;
            return true;
        }
    }
    return fail(error, "%s: no function matches '%s'", module->name, name);
}

/* Also adds what only the whole input can tell about the module. */
static bool load_side(void *context, Task *task, Error *error)
{
    Loading *loading = context;
    const ModulePair *pair = loading->pair;
    int side = (int)task->index;
    Analysis *analysis = &loading->analyses[side];
    if (!pair->modules[side])
        return true;
    if (!analyze_module(pair->modules[side], analysis, error))
        return false;
    analysis->is_one_of_many = loading->inputs[side]->modules.count > 1;
    add_side_files(analysis, loading->inputs[side]);
    mark_functions(analysis, pair, side);
    return !pair->named[side] ||
           find_named(&analysis->module, pair->named[side], &loading->request->named[side], error);
}

static bool compare_pair(void *context, Task *task, Error *error)
{
    const CompareWork *work = context;
    Loading loading = {work->inputs, &work->pairs.items[task->index], .request = &task->request};
    bool is_valid = run_batch(&task->request, &(Batch){SIDES, &loading, .run = load_side}, error);
    if (is_valid) {
        const Analysis *sides[SIDES] = {NULL, NULL};
        LoadedModule loaded[SIDES] = {0};
        for (int side = 0; side < SIDES; side++) {
            if (loading.pair->modules[side])
                loaded[side] = (LoadedModule){&loading.analyses[side], loading.pair->modules[side],
                                              work->inputs[side]->compilation};
            sides[side] = loaded[side].analysis;
        }
        assemble(loaded, &task->request);
        annotate_modules(loaded);
        if (sides[SIDE_A] && sides[SIDE_B])
            name_numba_arguments(loaded[SIDE_A].analysis, loaded[SIDE_B].analysis);
        task->result = ARENA_NEW(&task->arena, Comparison, 1);
        compare_modules(&task->arena, sides, &task->request, task->result);
        is_valid = !task->request.wants_sass ||
                   add_assembled_sass(&task->arena, sides, &task->request, task->result, error);
    }
    for (int side = 0; side < SIDES; side++)
        analysis_free(&loading.analyses[side]);
    return is_valid;
}

static int64_t weigh_pair(const void *context, uint32_t index)
{
    const ModulePair *pair = &((const CompareWork *)context)->pairs.items[index];
    int64_t bytes = 0;
    for (int side = 0; side < SIDES; side++)
        bytes += pair->modules[side] ? (int64_t)pair->modules[side]->size : 0;
    return bytes;
}

static void collect_comparison(void *context, Task *task)
{
    const CompareWork *work = context;
    comparison_add(work->arena, work->total, task->result);
}

/* A byte-order mark and NULs at the end are formatting too. */
static void add_files(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                      Comparison *comparison)
{
    Comparison *round = &(Comparison){0};
    CauseResult *cause = &round->causes[CAUSE_FORMATTING];
    for (int side = 0; side < SIDES; side++)
        if (inputs[side])
            cause->size.bytes +=
                sign_of(side) *
                profile_add_file(arena, &comparison->profiles[side], inputs[side], request);
    int side = side_with(cause->size.bytes);
    if (side == NO_SIDE)
        return;
    FunctionChange row = function_change(arena, "(outside the PTX)", CHANGED);
    row.size = cause->size;
    row.bytes[side] = cause->blame[side] = llabs(cause->size.bytes);
    row.cause = CAUSE_FORMATTING;
    round->verdict = round->ptx_verdict = VERDICT_EQUIVALENT;
    cause->is_gained_by_b = side == SIDE_B;
    cause->confidence = CONFIDENCE_HIGH;
    ARRAY_PUSH(arena, &round->functions, row);
    ARRAY_PUSH(arena, &cause->evidence,
               (Evidence){arena_format(arena, "%s has a byte-order mark, or NULs at its end",
                                       side_name(side)),
                          row.bytes[side],
                          {0}});
    comparison_add(arena, comparison, round);
}

static void note_lone_modules(Arena *arena, const ModulePairs *pairs, Comparison *comparison)
{
    int64_t lone[SIDES] = {0};
    FOR_EACH (const ModulePair, pair, pairs)
        for (int side = 0; side < SIDES; side++)
            lone[side] += !pair->modules[side ^ 1];
    for (int side = 0; side < SIDES; side++)
        if (lone[side] && comparison->profiles[side ^ 1].modules.count)
            add_new_string(
                arena, &comparison->notes,
                arena_format(arena, "%s has %s without a counterpart; --arch selects one target.",
                             comparison->profiles[side].path,
                             counted(arena, lone[side], "module")));
}

static void note_moves(Arena *arena, const ModulePairs *pairs, Comparison *comparison)
{
    int64_t followed = 0;
    FOR_EACH (const ModulePair, pair, pairs)
        followed += pair->is_of_moved ? pair->moved[SIDE_A].count : 0;
    if (followed)
        add_new_string(arena, &comparison->notes,
                       arena_format(arena, "%s has %s in another module than %s has.",
                                    comparison->profiles[SIDE_B].path,
                                    counted(arena, followed, "function"),
                                    comparison->profiles[SIDE_A].path));
    if (pairs->moves_left_out)
        add_new_string(
            arena, &comparison->notes,
            arena_format(arena,
                         "Functions moved between too many modules to follow them all, so %s "
                         "count as removed and added; --pair compares one.",
                         with_commas(arena, pairs->moves_left_out)));
}

bool compare_inputs(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                    Comparison *comparison, Error *error)
{
    Arena scratch = {0};
    CompareWork work = {arena, inputs, .total = comparison};
    *comparison = (Comparison){0};
    bool is_valid = request->pair[SIDE_A]
                        ? find_named_pair(&scratch, inputs, request, &work.pairs, error)
                        : pair_modules(&scratch, inputs, request, &work.pairs, error);
    Batch batch = {work.pairs.count, &work, compare_pair, weigh_pair,
                   .collect = collect_comparison};
    Request of_ptx = *request;
    bool takes_cubins = request->wants_sass && ship_cubins(inputs) && !request->ptxas[SIDE_A] &&
                        !request->ptxas[SIDE_B];
    of_ptx.wants_sass &= !takes_cubins;
    if (of_ptx.wants_sass)
        of_ptx.assembles = MAX(request->assembles, ASSEMBLE_WHAT_DIFFERS);
    is_valid = is_valid && run_batch(&of_ptx, &batch, error);
    /* Where the PTX is the same, it cannot be why the cubins beside it differ. */
    bool is_ptx_same = comparison->verdict == VERDICT_IDENTICAL && ship_cubins(inputs) &&
                       !takes_cubins && !request->function;
    comparison->has_unexplained_cubins =
        is_valid && !request->pair[SIDE_A] && differ_in_cubins(inputs, request, is_ptx_same);
    is_valid =
        is_valid && (!takes_cubins || add_shipped_sass(arena, inputs, request, comparison, error));
    if (is_valid) {
        add_files(arena, inputs, request, comparison);
        note_lone_modules(arena, &work.pairs, comparison);
        note_moves(arena, &work.pairs, comparison);
    }
    arena_free(&scratch);
    return is_valid;
}

#include "analyze/compare/assembly.h"

#include "analyze/canon/verdict.h"
#include "analyze/compare/keep.h"
#include "support/text.h"

const char *figure_name(Figure figure)
{
    static const char *const NAMES[FIGURE_COUNT] = {
        "registers",  "spill_store_bytes", "spill_load_bytes", "stack_bytes",
        "code_bytes", "shared_bytes",      "barriers"};
    return NAMES[figure];
}

static bool is_measured(const Analysis *analysis, uint32_t function)
{
    return analysis->machine.functions && analysis->machine.functions[function].is_measured;
}

static KernelFigures figures_of(Arena *arena, const Analysis *analysis, uint32_t kernel,
                                const Request *request)
{
    const Module *module = &analysis->module;
    return (KernelFigures){
        arena_string(arena, name_text(module, module->functions.items[kernel].name)),
        arena_string(arena, analysis->machine.arch), analysis->machine.functions[kernel].own,
        footprint_of(analysis, kernel, request->block)};
}

Assembly assembly_of(Arena *arena, const Analysis *analysis, const Request *request,
                     const bool *is_counted)
{
    const Module *module = &analysis->module;
    Assembly assembly = {0};
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (is_measured(analysis, i) &&
            (is_counted ? is_counted[i]
                        : is_selected(module, &module->functions.items[i], request)))
            ARRAY_PUSH(arena, &assembly.kernels, figures_of(arena, analysis, i, request));
    if (analysis->machine.problem)
        ARRAY_PUSH(arena, &assembly.problems, arena_string(arena, analysis->machine.problem));
    return assembly;
}

static void keep_figures(Arena *arena, KernelFigures *kernel)
{
    KEEP_STRINGS(arena, &kernel->name, &kernel->arch);
}

void assembly_add(Arena *arena, Assembly *total, const Assembly *part)
{
    KEEP_APPENDED(arena, &total->kernels, &part->kernels, keep_figures);
    keep_new_strings(arena, &total->problems, &part->problems);
}

int compare_kernel_figures(const void *left, const void *right)
{
    const KernelFigures *a = left, *b = right;
    int order = COMPARE(b->own.of[FIGURE_CODE], a->own.of[FIGURE_CODE]);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->arch, b->arch);
}

Occupancy kernel_occupancy(const KernelFigures *kernel)
{
    return occupancy_on(kernel->footprint.architecture, demand_of(&kernel->footprint));
}

bool is_occupancy_a_bound(const KernelFigures *kernel)
{
    return !kernel->footprint.threads || kernel->footprint.has_dynamic_shared;
}

bool has_same_instructions(const KernelChange *change)
{
    const KernelFigures *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    return is_on_both_sides(change) && equals(a->arch, b->arch) &&
           a->footprint.code_hash == b->footprint.code_hash;
}

static bool has_same_resources(const KernelChange *change)
{
    const Footprint *a = &change->sides[SIDE_A].footprint, *b = &change->sides[SIDE_B].footprint;
    return a->threads == b->threads && memcmp(&a->figures, &b->figures, sizeof a->figures) == 0;
}

typedef struct {
    Arena *arena;
    const Analysis *const *sides;
    const Request *request;
    Arena scratch;
    Outline outlines[SIDES]; /* without a module until they are needed */
    AssemblyDiff diff;
} Differ;

static bool has_same_ptx(Differ *d, const uint32_t function[SIDES])
{
    for (int side = 0; side < SIDES; side++)
        if (!d->outlines[side].module)
            d->outlines[side] = outline_module(&d->scratch, &d->sides[side]->module);
    return are_functions_equivalent(&d->outlines[SIDE_A], function[SIDE_A], &d->outlines[SIDE_B],
                                    function[SIDE_B], WITH_ALL_IT_NEEDS);
}

static void add_pair(Differ *d, const FunctionPair *pair)
{
    KernelChange change = {.is_renamed = pair->is_renamed};
    for (int side = 0; side < SIDES; side++) {
        uint32_t function = pair->function[side];
        if (function == NONE || !d->sides[side]->module.functions.items[function].is_kernel)
            continue;
        if (!is_measured(d->sides[side], function))
            return;
        change.sides[side] = figures_of(d->arena, d->sides[side], function, d->request);
    }
    if (!newest_figures(&change)->name)
        return;
    if (is_on_both_sides(&change))
        share_block_size(&change.sides[SIDE_A].footprint, &change.sides[SIDE_B].footprint);
    if (has_same_instructions(&change) && has_same_resources(&change)) {
        ARRAY_PUSH(d->arena, &d->diff.same, change);
        return;
    }
    change.has_same_ptx = is_on_both_sides(&change) && has_same_ptx(d, pair->function);
    ARRAY_PUSH(d->arena, &d->diff.changed, change);
}

AssemblyDiff compare_assemblies(Arena *arena, const Analysis *const sides[SIDES],
                                const FunctionPairs *pairs, const Request *request)
{
    Differ d = {.arena = arena, .sides = sides, .request = request};
    if (!request->ptxas)
        return d.diff;
    FOR_EACH (const FunctionPair, pair, pairs)
        add_pair(&d, pair);
    arena_free(&d.scratch);
    return d.diff;
}

static void keep_change(Arena *arena, KernelChange *change)
{
    for (int side = 0; side < SIDES; side++)
        keep_figures(arena, &change->sides[side]);
}

void assembly_diff_add(Arena *arena, AssemblyDiff *total, const AssemblyDiff *part)
{
    KEEP_APPENDED(arena, &total->changed, &part->changed, keep_change);
    KEEP_APPENDED(arena, &total->same, &part->same, keep_change);
}

void assembly_diff_name_file(AssemblyDiff *diff, const char *file)
{
    FOR_EACH (KernelChange, change, &diff->changed)
        change->file = file;
    FOR_EACH (KernelChange, change, &diff->same)
        change->file = file;
}

static int64_t distance_in(const KernelChange *change, Figure figure)
{
    return llabs(change->sides[SIDE_B].footprint.figures.of[figure] -
                 change->sides[SIDE_A].footprint.figures.of[figure]);
}

static int compare_kernel_changes(const void *left, const void *right)
{
    const KernelChange *both[] = {left, right};
    int64_t ranks[2][5];
    for (int i = 0; i < 2; i++) {
        const KernelChange *change = both[i];
        ranks[i][0] = is_on_both_sides(change);
        ranks[i][1] = distance_in(change, FIGURE_SPILL_STORES);
        ranks[i][2] = llabs((int64_t)kernel_occupancy(&change->sides[SIDE_B]).warps -
                            kernel_occupancy(&change->sides[SIDE_A]).warps);
        ranks[i][3] = distance_in(change, FIGURE_REGISTERS);
        ranks[i][4] = distance_in(change, FIGURE_CODE);
    }
    for (size_t i = 0; i < COUNT_OF(ranks[0]); i++)
        if (ranks[0][i] != ranks[1][i])
            return COMPARE(ranks[1][i], ranks[0][i]);
    int order = compare_kernel_figures(newest_figures(left), newest_figures(right));
    return order || !both[0]->file ? order : strcmp(both[0]->file, both[1]->file);
}

void assembly_diff_sort(AssemblyDiff *diff)
{
    ARRAY_SORT(&diff->changed, compare_kernel_changes);
    ARRAY_SORT(&diff->same, compare_kernel_changes);
}

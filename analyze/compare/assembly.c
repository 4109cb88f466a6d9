#include "analyze/compare/assembly.h"

#include "analyze/canon/verdict.h"
#include "analyze/compare/keep.h"
#include "analyze/facts/debris.h"
#include "analyze/facts/titles.h"
#include "support/text.h"

enum { MOST_WARNINGS_NOTED = 4 };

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

static bool calls_own_code(const Analysis *analysis, uint32_t kernel)
{
    FOR_EACH (const uint32_t, callee, &analysis->functions[kernel].refers_to)
        if (analysis->module.functions.items[*callee].has_body)
            return true;
    return false;
}

static KernelFigures figures_of(Arena *arena, const Analysis *analysis, uint32_t kernel,
                                const Request *request)
{
    const Module *module = &analysis->module;
    return (KernelFigures){
        arena_string(arena, name_text(module, module->functions.items[kernel].name)),
        arena_string(arena, analysis->machine.arch), analysis->machine.functions[kernel].own,
        footprint_of(analysis, kernel, request->block),
        calls_own_code(analysis, kernel) ? 0 : analysis->functions[kernel].size.instructions};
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
    FOR_EACH (const AssemblerWarning, warning, &analysis->machine.warnings)
        ARRAY_PUSH(arena, &assembly.warnings, arena_string(arena, warning->text));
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
    keep_new_strings(arena, &total->warnings, &part->warnings);
}

/* Those of `own` that `other` has too, or else those that it lacks. */
static void list_warnings(Arena *arena, Strings *list, const Assembly *own, const Assembly *other,
                          bool are_shared, const char *whose)
{
    FOR_EACH (const char *, text, &own->warnings)
        if (has_string(&other->warnings, *text) == are_shared)
            ARRAY_PUSH(arena, list, arena_format(arena, "ptxas warns%s: %s", whose, *text));
}

void add_warnings(Arena *arena, Strings *notes, const Assembly *a, const Assembly *b)
{
    Strings list = {0};
    list_warnings(arena, &list, b, a ? a : &(Assembly){0}, false, a ? " of B" : "");
    if (a) {
        list_warnings(arena, &list, a, b, false, " of A");
        list_warnings(arena, &list, a, b, true, " of both sides");
    }
    for (uint32_t i = 0; i < MIN(list.count, MOST_WARNINGS_NOTED); i++)
        ARRAY_PUSH(arena, notes, list.items[i]);
    if (list.count > MOST_WARNINGS_NOTED)
        ARRAY_PUSH(arena, notes,
                   arena_format(arena, "ptxas has %s; --format yaml lists them.",
                                counted(arena, list.count - MOST_WARNINGS_NOTED, "more warning")));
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
    return !kernel->footprint.threads || kernel->footprint.has_dynamic_shared ||
           kernel->footprint.awaits_linker;
}

bool has_same_instructions(const KernelChange *change)
{
    const KernelFigures *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    return is_on_both_sides(change) && equals(a->arch, b->arch) &&
           a->footprint.code_hash == b->footprint.code_hash;
}

/* A side's figures are missing if it lacks the kernel. False if ptxas gave none for one that it
 * has.
 */
static bool read_figures(Arena *arena, const Difference *d, const Part *part, KernelChange *change)
{
    for (int side = 0; side < SIDES; side++) {
        const Analysis *analysis = d->sides[side];
        uint32_t function = part->pair->function[side];
        if (function == NONE || !function_of(d, part, side)->is_kernel)
            continue;
        if (!is_measured(analysis, function) ||
            (!is_paired(part) && is_idle_kernel(analysis, function)))
            return false;
        change->sides[side] = figures_of(arena, analysis, function, d->request);
        uint32_t sibling =
            part->pair->siblings.count ? part->pair->siblings.items[0]->function[side] : NONE;
        if (sibling != NONE && is_measured(analysis, sibling))
            change->sibling = figures_of(arena, analysis, sibling, d->request);
    }
    return newest_figures(change)->name;
}

static bool is_displaced(const Difference *d, const KernelChange *change)
{
    const MachineCode *a = &d->sides[SIDE_A]->machine, *b = &d->sides[SIDE_B]->machine;
    const Footprint *old = &change->sides[SIDE_A].footprint,
                    *new = &change->sides[SIDE_B].footprint;
    return !change->is_touched && !change->is_renamed && !has_same_instructions(change) &&
           equals(a->arch, b->arch) && !names_two_assemblers(d->request) &&
           equals(a->options ? a->options : "", b->options ? b->options : "") &&
           memcmp(&old->figures, &new->figures, sizeof old->figures) == 0;
}

AssemblyDiff compare_assemblies(Arena *arena, const Difference *d)
{
    AssemblyDiff diff = {0};
    FOR_EACH (const Part, part, &d->parts) {
        KernelChange change = {.is_touched = part->is_touched};
        if (!part->pair || !read_figures(arena, d, part, &change))
            continue;
        change.is_renamed = part->pair->is_renamed;
        if (is_on_both_sides(&change))
            share_block_size(&change.sides[SIDE_A].footprint, &change.sides[SIDE_B].footprint);
        bool is_same = keeps_machine_code(d, part);
        change.has_same_ptx =
            !is_same && is_on_both_sides(&change) &&
            are_functions_equivalent(&d->basis.outlines[SIDE_A], part->pair->function[SIDE_A],
                                     &d->basis.outlines[SIDE_B], part->pair->function[SIDE_B],
                                     WITH_ALL_IT_NEEDS);
        KernelChanges *list = is_same                    ? &diff.same
                              : is_displaced(d, &change) ? &diff.displaced
                                                         : &diff.changed;
        ARRAY_PUSH(arena, list, change);
    }
    return diff;
}

static void keep_change(Arena *arena, KernelChange *change)
{
    for (int side = 0; side < SIDES; side++)
        keep_figures(arena, &change->sides[side]);
    keep_figures(arena, &change->sibling);
}

void assembly_diff_add(Arena *arena, AssemblyDiff *total, const AssemblyDiff *part)
{
    KEEP_APPENDED(arena, &total->changed, &part->changed, keep_change);
    KEEP_APPENDED(arena, &total->same, &part->same, keep_change);
    KEEP_APPENDED(arena, &total->displaced, &part->displaced, keep_change);
}

void assembly_diff_name_file(AssemblyDiff *diff, const char *file)
{
    FOR_EACH (KernelChange, change, &diff->changed)
        change->file = file;
    FOR_EACH (KernelChange, change, &diff->same)
        change->file = file;
    FOR_EACH (KernelChange, change, &diff->displaced)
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

/* A kernel that is built for several targets has one title. */
static void give_titles(Arena *arena, AssemblyDiff *diff)
{
    KernelChanges *lists[] = {&diff->changed, &diff->same, &diff->displaced};
    Strings names = {0};
    Map index_of = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const KernelChange, change, lists[i]) {
            const char *name = newest_figures(change)->name;
            if (*map_at(arena, &index_of, hash_string(name), names.count) == names.count)
                ARRAY_PUSH(arena, &names, name);
        }
    Strings titles = brief_titles(arena, &names);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (KernelChange, change, lists[i]) {
            uint32_t sibling =
                change->sibling.name ? map_get(&index_of, hash_string(change->sibling.name)) : NONE;
            change->title =
                titles.items[map_get(&index_of, hash_string(newest_figures(change)->name))];
            change->sibling_title = sibling == NONE ? NULL : titles.items[sibling];
        }
}

void assembly_diff_sort(Arena *arena, AssemblyDiff *diff)
{
    give_titles(arena, diff);
    ARRAY_SORT(&diff->changed, compare_kernel_changes);
    ARRAY_SORT(&diff->same, compare_kernel_changes);
    ARRAY_SORT(&diff->displaced, compare_kernel_changes);
}

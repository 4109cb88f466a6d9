#include "report/views/assembly_report.h"

#include "analyze/facts/symbols.h"
#include "report/views/figures.h"

static void put_occupancy(DocNode *row, const KernelFigures *kernel)
{
    Occupancy occupancy = kernel_occupancy(kernel);
    if (occupancy.architecture)
        put_integer(row,
                    is_occupancy_a_bound(kernel) ? "most_occupancy_percent" : "occupancy_percent",
                    occupancy_percent(occupancy));
}

static void put_kernel(DocNode *row, const KernelFigures *kernel)
{
    put_string(row, "name", demangle(row->arena, kernel->name));
    put_string(row, "arch", kernel->arch);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        put_integer(row, figure_name(figure), kernel->own.of[figure]);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (kernel->footprint.figures.of[figure] != kernel->own.of[figure])
            put_integer(row, arena_format(row->arena, "cumulative_%s", figure_name(figure)),
                        kernel->footprint.figures.of[figure]);
    put_occupancy(row, kernel);
}

void put_assembly(DocNode *parent, const Assembly *assembly, uint32_t top)
{
    if (!assembly->kernels.count && !assembly->problems.count)
        return;
    DocNode *map = put_map(parent, "ptxas"), *list = put_list(map, "kernels");
    int64_t rest = 0;
    for (uint32_t i = 0; i < assembly->kernels.count; i++) {
        if (i < top)
            put_kernel(put_map(list, NULL), &assembly->kernels.items[i]);
        else
            rest += assembly->kernels.items[i].own.of[FIGURE_CODE];
    }
    if (assembly->kernels.count > top) {
        put_string(put_map(list, NULL), "name",
                   rest_name(list->arena, assembly->kernels.count - top, "kernel"));
        put_integer(list->last, figure_name(FIGURE_CODE), rest);
    }
    put_strings(map, "problems", &assembly->problems);
    if (assembly->warnings.count)
        put_strings(map, "warnings", &assembly->warnings);
}

static void put_side(DocNode *map, const KernelFigures *kernel)
{
    put_string(map, "arch", kernel->arch);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        put_integer(map, figure_name(figure), kernel->footprint.figures.of[figure]);
    put_occupancy(map, kernel);
    if (kernel->footprint.architecture)
        put_string(map, "occupancy_limit", limit_name(kernel_occupancy(kernel).limit));
    if (kernel->footprint.threads)
        put_integer(map, "block_threads", kernel->footprint.threads);
}

/* NULL unless the two names read differently. */
static const char *old_name(Arena *arena, const KernelChange *change)
{
    if (!is_on_both_sides(change))
        return NULL;
    const char *name = demangle(arena, change->sides[SIDE_A].name);
    return equals(name, demangle(arena, change->sides[SIDE_B].name)) ? NULL : name;
}

static void put_names(DocNode *row, const KernelChange *change)
{
    put_string(row, "name", demangle(row->arena, newest_figures(change)->name));
    if (old_name(row->arena, change))
        put_string(row, "was", old_name(row->arena, change));
    if (change->file)
        put_string(row, "file", change->file);
}

static const char *status_of(const KernelChange *change)
{
    return is_on_both_sides(change) ? "changed" : change->sides[SIDE_B].name ? "added" : "removed";
}

static void put_change(DocNode *row, const KernelChange *change)
{
    put_names(row, change);
    put_string(row, "status", status_of(change));
    if (has_same_instructions(change))
        put_bool(row, "same_instructions", true);
    if (change->has_same_ptx)
        put_bool(row, "equivalent_ptx", true);
    if (change->sibling.name)
        put_string(row, "sibling", demangle(row->arena, change->sibling.name));
    for (int side = 0; side < SIDES; side++)
        if (change->sides[side].name)
            put_side(put_map(row, side_key(side)), &change->sides[side]);
}

static void put_same(DocNode *row, const KernelChange *change)
{
    put_names(row, change);
    put_string(row, "arch", newest_figures(change)->arch);
}

static void put_changes(DocNode *list, const KernelChanges *changes, uint32_t top,
                        void (*put_row)(DocNode *, const KernelChange *))
{
    for (uint32_t i = 0; i < MIN(changes->count, top); i++)
        put_row(put_map(list, NULL), &changes->items[i]);
    if (changes->count > top)
        put_string(put_map(list, NULL), "name",
                   rest_name(list->arena, changes->count - top, "kernel"));
}

void put_assembly_diff(DocNode *parent, const AssemblyDiff *diff, uint32_t top)
{
    KernelChanges changed = {0};
    ARRAY_APPEND(parent->arena, &changed, &diff->changed);
    ARRAY_APPEND(parent->arena, &changed, &diff->displaced);
    if (!changed.count && !diff->same.count)
        return;
    DocNode *map = put_map(parent, "ptxas");
    put_changes(put_list(map, "changed"), &changed, top, put_change);
    put_changes(put_list(map, "same_machine_code"), &diff->same, top, put_same);
}

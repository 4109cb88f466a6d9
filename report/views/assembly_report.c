#include "report/views/assembly_report.h"

#include "analyze/facts/symbols.h"
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/words/assembly_words.h"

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
    if (!diff->changed.count && !diff->same.count)
        return;
    DocNode *map = put_map(parent, "ptxas");
    put_changes(put_list(map, "changed"), &diff->changed, top, put_change);
    put_changes(put_list(map, "same_machine_code"), &diff->same, top, put_same);
}

static const Column COLUMNS[] = {{"registers", COLUMN_NUMBER}, {"spilled", COLUMN_NUMBER},
                                 {"stack", COLUMN_NUMBER},     {"shared", COLUMN_NUMBER},
                                 {"code", COLUMN_NUMBER},      {"occupancy", COLUMN_NUMBER},
                                 {"for", COLUMN_TEXT},         {"kernel", COLUMN_CODE}};

enum { FIGURE_COLUMNS = COUNT_OF(COLUMNS) - 1, MOST_KERNELS_NAMED = 20 };

typedef struct {
    const char *of[COUNT_OF(COLUMNS)];
} Cells;

/* A table, and what its signs mean. */
typedef struct {
    Output *out;
    Table table;
    bool has_open_size, has_bound;
} Sheet;

static const char *size_cell(Sheet *sheet, const KernelFigures *kernel, Figure figure, bool is_open)
{
    Arena *arena = sheet->out->arena;
    sheet->has_open_size |= is_open;
    return arena_format(arena, "%s%s", with_commas(arena, kernel->footprint.figures.of[figure]),
                        is_open ? "+" : "");
}

static const char *occupancy_cell(Sheet *sheet, const KernelFigures *kernel)
{
    Occupancy occupancy = kernel_occupancy(kernel);
    if (!occupancy.architecture)
        return "unknown";
    sheet->has_bound |= is_occupancy_a_bound(kernel);
    return arena_format(sheet->out->arena, "%u%%%s", occupancy_percent(occupancy),
                        is_occupancy_a_bound(kernel) ? "*" : "");
}

static Cells cells_of(Sheet *sheet, const KernelFigures *kernel)
{
    Cells cells = {.of[FIGURE_COLUMNS - 1] = kernel->arch};
    static const Figure SHOWN[] = {FIGURE_REGISTERS, FIGURE_SPILL_STORES, FIGURE_STACK,
                                   FIGURE_SHARED, FIGURE_CODE};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++)
        cells.of[i] =
            size_cell(sheet, kernel, SHOWN[i],
                      (SHOWN[i] == FIGURE_STACK && kernel->footprint.is_recursive) ||
                          (SHOWN[i] == FIGURE_SHARED && kernel->footprint.has_dynamic_shared));
    cells.of[COUNT_OF(SHOWN)] = occupancy_cell(sheet, kernel);
    return cells;
}

static void add_row(Sheet *sheet, Cells cells, const char *kernel)
{
    cells.of[FIGURE_COLUMNS] = kernel;
    table_row(sheet->out, &sheet->table, cells.of);
}

static void write_sheet(Sheet *sheet, uint32_t count, uint32_t top)
{
    Output *out = sheet->out;
    if (count > top)
        TABLE_ROW(out, &sheet->table, "", "", "", "", "", "", "",
                  rest_name(out->arena, count - top, "kernel"));
    page_table(out, &sheet->table);
    Text legend = {.arena = out->arena};
    if (sheet->has_bound)
        text_add(&legend, "* At best: the launch gives the block's size or more shared memory.");
    if (sheet->has_open_size) {
        text_separate(&legend, " ");
        text_add(&legend, "+ And what recursion or the launch adds.");
    }
    if (legend.length)
        page_paragraph(out, NULL, text_string(&legend));
}

static const char HEADING[] = "ptxas (sizes in bytes, with called functions)";

void page_assembly(Output *out, const Assembly *assembly, uint32_t top)
{
    Sheet sheet = {.out = out, .table = TABLE_OF(COLUMNS)};
    if (!assembly->kernels.count)
        return;
    for (uint32_t i = 0; i < MIN(assembly->kernels.count, top); i++) {
        const KernelFigures *kernel = &assembly->kernels.items[i];
        add_row(&sheet, cells_of(&sheet, kernel), short_name(out->arena, kernel->name));
    }
    page_heading(out, HEADING);
    write_sheet(&sheet, assembly->kernels.count, top);
}

static void add_change(Sheet *sheet, const KernelChange *change)
{
    Arena *arena = sheet->out->arena;
    Cells cells = cells_of(sheet, newest_figures(change));
    const char *label = kernel_label(arena, change);
    if (!is_on_both_sides(change)) {
        add_row(sheet, cells, arena_format(arena, "%s (%s)", label, status_of(change)));
        return;
    }
    Cells before = cells_of(sheet, &change->sides[SIDE_A]);
    for (int i = 0; i < FIGURE_COLUMNS; i++)
        if (!equals(before.of[i], cells.of[i]))
            cells.of[i] = arena_format(arena, "%s -> %s", before.of[i], cells.of[i]);
    add_row(sheet, cells,
            change->has_same_ptx ? arena_format(arena, "%s (equivalent PTX)", label) : label);
}

static const char *list_kernels(Arena *arena, const KernelChanges *changes, uint32_t top)
{
    Strings labels = {0};
    uint32_t listed = 0;
    for (; listed < changes->count && labels.count < MIN(top, MOST_KERNELS_NAMED); listed++)
        add_new_string(arena, &labels, kernel_label(arena, &changes->items[listed]));
    Text text = {.arena = arena};
    text_add(&text, join_with(arena, &labels, "; "));
    if (listed < changes->count)
        text_format(&text, " %s", rest_name(arena, changes->count - listed, "kernel"));
    return text_string(&text);
}

void page_assembly_diff(Output *out, const AssemblyDiff *diff, uint32_t top)
{
    Sheet sheet = {.out = out, .table = TABLE_OF(COLUMNS)};
    if (!diff->changed.count)
        return; /* the summary says so */
    for (uint32_t i = 0; i < MIN(diff->changed.count, top); i++)
        add_change(&sheet, &diff->changed.items[i]);
    page_heading(out, HEADING);
    write_sheet(&sheet, diff->changed.count, top);
    if (diff->same.count)
        page_paragraph(out, "Same machine code", list_kernels(out->arena, &diff->same, top));
}

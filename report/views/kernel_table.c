#include "report/views/kernel_table.h"

#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/words/assembly_words.h"
#include "report/words/result_words.h"
#include "support/hash.h"

enum {
    OCCUPANCY = FIGURE_COUNT,
    LIMITED_BY,
    MOST_REMOVED_ROWS = 2,
    FEWEST_ROWS = 12,
    MOST_APART = 2,
    LONGEST_PATTERN = 44
};

static const struct {
    const char *title;
    int measure;
    bool is_optional; /* shown only where it has news */
} MEASURES[] = {{"registers", FIGURE_REGISTERS, false}, {"spills", FIGURE_SPILL_STORES, false},
                {"stack", FIGURE_STACK, true},          {"shared", FIGURE_SHARED, true},
                {"occupancy", OCCUPANCY, false},        {"held by", LIMITED_BY, true},
                {"machine code", FIGURE_CODE, false}};

/* One kernel, or the instances of a template that fared alike. */
typedef struct {
    const char *label;
    ARRAY(const KernelChange *) kernels;
    bool is_same;
} KernelRow;

typedef struct {
    Output *out;
    ARRAY(KernelRow) rows;
    const AssemblyDiff *diff; /* NULL for one file */
    const ResultRows *results;
    Map weakest_result; /* see weakest_rows */
    bool has_open_size, has_bound;
} Sheet;

typedef struct {
    int64_t least, most, sum;
    bool is_open; /* the launch, the linker or recursion may add to it */
} Extremes;

static int64_t measure_of(const KernelFigures *kernel, int measure)
{
    return measure == OCCUPANCY ? occupancy_percent(kernel_occupancy(kernel))
                                : kernel->footprint.figures.of[measure];
}

static bool has_other(const KernelChange *change, int measure)
{
    const KernelFigures *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    return measure_of(a, measure) != measure_of(b, measure) ||
           (measure == FIGURE_SHARED &&
            a->footprint.has_dynamic_shared != b->footprint.has_dynamic_shared);
}

static Extremes extremes_of(const KernelRow *row, int side, int measure)
{
    Extremes range = {.least = INT64_MAX};
    FOR_EACH (const KernelChange *, change, &row->kernels) {
        const KernelFigures *kernel = &(*change)->sides[side];
        int64_t value = measure_of(kernel, measure);
        range.least = MIN(range.least, value);
        range.most = MAX(range.most, value);
        range.sum += value;
        range.is_open |= (measure == OCCUPANCY && is_occupancy_a_bound(kernel)) ||
                         (measure == FIGURE_REGISTERS && kernel->footprint.awaits_linker) ||
                         (measure == FIGURE_STACK && kernel->footprint.is_recursive) ||
                         (measure == FIGURE_SHARED && kernel->footprint.has_dynamic_shared);
    }
    return range;
}

static const char *side_cell(Sheet *sheet, const KernelRow *row, int side, int measure)
{
    Arena *arena = sheet->out->arena;
    if (measure == OCCUPANCY && !row->kernels.items[0]->sides[side].footprint.architecture)
        return "unknown";
    Extremes range = extremes_of(row, side, measure);
    *(measure == OCCUPANCY ? &sheet->has_bound : &sheet->has_open_size) |= range.is_open;
    const char *from = range.least < range.most
                           ? arena_format(arena, "%s..", with_commas(arena, range.least))
                           : "";
    return arena_format(arena, "%s%s%s%s", from, with_commas(arena, range.most),
                        measure == OCCUPANCY ? "%" : "",
                        !range.is_open         ? ""
                        : measure == OCCUPANCY ? "*"
                                               : "+");
}

/* What a kernel would have to give up for more warps. NULL if it has them all. */
static const char *limit_of(const KernelFigures *kernel)
{
    Occupancy occupancy = kernel_occupancy(kernel);
    const Architecture *gpu = occupancy.architecture;
    Demand demand = demand_of(&kernel->footprint);
    if (!gpu || occupancy.warps == gpu->warps)
        return NULL;
    if (occupancy.limit == LIMIT_SHARED_MEMORY || occupancy.limit == LIMIT_BARRIERS)
        return occupancy.limit == LIMIT_BARRIERS ? "barriers" : "shared memory";
    demand.registers = 0;
    return occupancy_on(gpu, demand).warps > occupancy.warps ? "registers" : "block size";
}

static const char *limit_cell(const KernelRow *row)
{
    const char *name = "";
    FOR_EACH (const KernelChange *, change, &row->kernels) {
        const char *own = limit_of(newest_figures(*change));
        if (own)
            name = *name && !equals(name, own) ? "several" : own;
    }
    return name;
}

static const char *cell_of(Sheet *sheet, const KernelRow *row, int measure)
{
    if (measure == LIMITED_BY)
        return limit_cell(row);
    Arena *arena = sheet->out->arena;
    const KernelChange *first = row->kernels.items[0];
    if (!is_on_both_sides(first))
        return side_cell(sheet, row, first->sides[SIDE_B].name ? SIDE_B : SIDE_A, measure);
    if (measure == FIGURE_CODE && (row->is_same || has_same_instructions(first)))
        return "same";
    int64_t sums[] = {extremes_of(row, SIDE_A, measure).sum, extremes_of(row, SIDE_B, measure).sum};
    if (measure == FIGURE_CODE && row->kernels.count > 1)
        return sums[SIDE_A] == sums[SIDE_B] ? "same size"
                                            : growth_text(arena, sums[SIDE_A], sums[SIDE_B]);
    const char *before = side_cell(sheet, row, SIDE_A, measure),
               *after = side_cell(sheet, row, SIDE_B, measure);
    bool is_alike = measure == OCCUPANCY ? strncmp(before, after, strcspn(after, "*")) == 0
                                         : equals(before, after);
    if (is_alike && measure != FIGURE_CODE)
        return sums[SIDE_A] == sums[SIDE_B]
                   ? after
                   : arena_format(arena, "%s, some %s", after,
                                  sums[SIDE_B] > sums[SIDE_A] ? "up" : "down");
    return arena_format(arena, "%s -> %s", before, after);
}

/* A stack is news whether it differs or not. */
static bool is_news(const KernelChange *change, int measure)
{
    if (measure == LIMITED_BY)
        return limit_of(newest_figures(change));
    if (is_on_both_sides(change) && has_other(change, measure))
        return true;
    return (measure == FIGURE_STACK || !is_on_both_sides(change)) &&
           measure_of(newest_figures(change), measure);
}

static bool has_news_of(const Sheet *sheet, int measure)
{
    FOR_EACH (const KernelRow, row, &sheet->rows)
        FOR_EACH (const KernelChange *, change, &row->kernels)
            if (is_news(*change, measure))
                return true;
    return false;
}

static const char *target_of(Arena *arena, const KernelRow *row)
{
    const KernelChange *first = row->kernels.items[0];
    const char *a = first->sides[SIDE_A].arch, *b = first->sides[SIDE_B].arch;
    return a && b && !equals(a, b) ? arena_format(arena, "%s -> %s", a, b) : b ? b : a;
}

/* Empty for a kernel that one side lacks. */
static const char *results_of_kernel(const Sheet *sheet, const KernelChange *change)
{
    if (!sheet->results || !is_on_both_sides(change))
        return "";
    ResultRow wanted = {change->sides[SIDE_B].name, .file = change->file};
    uint32_t at = map_get(&sheet->weakest_result, kernel_key(&wanted));
    return at == NONE ? results_name(RESULTS_SAME)
                      : results_cell(sheet->out->arena, &sheet->results->items[at]);
}

static bool has_results(const Sheet *sheet)
{
    FOR_EACH (const KernelRow, row, &sheet->rows)
        if (*results_of_kernel(sheet, row->kernels.items[0]))
            return true;
    return false;
}

static void write_table(Sheet *sheet)
{
    Arena *arena = sheet->out->arena;
    Column columns[COUNT_OF(MEASURES) + 3] = {{"kernel", COLUMN_CODE}};
    int measures[COUNT_OF(columns)];
    Table table = {columns, 1, {0}, NULL};
    if (has_results(sheet))
        columns[table.column_count++] = (Column){"results", COLUMN_TEXT};
    uint32_t first_measure = table.column_count;
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        if (MEASURES[i].is_optional && !has_news_of(sheet, MEASURES[i].measure))
            continue;
        measures[table.column_count] = MEASURES[i].measure;
        columns[table.column_count++] = (Column){MEASURES[i].title, COLUMN_NUMBER};
    }
    uint32_t last = table.column_count++;
    columns[last] = (Column){"for", COLUMN_TEXT};
    FOR_EACH (const KernelRow, row, &sheet->rows) {
        const char *cells[COUNT_OF(columns)] = {row->label,
                                                results_of_kernel(sheet, row->kernels.items[0])};
        for (uint32_t i = first_measure; i < last; i++)
            cells[i] = cell_of(sheet, row, measures[i]);
        cells[last] = target_of(arena, row);
        table_row(sheet->out, &table, cells);
    }
    page_table(sheet->out, &table);
}

/* `others`, which may be NULL, tells of the kernels that need no row. */
static void write_sheet(Sheet *sheet, uint32_t most_rows, const char *others)
{
    Arena *arena = sheet->out->arena;
    Strings legend = {0};
    uint32_t cut = 0;
    while (sheet->rows.count > most_rows)
        cut += sheet->rows.items[--sheet->rows.count].kernels.count;
    write_table(sheet);
    if (cut)
        ARRAY_PUSH(
            arena, &legend,
            arena_format(arena, "Left out: %s; --top shows more.", counted(arena, cut, "kernel")));
    if (others)
        ARRAY_PUSH(arena, &legend, others);
    ARRAY_PUSH(arena, &legend, "Sizes are bytes.");
    if (sheet->has_bound)
        ARRAY_PUSH(arena, &legend, "* At best: the launch is not fully known.");
    if (sheet->has_open_size)
        ARRAY_PUSH(arena, &legend, "+ And what the launch, the linker or recursion adds.");
    page_paragraph(sheet->out, NULL, join_with(arena, &legend, " "));
}

static void add_single(Sheet *sheet, const char *label, const KernelFigures *kernel)
{
    Arena *arena = sheet->out->arena;
    KernelChange *alone = ARENA_NEW(arena, KernelChange, 1);
    KernelRow row = {.label = label};
    alone->sides[SIDE_B] = *kernel;
    ARRAY_PUSH(arena, &row.kernels, alone);
    ARRAY_PUSH(arena, &sheet->rows, row);
}

void page_kernels(Output *out, const Assembly *assembly, uint32_t top)
{
    Sheet sheet = {.out = out};
    Strings names = {0};
    FOR_EACH (const KernelFigures, kernel, &assembly->kernels)
        ARRAY_PUSH(out->arena, &names, kernel->name);
    Strings titles = brief_titles(out->arena, &names);
    for (uint32_t i = 0; i < titles.count; i++)
        add_single(&sheet, titles.items[i], &assembly->kernels.items[i]);
    if (titles.count)
        write_sheet(&sheet, top, NULL);
}

static bool is_like_sibling(const KernelChange *change)
{
    const KernelFigures *own = newest_figures(change), *sibling = &change->sibling;
    return change->sibling_title && measure_of(own, OCCUPANCY) == measure_of(sibling, OCCUPANCY) &&
           !measure_of(own, FIGURE_SPILL_STORES) == !measure_of(sibling, FIGURE_SPILL_STORES);
}

static const char *instance_of(Arena *arena, const KernelChange *change)
{
    return without_scopes(arena,
                          instance_name(arena, demangle(arena, newest_figures(change)->name)));
}

static bool has_namesake_elsewhere(const AssemblyDiff *diff, const KernelChange *own)
{
    FOR_EACH (const KernelChange, other, &diff->changed)
        if (own->file && equals(other->title, own->title) && !equals(other->file, own->file))
            return true;
    return false;
}

static const char *name_of_row(const Sheet *sheet, const KernelRow *row)
{
    Arena *arena = sheet->out->arena;
    const KernelChange *first = row->kernels.items[0];
    if (row->kernels.count == 1)
        return has_namesake_elsewhere(sheet->diff, first)
                   ? arena_format(arena, "%s: %s", first->file, first->title)
                   : first->title;
    Map names = {0}, files = {0};
    const char *pattern = instance_of(arena, first);
    FOR_EACH (const KernelChange *, change, &row->kernels) {
        pattern = common_pattern(arena, pattern, instance_of(arena, *change));
        map_put(arena, &names, hash_string(instance_of(arena, *change)), true);
        map_put(arena, &files, hash_string((*change)->file ? (*change)->file : ""), true);
    }
    const char *where = files.count > 1 ? arena_format(arena, " in %u files", files.count) : "";
    pattern = strlen(pattern) > LONGEST_PATTERN ? unqualified_name(arena, pattern) : pattern;
    if (names.count > 1)
        return arena_format(arena, "%s (%u instances%s)", pattern, names.count, where);
    return arena_format(arena, "%s (%u kernels%s)", pattern, row->kernels.count, where);
}

/* A long name need not stand twice in one row. */
static const char *sibling_label(const KernelChange *change)
{
    const char *title = change->sibling_title, *arguments = strchr(title, '<');
    return arguments && strlen(title) > LONGEST_PATTERN / 2 ? arguments : title;
}

/* A new instance that is unlike its nearest sibling gets that one's row below its own. */
static void add_row(Sheet *sheet, KernelRow row)
{
    Arena *arena = sheet->out->arena;
    const KernelChange *first = row.kernels.items[0];
    bool is_new = !first->sides[SIDE_A].name, is_single = row.kernels.count == 1;
    const char *fate = is_on_both_sides(first) ? "" : is_new ? ", new" : ", removed";
    bool is_alike = is_new && is_single && is_like_sibling(first);
    row.label = arena_format(arena, "%s%s%s%s", name_of_row(sheet, &row), fate,
                             is_alike ? ", like " : "", is_alike ? sibling_label(first) : "");
    ARRAY_PUSH(arena, &sheet->rows, row);
    if (is_new && first->sibling_title && !is_alike)
        add_single(sheet, arena_format(arena, "beside %s", first->sibling_title), &first->sibling);
}

static uint64_t fate_key(Arena *arena, const KernelChange *change)
{
    const KernelFigures *kernel = newest_figures(change);
    uint64_t key = hash_mix(hash_string(base_name(arena, demangle(arena, kernel->name))),
                            hash_string(kernel->arch));
    for (int side = 0; side < SIDES; side++)
        key = hash_mix(key, !change->sides[side].name);
    for (int i = 0; i < 2 && is_on_both_sides(change); i++) {
        int measure = i ? OCCUPANCY : FIGURE_SPILL_STORES;
        key = hash_mix(key, COMPARE(measure_of(&change->sides[SIDE_A], measure),
                                    measure_of(&change->sides[SIDE_B], measure)) +
                                1);
    }
    return hash_mix(key, has_same_instructions(change));
}

static bool is_removed(const KernelChange *change)
{
    return !change->sides[SIDE_B].name;
}

static uint32_t count_removed(const KernelChanges *changes)
{
    uint32_t count = 0;
    FOR_EACH (const KernelChange, change, changes)
        count += is_removed(change);
    return count;
}

static void add_rows(Sheet *sheet, const KernelChanges *changes, bool are_same)
{
    Arena *arena = sheet->out->arena;
    ARRAY(KernelRow) groups = {0};
    Map group_of = {0};
    uint32_t shown = 0;
    bool shows_removed = count_removed(changes) <= MOST_REMOVED_ROWS;
    ARRAY_RESERVE(arena, &groups, changes->count);
    FOR_EACH (const KernelChange, change, changes) {
        if ((are_same && !change->is_touched) || (is_removed(change) && !shows_removed))
            continue;
        shown++;
        uint64_t fate =
            hash_mix(fate_key(arena, change), hash_string(results_of_kernel(sheet, change)));
        uint32_t group = *map_at(arena, &group_of, fate, groups.count);
        if (group == groups.count)
            ARRAY_PUSH(arena, &groups, (KernelRow){.is_same = are_same});
        ARRAY_PUSH(arena, &groups.items[group].kernels, change);
    }
    FOR_EACH (const KernelRow, group, &groups) {
        bool is_folded = group->kernels.count > MOST_APART || shown > FEWEST_ROWS / 2;
        uint32_t step = is_folded ? group->kernels.count : 1;
        for (uint32_t i = 0; i < group->kernels.count; i += step)
            add_row(sheet, (KernelRow){NULL, {&group->kernels.items[i], step, 0}, are_same});
    }
}

static const char *others_sentence(Arena *arena, const Comparison *comparison)
{
    Map disturbed = {0};
    FOR_EACH (const KernelChange, change, &comparison->assembly.changed)
        if (!change->is_touched)
            map_put(
                arena, &disturbed,
                hash_mix(hash_string(change->title), hash_string(change->file ? change->file : "")),
                true);
    int64_t count = (int64_t)comparison->changes.unchanged_kernels - disturbed.count;
    return count > 0
               ? arena_format(arena, "%s %s unchanged.", counted(arena, count, "other kernel"),
                              count == 1 ? "is" : "are")
               : NULL;
}

static const char *removed_sentence(Arena *arena, const KernelChanges *changes)
{
    Strings names = {0};
    FOR_EACH (const KernelChange, change, changes)
        if (is_removed(change) && names.count <= FEWEST_ROWS)
            add_new_string(arena, &names, base_name(arena, change->title));
    if (names.count > FEWEST_ROWS)
        *ARRAY_LAST(&names) = "and more";
    return arena_format(arena, "Removed: %s.", join_with(arena, &names, ", "));
}

void page_kernel_changes(Output *out, const Comparison *comparison, uint32_t top)
{
    Sheet sheet = {.out = out,
                   .diff = &comparison->assembly,
                   .results = &comparison->results,
                   .weakest_result = weakest_rows(out->arena, &comparison->results)};
    if (!comparison->assembly.changed.count)
        return;
    add_rows(&sheet, &comparison->assembly.changed, false);
    add_rows(&sheet, &comparison->assembly.same, true);
    const char *others = others_sentence(out->arena, comparison);
    if (sheet.rows.count)
        write_sheet(&sheet, MAX(top, FEWEST_ROWS), others);
    else if (others)
        page_paragraph(out, NULL, others);
    if (count_removed(&comparison->assembly.changed) > MOST_REMOVED_ROWS)
        page_paragraph(out, NULL, removed_sentence(out->arena, &comparison->assembly.changed));
}

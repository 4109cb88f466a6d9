/* Machine code for people. */
#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/patch_report.h"
#include "report/views/sass_report.h"
#include "report/words/sass_words.h"

#include <inttypes.h>

enum { MOST_COUNTS_NAMED = 8, MOST_LOOPS_NAMED = 8 };

static const Column FIGURE_COLUMNS[] = {
    {"machine code of", COLUMN_CODE}, {"registers", COLUMN_NUMBER}, {"local stores", COLUMN_NUMBER},
    {"stack", COLUMN_NUMBER},         {"shared", COLUMN_NUMBER},    {"bytes", COLUMN_NUMBER}};

/* A listing that does not state the registers shows only how many there are at least. */
static const char *figure_of(Arena *arena, const SassKernel *kernel, SassFigure figure)
{
    if (kernel->figures[figure] < 0)
        return "?";
    return arena_format(arena, "%s%s", with_commas(arena, kernel->figures[figure]),
                        figure == SASS_FIGURE_REGISTERS && kernel->has_estimated_registers ? "+"
                                                                                           : "");
}

static const char *from_to(Arena *arena, const char *before, const char *after)
{
    return equals(before, after) ? after : arena_format(arena, "%s -> %s", before, after);
}

static void add_figure_row(Output *out, Table *table, const char *title, const SassKernel *before,
                           const SassKernel *after)
{
    const char *cells[COUNT_OF(FIGURE_COLUMNS)] = {title};
    for (SassFigure figure = 0; figure <= SASS_FIGURE_CODE; figure++)
        cells[1 + figure] = from_to(out->arena, figure_of(out->arena, before, figure),
                                    figure_of(out->arena, after, figure));
    table_row(out, table, cells);
}

/* With nothing `before`, the counts have no sign. */
static void add_counts(Output *out, const char *label, const Counts *before, const Counts *after,
                       Strings *points)
{
    Counts counts = counts_between(out->arena, before ? before : &(Counts){0}, after);
    Text text = {.arena = out->arena};
    for (uint32_t i = 0; i < MIN(counts.rows.count, MOST_COUNTS_NAMED); i++) {
        const Count *row = &counts.rows.items[i];
        text_format(&text, "%s%s %s", i ? ", " : "", row->name,
                    before ? signed_number(out, row->count) : with_commas(out->arena, row->count));
    }
    if (counts.rows.count > MOST_COUNTS_NAMED)
        text_format(&text, " and %u more", counts.rows.count - MOST_COUNTS_NAMED);
    if (text.length)
        ARRAY_PUSH(out->arena, points,
                   arena_format(out->arena, "%s: %s", label, text_string(&text)));
}

static const char *loop_place(Arena *arena, const SassLoop *loop)
{
    const char *kind = loop->depth > 1 ? "inner loop" : "loop";
    if (loop->source)
        return arena_format(arena, "%s at %s", kind, loop->source);
    return loop->address == NO_ADDRESS
               ? kind
               : arena_format(arena, "%s at 0x%" PRIx64, kind, loop->address);
}

static const char *describe_sass_loop(Arena *arena, const SassLoop *before, const SassLoop *after)
{
    uint32_t size = after->last - after->first + 1;
    return arena_format(arena, "%s: %s instruction%s", loop_place(arena, after),
                        from_to(arena, with_commas(arena, before->last - before->first + 1),
                                with_commas(arena, size)),
                        size > 1 ? "s" : "");
}

static void add_loop_rest(Arena *arena, uint32_t count, Strings *points)
{
    if (count > MOST_LOOPS_NAMED)
        ARRAY_PUSH(arena, points, rest_name(arena, count - MOST_LOOPS_NAMED, "loop"));
}

static void add_loop_pairs(Arena *arena, const SassChange *change, Strings *points)
{
    for (uint32_t i = 0; i < MIN(change->loops.count, MOST_LOOPS_NAMED); i++) {
        const uint32_t *at = change->loops.items[i].loops;
        int first = at[SIDE_A] == NONE ? SIDE_B : SIDE_A,
            last = at[SIDE_B] == NONE ? SIDE_A : SIDE_B;
        const char *text = describe_sass_loop(arena, &change->sides[first].loops.items[at[first]],
                                              &change->sides[last].loops.items[at[last]]);
        ARRAY_PUSH(arena, points,
                   first == last ? arena_format(arena, "%s, only in %s", text, side_name(first))
                                 : text);
    }
    add_loop_rest(arena, change->loops.count, points);
}

static Strings points_of_change(Output *out, const SassChange *change)
{
    static const char *const LIKENESS[] = {
        "the same instructions", "the same instructions in the same order, on other registers",
        "the same instructions in another order"};
    Arena *arena = out->arena;
    const SassKernel *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    SassFindings findings = sass_findings(arena, change);
    Strings points = {0};
    FOR_EACH (const SassFinding, finding, &findings)
        ARRAY_PUSH(arena, &points, finding->text);
    if (change->is_renamed)
        ARRAY_PUSH(arena, &points, arena_format(arena, "it was %s", short_name(arena, a->name)));
    Strings others = sass_other_facts(arena, change);
    if (others.count)
        ARRAY_PUSH(
            arena, &points,
            arena_format(arena, "it differs in its %s", join_with(arena, &others, ", and its ")));
    if (a->target && b->target && !equals(a->target, b->target))
        ARRAY_PUSH(arena, &points, arena_format(arena, "target: %s -> %s", a->target, b->target));
    ARRAY_PUSH(arena, &points,
               change->likeness == SASS_CHANGED
                   ? arena_format(arena, "the patch has %s",
                                  counted(arena, change->changed_lines, "changed line"))
                   : LIKENESS[change->likeness]);
    add_counts(out, "by opcode", &a->opcodes, &b->opcodes, &points);
    add_counts(out, "by class", &a->classes, &b->classes, &points);
    if (change->likeness == SASS_CHANGED)
        add_loop_pairs(arena, change, &points);
    return points;
}

/* The target is named only where it tells functions apart. */
static Strings sass_titles(Arena *arena, const SassKernel *const *kernels, uint32_t count)
{
    Strings names = {0};
    bool has_targets = false;
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(arena, &names, kernels[i]->name);
        has_targets |= kernels[i]->target && kernels[0]->target &&
                       !equals(kernels[i]->target, kernels[0]->target);
    }
    Strings titles = brief_titles(arena, &names);
    for (uint32_t i = 0; i < count && has_targets; i++)
        if (kernels[i]->target)
            titles.items[i] = arena_format(arena, "%s for %s", titles.items[i], kernels[i]->target);
    return titles;
}

static void page_figures(Output *out, const Table *table, uint32_t left_out)
{
    bool has_estimates = false;
    for (uint32_t i = 1; i < table->cells.count; i += table->column_count)
        has_estimates |= strchr(table->cells.items[i], '+') != NULL;
    page_table(out, table);
    if (has_estimates)
        page_paragraph(out, NULL,
                       "+ At least so many, and ? unknown: the listing does not state them.");
    if (left_out)
        page_paragraph(out, NULL,
                       arena_format(out->arena, "--top all lists %s.",
                                    counted(out->arena, left_out, "more function")));
}

void page_sass_changes(Output *out, const Comparison *comparison, uint32_t top)
{
    Arena *arena = out->arena;
    const SassChange *changes = comparison->sass.changes.items;
    uint32_t count = MIN(comparison->sass.changes.count, top);
    const SassKernel **kernels = ARENA_NEW(arena, const SassKernel *, count);
    for (uint32_t i = 0; i < count; i++)
        kernels[i] = newest_sass(&changes[i]);
    Strings titles = sass_titles(arena, kernels, count);
    Table table = TABLE_OF(FIGURE_COLUMNS);
    for (uint32_t i = 0; i < count; i++) {
        bool is_paired = has_both_sides(&changes[i]);
        if (changes[i].file)
            titles.items[i] = arena_format(arena, "%s: %s", changes[i].file, titles.items[i]);
        add_figure_row(
            out, &table,
            is_paired ? titles.items[i]
                      : arena_format(arena, "%s (%s)", titles.items[i], sass_status(&changes[i])),
            is_paired ? &changes[i].sides[SIDE_A] : kernels[i], kernels[i]);
    }
    /* The assembler's own table has these figures. */
    if (!comparison->assembly.changed.count || comparison->machine_changes.count)
        page_figures(out, &table, comparison->sass.changes.count - count);
    for (uint32_t i = 0; i < count && has_both_sides(&changes[i]); i++) {
        Strings points = points_of_change(out, &changes[i]);
        page_paragraph(out, NULL, arena_format(arena, "The machine code of %s:", titles.items[i]));
        page_list(out, &points);
    }
}

void page_sass_patch(Output *out, const Comparison *comparison)
{
    page_patch(
        out, SASS_PATCH_TITLE, &comparison->sass.patch,
        (const char *[]){comparison->profiles[SIDE_A].path, comparison->profiles[SIDE_B].path});
}

static void page_sass_kernel(Output *out, const SassKernel *kernel, const char *title)
{
    Arena *arena = out->arena;
    Strings points = {0};
    add_counts(out, "by opcode", NULL, &kernel->opcodes, &points);
    add_counts(out, "by class", NULL, &kernel->classes, &points);
    if (kernel->callees.count)
        ARRAY_PUSH(arena, &points,
                   arena_format(arena, "it calls %s",
                                first_and_others(arena, &kernel->callees, "function")));
    for (uint32_t i = 0; i < MIN(kernel->loops.count, MOST_LOOPS_NAMED); i++)
        ARRAY_PUSH(arena, &points,
                   describe_sass_loop(arena, &kernel->loops.items[i], &kernel->loops.items[i]));
    add_loop_rest(arena, kernel->loops.count, &points);
    page_paragraph(out, NULL, arena_format(arena, "The machine code of %s:", title));
    page_list(out, &points);
}

static void page_sass_profile(Output *out, const SassProfile *profile, uint32_t top)
{
    Arena *arena = out->arena;
    uint32_t count = MIN(profile->kernels.count, top);
    const SassKernel **kernels = ARENA_NEW(arena, const SassKernel *, count);
    for (uint32_t i = 0; i < count; i++)
        kernels[i] = &profile->kernels.items[i];
    Strings titles = sass_titles(arena, kernels, count);
    Table table = TABLE_OF(FIGURE_COLUMNS);
    page_heading(out, arena_format(arena, "%s: %s of machine code, %s in %s", profile->path,
                                   counted(arena, sass_total(profile, SASS_FIGURE_CODE), "byte"),
                                   counted(arena, sass_total(profile, SASS_FIGURE_INSTRUCTIONS),
                                           "instruction"),
                                   counted(arena, profile->kernels.count, "function")));
    if (out->format == FORMAT_HTML) /* the browser's page looks for this */
        text_add(&out->text, "<a id=machine-code></a>\n");
    page_list(out, &profile->notes);
    for (uint32_t i = 0; i < count; i++)
        add_figure_row(out, &table, titles.items[i], kernels[i], kernels[i]);
    page_figures(out, &table, profile->kernels.count - count);
    for (uint32_t i = 0; i < count; i++)
        page_sass_kernel(out, kernels[i], titles.items[i]);
}

void write_sass_profile(Output *out, const SassProfile *profile, uint32_t top)
{
    if (!wants_document(out)) {
        page_sass_profile(out, profile, top);
        return;
    }
    DocNode *document = document_new(out->arena);
    put_sass_profile(document, profile, top);
    write_document(out, document);
}

/* The comparison as a web page: what matters most first, and the code last. */
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/main_loop_report.h"
#include "report/views/patch_report.h"
#include "report/views/problem_report.h"
#include "report/views/sass_report.h"
#include "report/words/change_text.h"

enum { LEAST_FILES_LISTED = 200 };

static void write_head(Output *out, const ComparisonReport *report)
{
    const Comparison *comparison = report->comparison;
    Summary summary = summary_with(out->arena, &report->provenance, comparison);
    html_between(out, "<h1>", comparison_title(out->arena, comparison), "</h1>\n");
    FOR_EACH (const Failure, failure, &report->failures) {
        text_add(&out->text, "<div class=\"card error\" role=alert>");
        page_paragraph(out, arena_format(out->arena, "Failed --%s", failure->gate),
                       failure_text(out->arena, failure));
        text_add(&out->text, "</div>\n");
    }
    page_paragraph(out, NULL, summary.text);
    page_unreviewed(out, &report->provenance);
    page_confirmation(out, &report->provenance, comparison);
    page_list(out, &summary.notes);
}

static void write_problems(WebPage *page, const Comparison *comparison, uint32_t top)
{
    Findings problems = problem_findings(page->out->arena, comparison, top);
    FOR_EACH (const ShownFinding, problem, &problems)
        html_finding(page, problem, (Citation){0});
    page_problems_left_out(page->out, comparison, top);
}

static void write_hazards(WebPage *page, const Findings *hazards, bool are_heavy)
{
    uint32_t written = 0;
    FOR_EACH (const ShownFinding, hazard, hazards) {
        if (hazard->is_heavy != are_heavy)
            continue;
        if (!written++ && !are_heavy)
            page_heading(page->out, hazard == hazards->items ? "Hazards" : "Lighter hazards");
        html_finding(page, hazard, (Citation){0});
    }
}

static bool has_cause(const ListingRow *row, unsigned cause)
{
    return row->kind != ROW_SAME && row->cause == cause;
}

/* What names no place of its own leads to the first line that has the cause. */
static void write_cause(WebPage *page, ShownFinding *cause)
{
    Arena *arena = page->out->arena;
    Citation first = first_row_where(page, has_cause, cause->cause);
    if (!cause->points.count && first.listing)
        ARRAY_PUSH(
            arena, &cause->points,
            (Evidence){.text = arena_format(arena, "the first such line is %s line %u, in %s",
                                            side_name(first.side), first.line,
                                            page->titles.items[first.listing->number - 1])});
    FOR_EACH (Evidence, point, &cause->points)
        point->citation = point->citation.listing ? point->citation : first;
    if (cause->cause != UNEXPLAINED)
        page->has_card[cause->cause] = true;
    html_finding(page, cause, (Citation){0});
}

static void write_causes(WebPage *page, const Comparison *comparison)
{
    Findings causes = cause_findings(page->out->arena, comparison);
    if (is_edit(comparison))
        page_side_effects(page->out, comparison);
    else if (causes.count)
        html_walk(page->out, comparison);
    FOR_EACH (ShownFinding, cause, &causes)
        write_cause(page, cause);
}

static void write_files(WebPage *page, const Comparison *comparison, uint32_t top)
{
    if (!comparison->files.count || (is_edit(comparison) && comparison->has_sources))
        return;
    top = MAX(top, LEAST_FILES_LISTED);
    Table table = file_table(page->out, comparison, top);
    for (uint32_t i = 0; i < MIN(comparison->files.count, top); i++)
        table_link(page->out, &table, i, table.column_count - 1,
                   link_to_file(page, comparison->files.items[i].path));
    page_heading(page->out, "Files");
    page_table(page->out, &table);
}

static void write_lines(WebPage *page, const Comparison *comparison, uint32_t top)
{
    if (!comparison->lines.count || is_edit(comparison))
        return;
    Table table = line_table(page->out, comparison, top);
    for (uint32_t i = 0; i < MIN(comparison->lines.count, top); i++)
        table_link(page->out, &table, i, 1, link_to(page, comparison->lines.items[i].citation));
    page_fold(page->out, "Source lines");
    page_table(page->out, &table);
    page_fold_end(page->out);
}

void html_comparison(Output *out, const ComparisonReport *report)
{
    const Comparison *comparison = report->comparison;
    WebPage page =
        open_web_page(out, &comparison->patches.listings, comparison->profiles[SIDE_A].path,
                      comparison->profiles[SIDE_B].path);
    write_head(out, report);
    if (comparison->lacks_ptx) {
        page_sass_changes(out, comparison, report->top);
        page_sass_patch(out, comparison);
        return;
    }
    write_problems(&page, comparison, report->top);
    if (is_edit(comparison))
        page_kernel_changes(out, comparison, report->top);
    Findings hazards = hazard_findings(out->arena, comparison);
    write_hazards(&page, &hazards, true);
    page_main_loops(out, &comparison->hazards.main_loops, report->top);
    html_changes(&page, comparison, room_for_changes(comparison, report->top));
    write_causes(&page, comparison);
    write_hazards(&page, &hazards, false);
    write_files(&page, comparison, report->top);
    if (!is_edit(comparison))
        page_kernel_changes(out, comparison, report->top);
    write_lines(&page, comparison, report->top);
    page_sass_changes(out, comparison, report->top);
    page_patch(out, "Patch", &comparison->patches.patch, page.paths);
    page.sass = &comparison->sass.patch;
    page_builds(out, comparison);
    html_functions(&page);
    html_listings(&page);
}

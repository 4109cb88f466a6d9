/* The comparison as a web page: what matters most first, and the code last. */
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/main_loop_report.h"
#include "report/views/patch_report.h"
#include "report/views/sass_report.h"
#include "report/words/change_text.h"
#include "report/words/side_effects.h"

enum { CAUSES_OPEN = 2, CHANGES_OPEN = 8, CHANGES_ABOVE_HAZARD = 3, LEAST_FILES_LISTED = 200 };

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

static void write_hazards(WebPage *page, const Comparison *comparison, bool are_heavy)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    uint32_t written = 0;
    FOR_EACH (const HazardRow, row, &rows) {
        if ((row->heavy != NULL) != are_heavy || (row->side == SIDE_A && is_edit(comparison)))
            continue;
        if (!written++ && !are_heavy)
            page_heading(page->out, row == rows.items ? "Hazards" : "Lighter hazards");
        html_hazard(page, row, hazard_fix(page->out->arena, comparison, row),
                    are_heavy || (row == rows.items && !is_edit(comparison)));
    }
}

static bool has_cause(const ListingRow *row, unsigned cause)
{
    return row->kind != ROW_SAME && row->cause == cause;
}

/* What names no place of its own leads to the first line that has the cause. */
static void write_evidence(WebPage *page, const EvidenceList *evidence, CauseId cause)
{
    Arena *arena = page->out->arena;
    Citation first = first_row_where(page, has_cause, cause);
    EvidenceList points = {0};
    ARRAY_APPEND(arena, &points, evidence);
    if (!points.count && first.listing)
        ARRAY_PUSH(
            arena, &points,
            (Evidence){.text = arena_format(arena, "the first such line is %s line %u, in %s",
                                            side_name(first.side), first.line,
                                            page->titles.items[first.listing->number - 1])});
    FOR_EACH (Evidence, point, &points)
        point->citation = point->citation.listing ? point->citation : first;
    html_evidence(page, &points);
}

static void write_cause(WebPage *page, const Comparison *comparison, CauseId cause, bool is_open)
{
    Output *out = page->out;
    const CauseResult *result = &comparison->causes[cause];
    const Wording *wording = closest_wording(comparison, cause);
    page->has_card[cause] = true;
    html_card(out, "cause", wording, arena_format(out->arena, "cause-%s", wording->id),
              arena_format(out->arena, "%s bytes", signed_number(out, result->size.bytes)),
              is_open);
    page_paragraph(out, NULL, cause_why(comparison, cause));
    write_evidence(page, &result->evidence, cause);
    html_fix(out, cause_fix(out->arena, comparison, cause),
             cause_is(cause, IS_ONLY_TEXT | IS_CATCH_ALL)
                 ? NULL
                 : cause_tradeoff(out->arena, comparison, cause),
             TOPIC_CAUSE, wording->id);
    page_fold_end(out);
}

static void write_unexplained(WebPage *page, const Comparison *comparison)
{
    Output *out = page->out;
    Lessons lessons = all_lessons(out->arena);
    const Lesson *lesson = lesson_on(&lessons, cause_id(UNEXPLAINED));
    html_card(
        out, "cause", &(Wording){.id = lesson->topic, .title = lesson->title}, "cause-unexplained",
        arena_format(out->arena, "%s bytes", signed_number(out, comparison->unexplained.bytes)),
        false);
    page_paragraph(out, NULL, lesson->what);
    write_evidence(page, &(EvidenceList){0}, UNEXPLAINED);
    page_fold_end(out);
}

static void write_causes(WebPage *page, const Comparison *comparison)
{
    Ranking ranking = rank_causes(comparison);
    if (is_edit(comparison)) {
        page_side_effects(page->out, comparison);
        if (ranking.count && needs_fix(comparison, ranking.ids[0]))
            write_cause(page, comparison, ranking.ids[0], true);
        return;
    }
    if (ranking.count || comparison->unexplained.bytes)
        html_walk(page->out, comparison);
    for (uint32_t i = 0; i < ranking.count; i++)
        write_cause(page, comparison, ranking.ids[i],
                    i < CAUSES_OPEN &&
                        is_notable(comparison, comparison->causes[ranking.ids[i]].size.bytes));
    if (comparison->unexplained.bytes)
        write_unexplained(page, comparison);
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
    html_problems(&page, comparison);
    if (is_edit(comparison))
        page_kernel_changes(out, comparison, report->top);
    HazardRows hazards = rank_hazards(&comparison->hazards);
    html_changes(&page, &comparison->changes,
                 hazards.count && hazards.items[0].heavy ? CHANGES_ABOVE_HAZARD : CHANGES_OPEN);
    write_hazards(&page, comparison, true);
    page_main_loops(out, &comparison->hazards.main_loops, report->top);
    write_causes(&page, comparison);
    write_hazards(&page, comparison, false);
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

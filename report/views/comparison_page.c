/* The comparison for people. Text keeps to one screen; Markdown folds the details away. */
#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "report/format/page.h"
#include "report/views/change_report.h"
#include "report/views/comparison_report.h"
#include "report/views/figures.h"
#include "report/views/finding.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/main_loop_report.h"
#include "report/views/patch_report.h"
#include "report/views/problem_report.h"
#include "report/views/profile_report.h"
#include "report/views/sass_report.h"
#include "report/words/change_text.h"
#include "report/words/side_effects.h"

enum { MIX_ON_PAGE = 5 };

enum { LONGEST_FINDINGS = 60000 }; /* in Markdown; the patch takes the room that is left */

static void write_cause_table(Output *out, const Comparison *comparison)
{
    static const Column COLUMNS[] = {{"cause", COLUMN_CODE},
                                     {"bytes", COLUMN_NUMBER},
                                     {"instructions", COLUMN_NUMBER},
                                     {"confidence", COLUMN_TEXT},
                                     {"", COLUMN_BAR}};
    Table table = TABLE_OF(COLUMNS);
    Ranking ranking = rank_causes(comparison);
    for (uint32_t i = 0; i <= ranking.count; i++) {
        CauseId id = ranking.ids[i];
        Size size = i < ranking.count ? comparison->causes[id].size : comparison->unexplained;
        if (size.bytes)
            TABLE_ROW(out, &table, cause_id(id), signed_number(out, size.bytes),
                      signed_number(out, size.instructions),
                      i < ranking.count ? confidence_name(comparison->causes[id].confidence) : "",
                      bar_cell(out, size.bytes, largest_share(comparison)));
    }
    page_table(out, &table);
}

static const char *describe_function(Output *out, const FunctionChange *function, const char *title)
{
    Text text = {.arena = out->arena};
    if (function->file)
        text_format(&text, "%s: ", function->file);
    text_add(&text, title);
    if (function->instances > 1)
        text_format(&text, " x%u", function->instances);
    if (function->old_name)
        text_format(&text, ", was %s", short_name(out->arena, function->old_name));
    for (uint32_t i = 0;
         function->cause == UNEXPLAINED && i < MIN(function->mix.rows.count, MIX_ON_PAGE); i++)
        text_format(&text, "%s%s %s", i ? ", " : ": ", function->mix.rows.items[i].name,
                    signed_number(out, function->mix.rows.items[i].count));
    return text_string(&text);
}

static void write_functions(Output *out, const Comparison *comparison, uint32_t top)
{
    static const Column COLUMNS[] = {{"bytes", COLUMN_NUMBER},
                                     {"status", COLUMN_TEXT},
                                     {"cause", COLUMN_TEXT},
                                     {"function", COLUMN_CODE}};
    Table table = TABLE_OF(COLUMNS);
    int64_t rest = 0;
    Strings names = {0};
    for (uint32_t i = 0; i < MIN(comparison->functions.count, top); i++)
        ARRAY_PUSH(out->arena, &names, comparison->functions.items[i].name);
    Strings titles = function_titles(out->arena, &names);
    for (uint32_t i = 0; i < comparison->functions.count; i++) {
        const FunctionChange *row = &comparison->functions.items[i];
        if (i < top)
            TABLE_ROW(out, &table, signed_number(out, row->size.bytes), change_name(row->change),
                      cause_id(row->cause), describe_function(out, row, titles.items[i]));
        else
            rest += row->size.bytes;
    }
    if (comparison->functions.count > top)
        TABLE_ROW(out, &table, signed_number(out, rest), "", "",
                  rest_name(out->arena, comparison->functions.count - top, "function"));
    page_table(out, &table);
}

Table line_table(Output *out, const Comparison *comparison, uint32_t top)
{
    static const Column COLUMNS[] = {
        {"bytes", COLUMN_NUMBER}, {"source line", COLUMN_CODE}, {"in", COLUMN_CODE}};
    Table table = TABLE_OF(COLUMNS);
    int64_t rest = 0;
    for (uint32_t i = top; i < comparison->lines.count; i++)
        rest += comparison->lines.items[i].size.bytes;
    for (uint32_t i = 0; i < MIN(comparison->lines.count, top); i++) {
        const LineChange *line = &comparison->lines.items[i];
        TABLE_ROW(out, &table,
                  arena_format(out->arena, "%s%s", line->is_estimate ? "about " : "",
                               signed_number(out, line->size.bytes)),
                  line->source,
                  line->inlined_at ? arena_format(out->arena, "%s, inlined at %s", line->function,
                                                  line->inlined_at)
                                   : line->function);
    }
    if (comparison->lines.count > top)
        TABLE_ROW(out, &table, signed_number(out, rest),
                  rest_name(out->arena, comparison->lines.count - top, "line"), "");
    return table;
}

Table file_table(Output *out, const Comparison *comparison, uint32_t top)
{
    static const Column COLUMNS[] = {{"bytes", COLUMN_NUMBER},
                                     {"status", COLUMN_TEXT},
                                     {"cause", COLUMN_TEXT},
                                     {"file", COLUMN_CODE}};
    Table table = TABLE_OF(COLUMNS);
    int64_t rest = 0;
    for (uint32_t i = 0; i < comparison->files.count; i++) {
        const FileChange *file = &comparison->files.items[i];
        if (i < top)
            TABLE_ROW(
                out, &table, signed_number(out, file->size.bytes),
                file->verdict == VERDICT_EQUIVALENT ? "equivalent" : change_name(file->change),
                file->change == UNCHANGED ? "" : cause_id(file->cause),
                file->old_path ? arena_format(out->arena, "%s, was %s", file->path, file->old_path)
                               : file->path);
        else
            rest += file->size.bytes;
    }
    if (comparison->files.count > top)
        TABLE_ROW(out, &table, signed_number(out, rest), "", "",
                  rest_name(out->arena, comparison->files.count - top, "file"));
    return table;
}

static void write_table(Output *out, Table table)
{
    page_table(out, &table);
}

static void write_failures(Output *out, const Failures *failures)
{
    FOR_EACH (const Failure, failure, failures)
        page_paragraph(out, arena_format(out->arena, "Failed --%s", failure->gate),
                       failure_text(out->arena, failure));
}

static void write_head(Output *out, const ComparisonReport *report)
{
    const Comparison *comparison = report->comparison;
    Summary summary = summary_with(out->arena, &report->provenance, comparison);
    page_heading(out, comparison_title(out->arena, comparison));
    page_paragraph(out, NULL, summary.text);
    page_unreviewed(out, &report->provenance);
    page_confirmation(out, &report->provenance, comparison);
    page_list(out, &summary.notes);
    write_failures(out, &report->failures);
}

void page_builds(Output *out, const Comparison *comparison)
{
    for (int side = 0; side < SIDES; side++)
        page_paragraph(out, side_name(side),
                       arena_format(out->arena, "%s (%s)", comparison->profiles[side].path,
                                    describe_build(out->arena, &comparison->profiles[side])));
}

static void write_builds(Output *out, const Comparison *comparison, uint32_t top)
{
    Findings causes = cause_findings(out->arena, comparison),
             hazards = hazard_findings(out->arena, comparison);
    write_cause_table(out, comparison);
    page_findings(out, &causes);
    page_changes(out, comparison, room_for_changes(comparison, top));
    write_table(out, file_table(out, comparison, top));
    page_findings(out, &hazards);
    if (out->format == FORMAT_TEXT) {
        write_functions(out, comparison, top);
        write_table(out, line_table(out, comparison, top));
    }
    page_kernel_changes(out, comparison, top);
    if (out->format == FORMAT_TEXT)
        return;
    page_fold(out, "Details");
    page_builds(out, comparison);
    write_functions(out, comparison, top);
    write_table(out, line_table(out, comparison, top));
    page_folded_findings(out, &causes);
    page_folded_findings(out, &hazards);
    page_fold_end(out);
}

void page_side_effects(Output *out, const Comparison *comparison)
{
    Strings lines = side_effect_lines(out->arena, comparison);
    if (lines.count)
        page_paragraph(out, NULL, "With that:");
    page_list(out, &lines);
}

static void write_edit(Output *out, const Comparison *comparison, uint32_t top)
{
    Findings causes = cause_findings(out->arena, comparison),
             hazards = hazard_findings(out->arena, comparison);
    page_kernel_changes(out, comparison, top);
    page_changes(out, comparison, room_for_changes(comparison, top));
    page_findings(out, &hazards);
    page_side_effects(out, comparison);
    page_findings(out, &causes);
    if (!comparison->has_sources)
        write_table(out, file_table(out, comparison, top));
    if (out->format == FORMAT_TEXT)
        return;
    page_fold(out, "Details");
    page_builds(out, comparison);
    page_folded_findings(out, &hazards);
    page_fold_end(out);
}

static void write_findings(Output *out, const ComparisonReport *report)
{
    write_head(out, report);
    page_problems(out, report->comparison, report->top);
    if (!report->comparison->lacks_ptx)
        (is_edit(report->comparison) ? write_edit : write_builds)(out, report->comparison,
                                                                  report->top);
    page_main_loops(out, &report->comparison->hazards.main_loops, report->top);
    page_sass_changes(out, report->comparison, report->top);
}

/* Shortens the lists until a comment fits. Only absurd paths can still overflow it, and then
 * whole blocks go from its end. */
static void fit_comment(Output *out, ComparisonReport report)
{
    while (out->text.length > LONGEST_FINDINGS && report.top > 1) {
        report.top = MIN(report.top, LONGEST_FINDINGS) / 2;
        out->text.length = 0;
        write_findings(out, &report);
    }
    if (out->text.length <= LONGEST_FINDINGS)
        return;
    out->text.length = LONGEST_FINDINGS;
    while (out->text.length && !starts_with(out->text.bytes + out->text.length, "\n\n"))
        out->text.length--;
    text_add(&out->text, "\n\n");
    page_paragraph(out, NULL, "The rest is too long for a comment; --format yaml has it all.");
}

void write_comparison(Output *out, const ComparisonReport *report)
{
    if (wants_document(out)) {
        write_comparison_document(out, report);
        return;
    }
    const Comparison *comparison = report->comparison;
    if (is_quiet_branch(&report->provenance, comparison)) {
        page_quiet_branch(out, &report->provenance, comparison);
        write_failures(out, &report->failures);
        return;
    }
    if (out->format == FORMAT_HTML) {
        html_comparison(out, report);
        return;
    }
    const char *paths[] = {comparison->profiles[SIDE_A].path, comparison->profiles[SIDE_B].path};
    write_findings(out, report);
    if (out->format == FORMAT_MARKDOWN)
        fit_comment(out, *report);
    page_patch(out, "Patch", &comparison->patches.patch, paths);
    page_sass_patch(out, comparison);
}

/* A finding as a card: why it matters, its evidence with links, its fix and its lesson. */
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/html_parts.h"
#include "report/views/problem_report.h"
#include "report/words/hazard_words.h"

enum { POINTS_OPEN = 5, MOST_POINTS = 30 };

void html_card(Output *out, const char *kind, const Wording *wording, const char *id,
               const char *aside, bool is_open)
{
    text_format(&out->text, "<details class=\"card %s\" id=%s%s><summary>", kind, id,
                is_open ? " open" : "");
    html_between(out, "", wording->title, " ");
    html_between(out, "<code>", wording->id, "</code> ");
    html_between(out, "<span class=aside>", aside, "</span></summary>\n");
}

void html_point(WebPage *page, const char *text, Citation citation)
{
    const char *address = link_to(page, citation);
    text_add(&page->out->text, "<li>");
    if (address)
        text_format(&page->out->text, "<a class=evidence href=\"#%s\">", address);
    html_prose(page->out, text);
    text_add(&page->out->text, address ? "</a>\n" : "\n");
}

static void add_points(WebPage *page, const EvidenceList *evidence, uint32_t first, uint32_t end)
{
    text_add(&page->out->text, "<ul>");
    for (uint32_t i = first; i < MIN(end, evidence->count); i++)
        html_point(page, evidence->items[i].text, evidence->items[i].citation);
    text_add(&page->out->text, "</ul>\n");
}

void html_evidence(WebPage *page, const EvidenceList *evidence)
{
    Output *out = page->out;
    bool folds = evidence->count > POINTS_OPEN + 1;
    add_points(page, evidence, 0, folds ? POINTS_OPEN : evidence->count);
    if (!folds)
        return;
    page_fold(out, counted(out->arena, evidence->count - POINTS_OPEN, "more place"));
    add_points(page, evidence, POINTS_OPEN, MOST_POINTS);
    if (evidence->count > MOST_POINTS)
        page_paragraph(
            out, NULL,
            arena_format(out->arena, "Left out: %s. --function NAME shows those of one function.",
                         counted(out->arena, evidence->count - MOST_POINTS, "lighter place")));
    page_fold_end(out);
}

void html_fix(Output *out, Fix fix, const char *tradeoff, TopicKind kind, const char *topic)
{
    page_paragraph(out, "Fix", fix.text);
    text_add(&out->text, fix.tools.count ? "<dl class=tools>" : "");
    FOR_EACH (const ToolLine, line, &fix.tools) {
        html_between(out, "<dt>", line->name, "<dd>");
        html_prose(out, line->text);
    }
    text_add(&out->text, fix.tools.count ? "</dl>\n" : "");
    if (tradeoff)
        page_paragraph(out, "Trade-off", tradeoff);
    text_add(&out->text, "<p class=more>");
    html_link(out, link_to_lesson(out->arena, kind, topic),
              arena_format(out->arena, "Lesson on %s", topic));
    text_add(&out->text, "</p>\n");
}

void html_hazard(WebPage *page, const HazardRow *row, Fix fix, bool is_open)
{
    Output *out = page->out;
    const char *id = row->wording->id, *assumption = hazard_assumption(out->arena, row);
    const char *side =
        page->paths[SIDE_A] ? arena_format(out->arena, " in %s", side_name(row->side)) : "";
    html_card(out, row->heavy ? "hazard heavy" : "hazard", row->wording,
              arena_format(out->arena, "hazard-%s-%s", id, side_key(row->side)),
              arena_format(out->arena, "%shazard%s", row->heavy ? "heavy " : "", side), is_open);
    EvidenceList points = {0};
    FOR_EACH (const HazardEvidence, evidence, row->evidence)
        ARRAY_PUSH(out->arena, &points,
                   (Evidence){.text = evidence->text, .citation = evidence->citation});
    html_evidence(page, &points);
    html_lanes(page, row->heavy ? row->heavy : row->evidence->items);
    if (assumption)
        page_paragraph(out, NULL, assumption);
    page_paragraph(out, NULL, why_for(row->wording, fix.producer));
    html_fix(out, fix,
             row->evidence->items->is_intended ? NULL
                                               : hazard_tradeoff(out->arena, row, fix.producer),
             TOPIC_HAZARD, id);
    page_fold_end(out);
}

void html_problem(Output *out, const CheckedModule *module, const Problem *problem,
                  const char *text)
{
    const Wording *wording = check_wording(problem->id);
    const char *severity = severity_name(problem->severity);
    text_format(&out->text, "<section class=\"card %s\"><h3><span class=severity>%s</span> ",
                severity, severity);
    html_between(out, "", wording->title, " ");
    html_between(out, "<code>", wording->id, "</code></h3>\n");
    page_paragraph(out, NULL, text);
    html_race(out, problem->sighting);
    html_between(out, "<pre class=quote><span class=aside>", module->name, "");
    text_format(&out->text, ":%u</span>  ", problem->line);
    html_between(out, "", problem->code, "</pre>\n");
    html_fix(out, problem_fix(out->arena, problem, module->producer), NULL, TOPIC_CHECK,
             wording->id);
    text_add(&out->text, "</section>\n");
}

void html_problems(WebPage *page, const Comparison *comparison)
{
    Output *out = page->out;
    for (uint32_t i = 0; i < MIN(comparison->problems.rows.count, MOST_POINTS); i++) {
        const ProblemRow *row = &comparison->problems.rows.items[i];
        const Wording *wording = check_wording(row->problem.id);
        const char *severity = severity_name(row->problem.severity);
        bool is_new = row->side == SIDE_B;
        html_card(out, is_new ? severity : "changes", wording,
                  arena_format(out->arena, "problem-%u", i + 1),
                  is_new ? arena_format(out->arena, "%s in B", severity) : "found in A only",
                  is_new && i < POINTS_OPEN);
        text_add(&out->text, "<ul>");
        html_point(page, problem_text(out->arena, row), row->citation);
        text_add(&out->text, "</ul>\n");
        html_race(out, row->problem.sighting);
        if (is_new)
            html_fix(
                out,
                problem_fix(out->arena, &row->problem, comparison->profiles[SIDE_B].build.producer),
                NULL, TOPIC_CHECK, wording->id);
        page_fold_end(out);
    }
}

/* A finding as a card: why it matters, its evidence with links, its fix and its lesson. */
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/html_parts.h"

static void add_link(WebPage *page, const char *text, Citation citation)
{
    const char *address = link_to(page, citation);
    if (address)
        text_format(&page->out->text, "<a class=evidence href=\"#%s\">", address);
    html_prose(page->out, text);
    text_add(&page->out->text, address ? "</a>\n" : "\n");
}

static void add_points(WebPage *page, const Evidence *points, uint32_t count)
{
    text_add(&page->out->text, count ? "<ul>" : "");
    for (uint32_t i = 0; i < count; i++) {
        text_add(&page->out->text, "<li>");
        add_link(page, points[i].text, points[i].citation);
    }
    text_add(&page->out->text, count ? "</ul>\n" : "");
}

static void add_evidence(WebPage *page, const ShownFinding *finding)
{
    Output *out = page->out;
    uint32_t open = MIN(finding->points.count, finding->points_in_full),
             folded = finding->points.count - open;
    add_points(page, finding->points.items, open);
    if (!folded)
        return;
    page_fold(out, counted(out->arena, folded + finding->points_left_out, "more place"));
    add_points(page, finding->points.items + open, folded);
    if (finding->points_left_out)
        page_paragraph(
            out, NULL,
            arena_format(out->arena, "Left out: %s. --function NAME shows those of one function.",
                         counted(out->arena, finding->points_left_out, "lighter place")));
    page_fold_end(out);
}

static void add_fix(Output *out, Fix fix)
{
    page_paragraph(out, "Fix", fix.text);
    text_add(&out->text, fix.tools.count ? "<dl class=tools>" : "");
    FOR_EACH (const ToolLine, line, &fix.tools) {
        html_between(out, "<dt>", line->name, "<dd>");
        html_prose(out, line->text);
    }
    text_add(&out->text, fix.tools.count ? "</dl>\n" : "");
}

static void add_lesson_link(Output *out, TopicKind kind, const char *topic)
{
    text_add(&out->text, "<p class=more>");
    html_link(out, link_to_lesson(out->arena, kind, topic),
              arena_format(out->arena, "Lesson on %s", topic));
    text_add(&out->text, "</p>\n");
}

static void add_why(WebPage *page, const ShownFinding *finding, Citation place)
{
    text_add(&page->out->text, "<p>");
    add_link(page, finding->why, place);
    text_add(&page->out->text, "</p>\n");
}

void html_finding(WebPage *page, const ShownFinding *finding, Citation place)
{
    Output *out = page->out;
    text_format(&out->text, "<details class=\"card %s\" id=%s%s><summary>", finding->tone,
                finding->address, finding->emphasis == IN_FULL ? " open" : "");
    html_between(out, "", finding->wording.title, " ");
    html_between(out, "<code>", finding->wording.id, "</code> ");
    html_between(out, "<span class=aside>", finding->aside, "</span></summary>\n");
    if (finding->why && !finding->lanes)
        add_why(page, finding, place);
    add_evidence(page, finding);
    if (finding->lanes)
        html_lanes(page, finding->lanes);
    html_race(out, finding->sighting);
    if (finding->assumption)
        page_paragraph(out, NULL, finding->assumption);
    if (finding->why && finding->lanes) /* the picture comes first */
        add_why(page, finding, place);
    if (finding->fix.text)
        add_fix(out, finding->fix);
    if (finding->measured_tradeoff)
        page_paragraph(out, "Trade-off", finding->measured_tradeoff);
    add_lesson_link(out, finding->kind, finding->wording.id);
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
    add_fix(out, problem_fix(out->arena, problem, module->producer));
    add_lesson_link(out, TOPIC_CHECK, wording->id);
    text_add(&out->text, "</section>\n");
}

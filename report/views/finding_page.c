/* Findings in text and Markdown. html_findings.c draws the same as cards. */
#include "report/views/finding.h"
#include "report/views/fix_report.h"

static void page_in_full(Output *out, const ShownFinding *finding)
{
    Strings points = {0};
    for (uint32_t i = 0; i < MIN(finding->points.count, finding->points_in_full); i++)
        ARRAY_PUSH(out->arena, &points, finding->points.items[i].text);
    if (finding->assumption)
        ARRAY_PUSH(out->arena, &points, finding->assumption);
    page_paragraph(out, finding->label, finding->why);
    page_list(out, &points);
    if (finding->fix.text)
        page_fix(out, finding->fix);
    if (finding->tradeoff)
        page_paragraph(out, "Trade-off",
                       out->format == FORMAT_TEXT ? finding->tradeoff : finding->measured_tradeoff);
}

void page_findings(Output *out, const Findings *findings)
{
    FOR_EACH (const ShownFinding, finding, findings) {
        if (finding->emphasis == IN_FULL)
            page_in_full(out, finding);
        else if (finding->emphasis == IN_BRIEF && out->format == FORMAT_TEXT)
            page_paragraph(out, finding->label, finding->brief);
    }
}

void page_folded_findings(Output *out, const Findings *findings)
{
    FOR_EACH (const ShownFinding, finding, findings)
        if (finding->emphasis != IN_FULL)
            page_in_full(out, finding);
}

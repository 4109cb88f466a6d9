/* The report on two files or folders. */
#ifndef REPORT_VIEWS_COMPARISON_REPORT_H
#define REPORT_VIEWS_COMPARISON_REPORT_H

#include "analyze/compare/gates.h"
#include "report/format/document.h"
#include "report/format/page.h"
#include "report/views/provenance_report.h"

typedef struct {
    const Comparison *comparison;
    Failures failures;
    uint32_t top; /* how many rows a list may have before one row sums up the rest */
    bool has_patch;
    Provenance provenance;
} ComparisonReport;

enum { MOST_EVIDENCE_SHOWN = 8 };

/* In any format. */
void write_comparison(Output *out, const ComparisonReport *report);

void write_comparison_document(Output *out, const ComparisonReport *report);

/* A line for each side, with its path and its compiler. */
void page_builds(Output *out, const Comparison *comparison);

/* What came with an edit, a line for each. */
void page_side_effects(Output *out, const Comparison *comparison);

/* Tables that every page has. The first `top` rows are those of the comparison's lists. */
Table line_table(Output *out, const Comparison *comparison, uint32_t top);
Table file_table(Output *out, const Comparison *comparison, uint32_t top);

#endif

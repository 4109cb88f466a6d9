/* The problems of a comparison, and the witness of any problem. */
#ifndef REPORT_VIEWS_PROBLEM_REPORT_H
#define REPORT_VIEWS_PROBLEM_REPORT_H

#include "analyze/compare/comparison.h"
#include "report/format/document.h"

/* Puts `witness` and `assumes`, if the problem has them. */
void put_witness(DocNode *map, const Problem *problem);

void put_problems(DocNode *document, const Comparison *comparison);

/* For text and Markdown. What the summary has told is not told again. */
void page_problems(Output *out, const Comparison *comparison, uint32_t top);
void page_problems_left_out(Output *out, const Comparison *comparison, uint32_t top);

#endif

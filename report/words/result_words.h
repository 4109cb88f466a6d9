/* What is proved of the results, in words. */
#ifndef REPORT_WORDS_RESULT_WORDS_H
#define REPORT_WORDS_RESULT_WORDS_H

#include "analyze/compare/comparison.h"
#include "report/words/draft.h"

/* "step == 1 and no assert fails", as the key `same_when` has it. NULL unless the proof rests on
 * such conditions alone. */
const char *same_when(Arena *arena, const ResultRow *row);

/* "the same but for rounding: ...", or why they are unknown. It follows "The results are". */
const char *results_text(Arena *arena, const ResultRow *row);

/* For a table: "same", "same if step = 1". */
const char *results_cell(Arena *arena, const ResultRow *row);

/* A sentence for each group of kernels of which the same is proved. */
void draft_results(SummaryDraft *draft, const Comparison *comparison);

#endif

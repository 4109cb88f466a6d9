/* The answer in plain words. */
#ifndef REPORT_WORDS_SUMMARY_H
#define REPORT_WORDS_SUMMARY_H

#include "analyze/compare/comparison.h"
#include "report/words/draft.h"

void draft_comparison(SummaryDraft *draft, const Comparison *comparison);

#endif

/* The summary of a review: what was not looked at, which flags changed, and then the comparison. */
#ifndef REPORT_WORDS_REVIEW_WORDS_H
#define REPORT_WORDS_REVIEW_WORDS_H

#include "analyze/compare/provenance.h"
#include "report/words/draft.h"

void draft_review(SummaryDraft *draft, const BranchScope *branch, const Comparison *comparison);

#endif

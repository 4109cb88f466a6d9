/* What `review` and --confirm add to the report on a comparison. Each part may be NULL. */
#ifndef REPORT_VIEWS_PROVENANCE_REPORT_H
#define REPORT_VIEWS_PROVENANCE_REPORT_H

#include "analyze/compare/provenance.h"
#include "report/format/document.h"
#include "report/words/draft.h"

typedef struct {
    const BranchScope *branch;
    const Confirmation *confirmation;
} Provenance;

/* Whether a review found nothing but noise. */
bool is_quiet_branch(const Provenance *provenance, const Comparison *comparison);

/* The whole page for such a review: one line, and the files that were not reviewed. */
void page_quiet_branch(Output *out, const Provenance *provenance, const Comparison *comparison);

/* The comparison's summary, with what a review adds to it, and all the notes. */
Summary summary_with(Arena *arena, const Provenance *provenance, const Comparison *comparison);

void put_provenance(DocNode *document, const Provenance *provenance, const Comparison *comparison);
void page_unreviewed(Output *out, const Provenance *provenance);
void page_confirmation(Output *out, const Provenance *provenance, const Comparison *comparison);

#endif

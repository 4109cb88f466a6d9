/* Machine code in every format: its comparison and its profile. */
#ifndef REPORT_VIEWS_SASS_REPORT_H
#define REPORT_VIEWS_SASS_REPORT_H

#include "analyze/compare/comparison.h"
#include "report/format/document.h"

/* Adds the key `sass`, if machine code was compared. */
void put_sass_diff(DocNode *document, const SassDiff *sass, uint32_t top);
void put_sass_profile(DocNode *document, const SassProfile *profile, uint32_t top);

void page_sass_changes(Output *out, const Comparison *comparison, uint32_t top);
void page_sass_patch(Output *out, const Comparison *comparison);

void write_sass_profile(Output *out, const SassProfile *profile, uint32_t top);

#endif

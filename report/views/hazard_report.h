/* Hazards, as the reports of a comparison and of a profile show them. */
#ifndef REPORT_VIEWS_HAZARD_REPORT_H
#define REPORT_VIEWS_HAZARD_REPORT_H

#include "analyze/compare/comparison.h"
#include "report/format/document.h"

/* Each puts the key `hazards`. */
void put_hazards(DocNode *document, const Comparison *comparison);
void put_profile_hazards(DocNode *document, const Profile *profile);

/* Beside causes, text gives all but the first a line. A heavy one is never cut short. */
void page_hazards(Output *out, const Comparison *comparison, bool is_brief);

/* Of an edit: B's heavy ones, or else its light ones, in full. */
void page_new_hazards(Output *out, const Comparison *comparison, bool are_heavy);

void page_profile_hazards(Output *out, const Profile *profile, uint32_t top);

#endif

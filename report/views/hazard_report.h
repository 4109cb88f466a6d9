/* Hazards, as the reports of a comparison and of a profile show them. */
#ifndef REPORT_VIEWS_HAZARD_REPORT_H
#define REPORT_VIEWS_HAZARD_REPORT_H

#include "analyze/compare/comparison.h"
#include "report/format/document.h"

/* Each puts the key `hazards`. */
void put_hazards(DocNode *document, const Comparison *comparison);
void put_profile_hazards(DocNode *document, const Profile *profile);

/* `is_brief` where causes have taken most of the screen. A heavy hazard is never cut short. */
void page_hazards(Output *out, const Comparison *comparison, bool is_brief);
void page_profile_hazards(Output *out, const Profile *profile, uint32_t top);

#endif

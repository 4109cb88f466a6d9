/* Hazards, as the documents of a comparison and of a profile hold them. Pages have finding.h. */
#ifndef REPORT_VIEWS_HAZARD_REPORT_H
#define REPORT_VIEWS_HAZARD_REPORT_H

#include "analyze/compare/comparison.h"
#include "report/format/document.h"

/* Each puts the key `hazards`. */
void put_hazards(DocNode *document, const Comparison *comparison);
void put_profile_hazards(DocNode *document, const Profile *profile);

#endif

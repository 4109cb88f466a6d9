/* The loops in a profile. */
#ifndef REPORT_VIEWS_LOOP_REPORT_H
#define REPORT_VIEWS_LOOP_REPORT_H

#include "analyze/compare/profile.h"
#include "report/format/document.h"
#include "report/format/page.h"

/* Puts the key `loops` into a function's row, if it has any. */
void put_loops(DocNode *function, const LoopProfiles *loops);

/* Those of the `top` largest functions that have any, and no more than `top` of each. Adds
 * the loop of each row to `listed`. */
Table loop_table(Output *out, const Profile *profile, uint32_t top, LoopProfiles *listed);

#endif

/* What the hazards that rest on lanes have in common: a rule for wasteful accesses, and its words.
 */
#ifndef ANALYZE_HAZARDS_LANE_WORDS_H
#define ANALYZE_HAZARDS_LANE_WORDS_H

#include "analyze/hazards/rule.h"

/* Notes the wasteful accesses to a space at `cost` for each sector or pass too many. Those of
 * unknown pattern are doubts, since they may be as bad as any. */
void note_waste(HazardSearch *search, Space space, double cost);

/* The known access on the other side that is most like it, or NULL. */
const Access *counterpart(const HazardSearch *search, const Access *access);

/* "neighbouring threads load 4 * param_3 bytes apart" */
const char *describe_distance(const HazardSearch *search, const Access *access);

/* A remark with both sides' lanes. `other` may be NULL. */
Remark remark_on_access(const HazardSearch *search, const char *text, const Access *own,
                        const Access *other);

/* The most lanes that an access sends to one address. 0 if the addresses are unknown. */
uint32_t crowd_at(const Access *access);

#endif

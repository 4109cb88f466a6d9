/* Puts what a function has gained into words. */
#ifndef ANALYZE_HAZARDS_OCCURRENCE_WORDS_H
#define ANALYZE_HAZARDS_OCCURRENCE_WORDS_H

#include "analyze/hazards/rule.h"

/* Never empty. `other` may be NULL. The weights of the evidence add up to `gained`. */
HazardEvidenceList tell_occurrences(Arena *arena, HazardId hazard, const HazardSearch *search,
                                    const HazardSearch *other, double gained);

#endif

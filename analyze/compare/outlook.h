/* Whether B is likely to be slower. */
#ifndef ANALYZE_COMPARE_OUTLOOK_H
#define ANALYZE_COMPARE_OUTLOOK_H

#include "analyze/compare/comparison.h"

/* Each value but the first has a bit for each side that is worse off. */
typedef enum { OUTLOOK_UNKNOWN, OUTLOOK_FASTER, OUTLOOK_SLOWER, OUTLOOK_MIXED } Outlook;

/* From the heavy hazards, and from a build without the optimiser. */
Outlook outlook_of(const Comparison *comparison);
const char *outlook_name(Outlook outlook);

#endif

/* Whether a cost is in the hands of a parameter that the edit has added. */
#ifndef ANALYZE_HAZARDS_NEW_PARAMETERS_H
#define ANALYZE_HAZARDS_NEW_PARAMETERS_H

#include "analyze/hazards/rule.h"

/* The name of one that sets the distance between the lanes of an access, or that alone decides
 * whether the statement runs. NULL if there is none. */
const char *deciding_parameter(const HazardSearch *search, uint32_t statement);

#endif

/* Pairs a function that became a template with the instance that has its code. */
#ifndef ANALYZE_MATCH_TEMPLATED_H
#define ANALYZE_MATCH_TEMPLATED_H

#include "analyze/match/matcher.h"

void pair_with_instances(Matcher *m);

#endif

/* Two stages of pairing, for templates that have another name or did not use to be one. */
#ifndef ANALYZE_MATCH_TEMPLATED_H
#define ANALYZE_MATCH_TEMPLATED_H

#include "analyze/match/matcher.h"

/* A function that became a template goes with the instance that has its code. */
void pair_with_instances(Matcher *m);

/* Where one instance has shown that its template was renamed, the others follow. */
void pair_renamed_instances(Matcher *m, const Analysis *const sides[SIDES]);

/* Whether two are instances for other arguments, however alike their code is. */
bool are_other_instances(Matcher *m, Single *a, Single *b);

#endif

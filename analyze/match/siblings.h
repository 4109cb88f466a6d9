/* For an instance that one side lacks, the instances of its template that both sides have. */
#ifndef ANALYZE_MATCH_SIBLINGS_H
#define ANALYZE_MATCH_SIBLINGS_H

#include "analyze/match/functions.h"

/* Sets the `siblings` of each lone function. */
void find_siblings(Arena *arena, const Analysis *const sides[SIDES], FunctionPairs *pairs);

#endif

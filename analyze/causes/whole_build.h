/* The rule that a debug build shares with one that merely had no optimiser. */
#ifndef ANALYZE_CAUSES_WHOLE_BUILD_H
#define ANALYZE_CAUSES_WHOLE_BUILD_H

#include "analyze/causes/claims.h"

/* Each does nothing unless `side` is the one that the running cause's is_build_of() holds for. */
void claim_unoptimised_function(Claims *claims, int side);
void claim_unoptimised_module(Claims *claims, int side, const char *mark);

#endif

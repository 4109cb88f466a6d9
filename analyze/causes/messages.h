/* The rule that asserts and printf share: they differ only in the function that they call. */
#ifndef ANALYZE_CAUSES_MESSAGES_H
#define ANALYZE_CAUSES_MESSAGES_H

#include "analyze/causes/claims.h"

void claim_messages(Claims *claims, int side, Owner owner, Trait trait, const char *noun);

#endif

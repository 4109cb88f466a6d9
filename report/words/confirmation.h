/* What --confirm found, in a sentence or two. */
#ifndef REPORT_WORDS_CONFIRMATION_H
#define REPORT_WORDS_CONFIRMATION_H

#include "analyze/compare/provenance.h"

/* `before` is the comparison without the edit to the flags. */
const char *describe_confirmation(Arena *arena, const Confirmation *confirmation,
                                  const Comparison *before);

/* B minus A after the edit; 0 if only noise is left. */
int64_t remaining_bytes(const Confirmation *confirmation);

#endif

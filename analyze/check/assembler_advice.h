/* What the messages of ptxas mean, and which of our own checks tell the same. */
#ifndef ANALYZE_CHECK_ASSEMBLER_ADVICE_H
#define ANALYZE_CHECK_ASSEMBLER_ADVICE_H

#include "analyze/check/check.h"

/* NULL where we have nothing to add. */
const char *advice_on(const char *diagnostic);

/* Whether that check looks for the fault that the diagnostic is about. */
bool is_topic_of(CheckId check, const char *diagnostic);

#endif

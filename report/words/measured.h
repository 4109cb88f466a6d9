/* What math operations cost on one real GPU; docs/accuracy.md has the method.
 * Each function gives one sentence that names the card, or NULL for an unmeasured operation. */
#ifndef REPORT_WORDS_MEASURED_H
#define REPORT_WORDS_MEASURED_H

#include "support/arena.h"

/* `operation` is a routine's C name, such as "sinf" or "sin", or "div", "rcp" or "sqrt".
 * A float operation is set against its fast form, a double routine against its float form.
 * "integer-div" has a speed only. */
const char *measured_speed(Arena *arena, const char *operation);
const char *measured_error(Arena *arena, const char *operation);

/* How long the two sides of a hazard's sample took. */
const char *measured_slowdown(Arena *arena, const char *hazard);

#endif

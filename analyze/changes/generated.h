/* Much of the code of a kernel from Python is the compiler's, and has no line of the user's behind
 * it: Triton's indices, buffers and waits, Numba's symbols, and variables that nothing reads. */
#ifndef ANALYZE_CHANGES_GENERATED_H
#define ANALYZE_CHANGES_GENERATED_H

#include "analyze/changes/change.h"

/* The changes as such a user should hear them. Those to the compiler's own work become one row,
 * which may be of all their kinds, so that a gate on one still fails. The result points into
 * `found`, and into the arena of `d`. */
PartChanges fold_generated_code(Arena *arena, const Difference *d, const Part *part,
                                const PartChanges *found);

#endif

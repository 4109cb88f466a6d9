/* An edit in a file that was compiled may still give no code: its template has no instance, or its
 * kernel is under an #if. The line info tells. */
#ifndef DRIVER_BRANCH_IDLE_EDITS_H
#define DRIVER_BRANCH_IDLE_EDITS_H

#include "driver/branch/review.h"
#include "driver/run.h"

/* Leaves the file unreviewed if it has such a function. */
void account_for_functions(Review *review, const FilePairs *pairs, const char *path);

#endif

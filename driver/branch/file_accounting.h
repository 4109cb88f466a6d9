/* Every changed file was compiled, was read by a file that was, cannot hold device code, or is left
 * unreviewed with the reason and the remedy. */
#ifndef DRIVER_BRANCH_FILE_ACCOUNTING_H
#define DRIVER_BRANCH_FILE_ACCOUNTING_H

#include "driver/branch/review.h"
#include "driver/run.h"

void account_for_changes(Review *review, const FilePairs *pairs);

#endif

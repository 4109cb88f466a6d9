/* Tells a renamed file from one that was removed and one that was added. git cannot do it for us,
 * because it does not look at new files until they are staged. */
#ifndef DRIVER_BRANCH_RENAMES_H
#define DRIVER_BRANCH_RENAMES_H

#include "driver/branch/review.h"

/* Two units become one if they share half their lines, or a fifth and the file's name. */
void join_renamed_units(Review *review);

#endif

/* Which sources a change touches. The compiler is asked what each reads on side B; if side A has
 * the same command, and that reading holds there too, the code is the same. */
#ifndef DRIVER_BRANCH_TOUCHED_H
#define DRIVER_BRANCH_TOUCHED_H

#include "driver/branch/review.h"

/* Gives each variant its motive. */
bool find_touched(Review *review, Error *error);

#endif

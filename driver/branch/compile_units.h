/* Compiles both sides of the sources that a change touches. */
#ifndef DRIVER_BRANCH_COMPILE_UNITS_H
#define DRIVER_BRANCH_COMPILE_UNITS_H

#include "driver/branch/review.h"
#include "driver/run.h"

/* `pairs` gets those with device code. A source that does not compile is left unreviewed; only if
 * nothing compiles at all is that an error. */
bool compile_units(Review *review, FilePairs *pairs, Error *error);

#endif

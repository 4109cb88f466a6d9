/* The CUDA sources of both sides, whether the change touches them or not. */
#ifndef DRIVER_BRANCH_UNITS_H
#define DRIVER_BRANCH_UNITS_H

#include "driver/branch/review.h"

/* Those of the build, or without one each .cu file; and changed sources that the build leaves out.
 * They are sorted by name, and have no variants yet. */
void list_units(Review *review);

#endif

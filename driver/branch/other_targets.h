/* Where nothing names a target, the compiler's default may not reach an edit under __CUDA_ARCH__.
 * The preprocessor is asked for which targets the project's lines differ. */
#ifndef DRIVER_BRANCH_OTHER_TARGETS_H
#define DRIVER_BRANCH_OTHER_TARGETS_H

#include "driver/branch/review.h"

/* Adds to the compiled variants a module for each such target. Without a database, an edit that no
 * target reaches is left unreviewed, since the project's own flags may reach it. */
bool compile_other_targets(Review *review, Error *error);

#endif

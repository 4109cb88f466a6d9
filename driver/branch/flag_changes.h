/* The flags that differ between the builds of the two sides, and the files that changed them. */
#ifndef DRIVER_BRANCH_FLAG_CHANGES_H
#define DRIVER_BRANCH_FLAG_CHANGES_H

#include "driver/branch/review.h"

/* Call it before ptxdiff adds flags of its own. A change to the flags of the linker leaves no
 * trace, so its build file is left unreviewed. One to the assembler's goes in `for_assembler`. */
void list_flag_changes(Review *review);

#endif

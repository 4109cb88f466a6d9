/* The files that differ between the two sides. */
#ifndef DRIVER_BRANCH_CHANGED_FILES_H
#define DRIVER_BRANCH_CHANGED_FILES_H

#include "driver/branch/review.h"

/* Whether the trees differ in anything but documents. This needs no snapshot. */
bool may_change_code(const Review *review);

/* Fills in `changed`, once the snapshots are laid out. Documents are left out. */
void list_changed_files(Review *review);

#endif

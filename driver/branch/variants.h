/* How each side of a source is compiled. A build may compile one source in several ways, and each
 * is compared with its counterpart: the one for the same object, or with the nearest flags. */
#ifndef DRIVER_BRANCH_VARIANTS_H
#define DRIVER_BRANCH_VARIANTS_H

#include "driver/branch/review.h"

bool plan_variants(Review *review, Error *error);

/* The flags without what tells the folders of the two sides apart. */
Flags comparable_flags(Arena *arena, const Snapshot *snapshot, const Recipe *recipe);

/* Whether both sides have the same compiler and flags. */
bool has_same_command(Arena *arena, const Variant *variant);

#endif

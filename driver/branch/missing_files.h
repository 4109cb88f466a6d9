/* Compiles, and where a file is missing tries to supply it: a configured build is asked to generate
 * it, and otherwise the base may borrow one that git does not know. */
#ifndef DRIVER_BRANCH_MISSING_FILES_H
#define DRIVER_BRANCH_MISSING_FILES_H

#include "driver/branch/review.h"

bool compile_supplying_files(Review *review, const Compilations *compilations, const char *purpose,
                             Error *error);

/* The line of a compiler's or build tool's message that says most. */
const char *first_complaint(Arena *arena, const char *failure);

bool lacks_a_file(const char *failure);

#endif

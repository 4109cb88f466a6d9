/* Changed files that act on the device code through the build: its flags, or what it generates. */
#ifndef DRIVER_BRANCH_BUILD_FILES_H
#define DRIVER_BRANCH_BUILD_FILES_H

#include "driver/branch/review.h"

/* A file of a build system, a script that calls nvcc, a response file or a wrapper. */
bool is_build_file(const Review *review, const char *path);

/* Leaves such a file unreviewed, unless each side was configured with its own version of it. */
void account_for_build_file(Review *review, const char *path);

/* Whether a build file has the file's name in it. */
bool is_named_by_build(Review *review, const char *path);

/* What to do about a file whose effect only a build of each side can show. */
const char *how_to_configure(const Review *review, const char *path);

#endif

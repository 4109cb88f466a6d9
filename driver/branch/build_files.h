/* Changed files that act on the device code through the build: its flags, or what it generates. */
#ifndef DRIVER_BRANCH_BUILD_FILES_H
#define DRIVER_BRANCH_BUILD_FILES_H

#include "driver/branch/review.h"

/* A file of a build system, a script that calls nvcc, a response file or a wrapper. */
bool is_build_file(const Review *review, const char *path);

/* Leaves such a file unreviewed, unless each side was configured with its own version of it. */
void account_for_build_file(Review *review, const char *path);

/* Whether a build file, or a script that it runs, has the file's name in it. */
bool is_named_by_build(Review *review, const char *path);

/* For where the build's commands are not known, what its files let one suspect: */
bool is_imported_by_build_file(Review *review, const char *path);
bool may_compile_other_files_as_cuda(Review *review);
bool may_force_include(Review *review, const char *path);

/* The first macro that an #if of `code` tests and that the build may define, or NULL. */
const char *macro_from_build(Review *review, Arena *arena, const char *code);

/* What to do about a file whose effect only a build of each side can show. */
const char *how_to_configure(const Review *review, const char *path);

#endif

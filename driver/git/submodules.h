/* Brings the files of submodules into the trees of a review. */
#ifndef DRIVER_GIT_SUBMODULES_H
#define DRIVER_GIT_SUBMODULES_H

#include "driver/git/tree.h"

/* Opens each that is checked out. `head` may be the working tree. One whose commit has not been
 * fetched is taken as it is checked out, and added to `unfetched`. */
bool open_submodules(Tree *working, Tree *base, Tree *head, Strings *unfetched, Error *error);

#endif

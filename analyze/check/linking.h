/* What the modules of one link define for each other. */
#ifndef ANALYZE_CHECK_LINKING_H
#define ANALYZE_CHECK_LINKING_H

#include "analyze/check/check.h"

/* Drops the unresolved symbols that another module defines, and adds those that are defined twice.
 */
void link_modules(Arena *arena, CheckedModules *modules);

#endif

/* Gives modules that ptxdiff compiled what only their source tells: the names of parameters, the
 * blocks of launches, and which lines were edited. It all comes from the preprocessor's output, so
 * no file is opened because PTX names it. */
#ifndef DRIVER_SOURCE_ANNOTATE_H
#define DRIVER_SOURCE_ANNOTATE_H

#include "driver/assembler/assembler.h"

void annotate_modules(const LoadedModule sides[SIDES]);

#endif

/* --confirm: puts a diagnosis to the test, by compiling again with other flags. */
#ifndef DRIVER_CONFIRM_CONFIRM_H
#define DRIVER_CONFIRM_CONFIRM_H

#include "analyze/compare/provenance.h"
#include "driver/compile/sources.h"

/* `comparison` is that of the sources as they are. */
bool confirm(Arena *arena, const Sources *sources, const Comparison *comparison,
             const CompileOptions *options, const Request *request, Confirmation *confirmation,
             Error *error);

#endif

/* The shape of block with which a source launches a kernel. */
#ifndef DRIVER_SOURCE_LAUNCHES_H
#define DRIVER_SOURCE_LAUNCHES_H

#include "driver/source/constant_values.h"

/* Unknown unless there is a launch, and all give the same constant. */
Extents launched_block(const OwnCode *code, const char *kernel);

/* Whether the name stands once in the code, in a header. */
bool is_only_defined_in_header(const OwnCode *code, const char *kernel);

#endif

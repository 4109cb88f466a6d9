/* Integers and dim3s whose value the source settles. In any doubt there is none. */
#ifndef DRIVER_SOURCE_CONSTANT_VALUES_H
#define DRIVER_SOURCE_CONSTANT_VALUES_H

#include "analyze/lanes/block_shape.h"
#include "driver/source/tokens.h"

/* An integer is an extent along x. */
typedef struct {
    bool is_known;
    int64_t of[AXES];
} Extents;

Extents evaluate_extents(const OwnCode *code, Tokens expression);

#endif

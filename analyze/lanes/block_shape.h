/* The shape of a thread block, which PTX seldom states. */
#ifndef ANALYZE_LANES_BLOCK_SHAPE_H
#define ANALYZE_LANES_BLOCK_SHAPE_H

#include "parser/module.h"

enum { WARP_SIZE = 32, MOST_BLOCK_THREADS = 1024, AXES = 3 };

/* A zeroed one says nothing. */
typedef struct {
    uint32_t extent[AXES]; /* all 0 if the shape is unknown */
    uint32_t most_threads; /* their product, or else the launch bound, or else 0 */
} BlockShape;

/* "256", "16x16" or "8x8x4". False for anything else, and for a block that no GPU launches. */
bool parse_block_shape(const char *text, BlockShape *shape);

/* From .reqntid, or else what the user `gave` or the launches give, if the function allows it. Else
 * from .maxntid, which limits only the product, and __launch_bounds__ puts all of it in x. */
BlockShape block_shape(const Module *module, const Function *function, BlockShape gave);

/* 0 for "%tid.x" and the stem "%tid."; -1 if it is another register. */
int register_axis(const char *name, const char *stem);

#endif

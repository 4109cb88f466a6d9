/* What one warp does in an instruction of the mma, wmma, wgmma and tcgen05 families. */
#ifndef ANALYZE_WORKLOAD_TENSOR_WORK_H
#define ANALYZE_WORKLOAD_TENSOR_WORK_H

#include "analyze/graph/graph.h"

typedef struct {
    double operations;
    double slowness;     /* of its type, against 16-bit floats */
    double shared_bytes; /* of the operands that it reads from there */
} MatrixProduct;

/* Zeroed if its shape cannot be told. `warps` are those of the block. */
MatrixProduct read_product(const Graph *graph, const Statement *instruction, uint32_t warps);

/* The bytes of a wmma.load or wmma.store. */
double fragment_bytes(const Form *form);

#endif

/* Where ldmatrix, stmatrix and the loads and stores of wmma go. A warp does these together, so one
 * lane stands for each row. */
#ifndef ANALYZE_WITNESS_MATRIX_LAYOUT_H
#define ANALYZE_WITNESS_MATRIX_LAYOUT_H

#include "analyze/witness/block_run.h"

typedef struct {
    ThreadSet threads;
    uint32_t width, alignment; /* of a row, in bytes */
} MatrixRows;

/* Makes `address` that of each lane's row. False if the layout is not known, or there is no row. */
bool matrix_rows(Run *run, const Step *step, Contents *address, MatrixRows *rows);

#endif

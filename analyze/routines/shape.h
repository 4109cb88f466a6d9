/* What stays the same about an instruction of a routine, whichever compiler inlined it: its
 * operation and its constants. Signs, rounding modes, .ftz and the order of operands do not. */
#ifndef ANALYZE_ROUTINES_SHAPE_H
#define ANALYZE_ROUTINES_SHAPE_H

#include "analyze/graph/operands.h"
#include "support/text.h"

enum { MAX_CONSTANTS = 3, OPERATION_LENGTH = 16 };

/* Stands for any constant, where a routine takes one from its caller. */
#define ANY_CONSTANT UINT64_MAX

typedef struct {
    char operation[OPERATION_LENGTH]; /* "fma.f", "cvt.id", "and"; padded with NULs */
    uint32_t count;
    uint64_t constants[MAX_CONSTANTS]; /* magnitudes, or hashes of libdevice's symbols */
} Shape;

/* The first or last operation of a routine may have been fused with one of its caller. */
typedef enum { READ_WHOLE, READ_PRODUCT, READ_SUM } ShapePart;

Shape shape_of(const Graph *graph, const Statement *instruction, ShapePart reading);
uint64_t shape_hash(Shape shape);

/* What an operand adds to a shape, if it is a literal or names a part of libdevice. */
bool shape_constant(const Module *module, const Operand *operand, bool is_float_bits,
                    uint64_t *constant);

/* Read "fma.f:3F22F983:?" and "__cudart_i2opi_f", and move `text` past them. */
Shape parse_shape(const char **text);
uint64_t parse_constant(const char **text);

/* Whether a name is that of one of libdevice's own functions or tables. */
bool is_libdevice_part(const char *name);

#endif

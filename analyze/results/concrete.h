/* What an instruction makes of numbers. */
#ifndef ANALYZE_RESULTS_CONCRETE_H
#define ANALYZE_RESULTS_CONCRETE_H

#include "parser/form.h"

enum { MOST_CONCRETE_INPUTS = 4 };

typedef enum {
    CONCRETE_UNKNOWN,
    CONCRETE_NEAR, /* the GPU may give other last bits */
    CONCRETE_EXACT,
} Concreteness;

/* For floats of 32 and 64 bits, their conversions, and the few operations on bits that values/ has
 * no rule for. Inputs and result are bits. */
Concreteness compute_concretely(const Form *form, const uint64_t inputs[MOST_CONCRETE_INPUTS],
                                uint64_t *result);

double float_from_bits(uint64_t bits, unsigned width);
uint64_t bits_from_float(double number, unsigned width);

/* IS_LESS, IS_EQUAL, IS_GREATER or IS_UNORDERED. */
Relation order_of_floats(double a, double b);

#endif

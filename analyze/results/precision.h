/* The ways in which two functions that are the same in exact arithmetic may round differently. */
#ifndef ANALYZE_RESULTS_PRECISION_H
#define ANALYZE_RESULTS_PRECISION_H

#include "analyze/match/functions.h"

typedef enum {
#define INEXACTNESS(id, opcode, modifier, name, error) INEXACT_##id,
#include "analyze/results/inexactness.def"
#undef INEXACTNESS
    INEXACTNESS_COUNT
} Inexactness;

typedef uint32_t Inexactnesses; /* a bit for each */

typedef struct {
    Inexactnesses only[SIDES]; /* what one side does, where the other does not */
    uint32_t statement[SIDES]; /* of the first operation that differs, or NONE */
} Precision;

static inline Inexactnesses inexactness_bit(Inexactness inexactness)
{
    return UINT32_C(1) << inexactness;
}

/* Those of an instruction. */
Inexactnesses inexactnesses_of(const Form *form);

/* Those of some functions. A routine at full precision counts only by its type. */
Inexactnesses inexactnesses_in(Arena *scratch, const Analysis *analysis, const Indices *functions);

/* Of what a side alone does, that which makes it less exact than the other. */
Inexactnesses losses_of(const Precision *precision, int side);

/* The only side with such losses, or NO_SIDE. */
int less_exact_side(const Precision *precision);

/* "div.full.f32", and "up to 2 ulp" or NULL. */
const char *inexactness_name(Inexactness inexactness);
const char *stated_error(Inexactness inexactness);

#endif

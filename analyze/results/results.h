/* Whether two functions store the same values. Both are executed on symbols, with all that they
 * call, and what they leave behind is compared. docs/results.md says what that proves. */
#ifndef ANALYZE_RESULTS_RESULTS_H
#define ANALYZE_RESULTS_RESULTS_H

#include "analyze/match/functions.h"
#include "analyze/results/precision.h"
#include "analyze/results/terms.h"

/* Weakest first. */
typedef enum { RESULTS_UNKNOWN, RESULTS_ROUNDING, RESULTS_SAME } Results;

/* What a proof may assume, beyond that neither side faults, races or hangs. */
enum {
    PREMISE_REAL_NUMBERS = 1 << 0,
    PREMISE_ONE_VALUE = 1 << 1,   /* two values that differ are taken as equal */
    PREMISE_NO_OVERFLOW = 1 << 2, /* of 32-bit integers that are extended or compared */
    PREMISE_NO_FAILURE = 1 << 3,  /* of an assert, or of a check that traps */
    PREMISE_NO_ALIASING = 1 << 4, /* of the pointers that a kernel is given */
    PREMISE_ARGUMENTS = 1 << 5,   /* parameters without names go together as they were paired */
};

/* A parameter, or a member of one, that only one side has. */
typedef struct {
    int side;
    uint32_t position, offset;
    bool is_float;
    int number; /* that it is taken to hold */
} LoneInput;

enum { MOST_LONE_INPUTS = 3 };

typedef struct {
    unsigned assumed;
    LoneInput fixed[MOST_LONE_INPUTS];
    uint32_t fixed_count;
} Premises;

typedef struct {
    const Analysis *sides[SIDES];
    uint32_t functions[SIDES];
    const uint32_t *parameters[SIDES]; /* the partner of each, or NONE */
    bool is_fused_alike;               /* the assembler has the same options for both */
    bool is_same_code;                 /* only targets or tables differ */
    bool is_hurried;                   /* long functions may be given up after a glance */
} Conjecture;

typedef struct {
    bool holds; /* under the premises */
    Premises premises;
    Obstacle obstacle;         /* what stopped a proof, if anything did */
    Precision precision;       /* with PREMISE_REAL_NUMBERS */
    uint32_t odd_value[SIDES]; /* with PREMISE_ONE_VALUE: statements, or NONE */
} Proof;

/* Finds the fewest premises that it can. */
Proof prove_same_results(const Conjecture *conjecture);

/* What it shows if its premises hold, but for that of real numbers. */
static inline Results conditional_results(const Proof *proof)
{
    return !proof->holds                                    ? RESULTS_UNKNOWN
           : proof->premises.assumed & PREMISE_REAL_NUMBERS ? RESULTS_ROUNDING
                                                            : RESULTS_SAME;
}

static inline Results results_of(const Proof *proof)
{
    bool has_conditions =
        proof->premises.fixed_count || proof->premises.assumed & ~(unsigned)PREMISE_REAL_NUMBERS;
    return has_conditions ? RESULTS_UNKNOWN : conditional_results(proof);
}

const char *results_name(Results results);

#endif

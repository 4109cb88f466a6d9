/* The arguments of a sample launch. Since each has one value, all tests of it agree. */
#ifndef ANALYZE_WITNESS_SAMPLE_INPUTS_H
#define ANALYZE_WITNESS_SAMPLE_INPUTS_H

#include "analyze/witness/witness.h"

typedef uint32_t InputSet; /* a bit for each of a sample's inputs, and the next two */
#define OTHER_INPUTS ((InputSet)1 << MOST_PREMISES)
#define MEMORY_INPUT ((InputSet)1 << (MOST_PREMISES + 1))

typedef enum {
    SIZES_EQUAL,    /* large, so that bounds checks pass and loops run */
    SIZES_DISTINCT, /* large too, and each flag has the value that the code tests it for */
    SIZES_SMALL,    /* within any limit that the callers keep to; the grid is still full */
    SIZES_MEDIUM,   /* loops over tiles come to their own end */
    SCENARIO_COUNT
} Scenario;

typedef struct {
    uint32_t parameter, offset; /* as in a Premise */
    Type type;
    /* What the first run has shown of it: */
    bool is_size, bounds_grid, is_equated;
    int64_t equated_with;
} SampleInput;

typedef struct {
    Scenario scenario;
    SampleInput inputs[MOST_PREMISES];
    uint32_t count;
} Sample;

/* Gives the input's value in the sample's scenario, and returns its bit. */
InputSet sample_input(Sample *sample, SampleInput input, int64_t *value);

/* For an integer that all threads load from one place. */
int64_t sample_memory(const Sample *sample, uint64_t place, Type type);

/* Learns from a comparison of something that depends on `inputs` what those are for. `constant` is
 * what it is compared with, or NULL. */
void note_comparison(Sample *sample, InputSet inputs, Relation relation, bool is_of_grid,
                     const int64_t *constant);

void add_premises(const Sample *sample, InputSet inputs, Witness *witness);

#endif

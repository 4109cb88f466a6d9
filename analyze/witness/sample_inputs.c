#include "analyze/witness/sample_inputs.h"

#include "support/hash.h"

/* All but the small one are multiples of any tile or block. */
enum { LARGE = 4096, MEDIUM = 64, SMALL = 4, STEP = 1024, DISTINCT_SIZES = 13, GRID = 2 };

static int64_t sample_size(Scenario scenario, uint64_t index, Type type)
{
    static const int64_t SIZES[] = {
        [SIZES_EQUAL] = LARGE, [SIZES_SMALL] = SMALL, [SIZES_MEDIUM] = MEDIUM};
    if (type.bits <= 8) /* most are bool */
        return scenario != SIZES_DISTINCT;
    return scenario == SIZES_DISTINCT ? LARGE + STEP * (int64_t)(1 + index % DISTINCT_SIZES)
                                      : SIZES[scenario];
}

static int64_t value_of(const Sample *sample, const SampleInput *input, uint32_t index)
{
    if (input->parameter == NONE)
        return GRID;
    if (sample->scenario == SIZES_DISTINCT && input->is_equated && !input->is_size)
        return input->equated_with;
    bool fills_grid = input->bounds_grid && sample->scenario == SIZES_SMALL;
    return sample_size(fills_grid ? SIZES_EQUAL : sample->scenario, index, input->type);
}

InputSet sample_input(Sample *sample, SampleInput input, int64_t *value)
{
    uint32_t index = 0;
    while (index < sample->count && (sample->inputs[index].parameter != input.parameter ||
                                     sample->inputs[index].offset != input.offset))
        index++;
    if (index == MOST_PREMISES) {
        *value = value_of(sample, &input, input.parameter + input.offset / 4);
        return OTHER_INPUTS;
    }
    if (index == sample->count)
        sample->inputs[sample->count++] = input;
    *value = value_of(sample, &sample->inputs[index], index);
    return (InputSet)1 << index;
}

int64_t sample_memory(const Sample *sample, uint64_t place, Type type)
{
    return sample_size(sample->scenario, hash_mix(0, place), type);
}

void note_comparison(Sample *sample, InputSet inputs, Relation relation, bool is_of_grid,
                     const int64_t *constant)
{
    bool is_flag_test = is_equality(relation) && constant && !(inputs & (inputs - 1));
    for (uint32_t i = 0; sample->scenario == SIZES_EQUAL && i < sample->count; i++) {
        SampleInput *input = &sample->inputs[i];
        if (!(inputs >> i & 1))
            continue;
        input->bounds_grid |= is_of_grid;
        input->is_size |= !is_flag_test;
        if (is_flag_test && !input->is_equated && *constant != value_of(sample, input, i)) {
            input->is_equated = true;
            input->equated_with = *constant;
        }
    }
}

void add_premises(const Sample *sample, InputSet inputs, Witness *witness)
{
    witness->depends_on_data |= (inputs & (MEMORY_INPUT | OTHER_INPUTS)) != 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        const SampleInput *input = &sample->inputs[i];
        if (inputs >> i & 1)
            witness->premises[witness->premise_count++] =
                (Premise){input->parameter, input->offset, value_of(sample, input, i),
                          is_integer(input->type), input->is_equated && !input->is_size};
    }
}

#include "analyze/workload/gpus.h"

#include "support/array.h"

enum { NEWEST_DEFAULT_TARGET = 75, USUAL_TARGET = 90 };

// clang-format off
static const Gpu GPUS[] = {
    {  0, "Tesla M40",  288,   6800,       0, 128, false},
    { 60, "P100",       732,  10600,       0,  64, true},
    { 61, "P40",        346,  12000,       0, 128, false},
    { 70, "V100",       900,  15700,  125000,  64, true},
    { 75, "T4",         320,   8100,   65000,  64, false},
    { 80, "A100",      2039,  19500,  312000,  64, true},
    { 86, "A10",        600,  31200,  125000, 128, false},
    { 89, "L40S",       864,  91600,  362000, 128, false},
    { 90, "H200",      4800,  67000,  989000, 128, true},
    {100, "B200",      7700,  75000, 2250000, 128, true},
    {103, "B300",      7700,  75000, 2250000, 128, false},
    {120, "RTX 5090",  1792, 104800,  419000, 128, false},
};
// clang-format on

const Gpu *typical_gpu(unsigned target)
{
    const Gpu *gpu = GPUS + COUNT_OF(GPUS) - 1;
    while (gpu->first_target > target)
        gpu--;
    return gpu;
}

double operations_per_byte(const Gpu *gpu, bool on_tensor_cores)
{
    return (on_tensor_cores && gpu->tensor_gigaflops ? gpu->tensor_gigaflops : gpu->gigaflops) /
           gpu->gigabytes;
}

/* Each lane does the two operations of an fma in a cycle. */
static double gigaslots(const Gpu *gpu)
{
    return gpu->gigaflops / (2 * gpu->float_lanes) * SLOTS_PER_CYCLE;
}

/* Code for one of nvcc's default targets mostly runs on something newer. */
double slots_per_byte(const Gpu *gpu)
{
    bool is_default = gpu->first_target == 0 || gpu->first_target == NEWEST_DEFAULT_TARGET;
    gpu = is_default ? typical_gpu(USUAL_TARGET) : gpu;
    return gigaslots(gpu) / gpu->gigabytes;
}

double slots_per_tensor_operation(const Gpu *gpu)
{
    return gigaslots(gpu) / MAX(gpu->tensor_gigaflops, gpu->gigaflops);
}

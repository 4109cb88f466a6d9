/* Written by tools/bench_hazards.py. Do not edit. */
static const char TIMED_ON[] = "NVIDIA H100 80GB HBM3";

static const SampleTimes TIMES[] = {
    {"atomic-loop", 5.0, 344.0},
    {"bank-conflict", 82.7, 137.2},
    {"contended-atomic", 61.0, 1846.1},
    {"divergent-branch", 62.5, 119.2},
    {"less-reuse", 2776.3, 6598.0},
    {"lost-pipelining", 102.8, 133.4},
    {"lost-tensor-cores", 230.7, 2137.1},
    {"more-synchronisation", 229.0, 311.5},
    {"occupancy", 161.2, 306.6},
    {"repeated-access", 82.6, 210.7},
    {"scalar-half", 48.2, 55.0},
    {"spills", 67.5, 616.2},
    {"strided-access", 61.5, 432.3},
};

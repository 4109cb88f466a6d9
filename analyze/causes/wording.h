/* The words that reports, lessons and docs/causes.md use for a finding. */
#ifndef ANALYZE_CAUSES_WORDING_H
#define ANALYZE_CAUSES_WORDING_H

#include "analyze/causes/fix_flags.h"
#include "analyze/facts/build.h"

typedef struct {
    const char *id;                      /* "precise-math" */
    const char *title;                   /* "Full-precision math": starts a sentence */
    const char *why;                     /* what it is */
    const char *fix;                     /* for nvcc and NVRTC */
    const char *tradeoff;                /* what the fix costs */
    const char *fix_for[PRODUCER_COUNT]; /* NULL where `fix` holds as it is */
    FixFlags nvcc, clang;                /* the same fix as flags, where flags can make it */
} Wording;

/* For `fix_for`, where only nvcc has the flag or keyword that `fix` names. */
#define NO_FLAG_FOR_IT(advice)                                                                     \
    {                                                                                              \
        [PRODUCER_LLVM] = (advice), [PRODUCER_TRITON] = (advice), [PRODUCER_NUMBA] = (advice),     \
        [PRODUCER_RUST] = (advice), [PRODUCER_JULIA] = (advice)                                    \
    }

const char *fix_for(const Wording *wording, Producer producer);

/* nvcc's flags for NVIDIA's compilers, clang's for LLVM, and none for other producers. */
FixFlags fix_flags_for(const Wording *wording, Producer producer);

#endif

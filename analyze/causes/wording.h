/* The words that reports, lessons and the docs use for a finding. */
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
    const char *fix_for[PRODUCER_COUNT]; /* see fix_for */
    FixFlags nvcc, clang;                /* the same fix as flags, where flags can make it */
    /* For the producers in Python, where `why` or `tradeoff` speaks of C++ or nvcc; else NULL. */
    const char *plain_why, *plain_tradeoff;
    bool holds_for_all; /* `fix` asks for no edit to a kernel */
} Wording;

/* For `fix_for`, where only nvcc has the flag or keyword that `fix` names. */
#define NO_FLAG_FOR_IT(advice)                                                                     \
    {                                                                                              \
        NO_FLAG_FOR_THESE(advice)                                                                  \
    }

/* The same without braces, to stand beside words for the other producers. */
#define NO_FLAG_FOR_THESE(advice)                                                                  \
    [PRODUCER_LLVM] = (advice), [PRODUCER_TRITON] = (advice), [PRODUCER_NUMBA] = (advice),         \
    [PRODUCER_RUST] = (advice), [PRODUCER_JULIA] = (advice)

/* For advice that even those can follow who write no kernels. */
#define NO_FLAG_FOR_ANYONE(advice)                                                                 \
    {                                                                                              \
        NO_FLAG_FOR_THESE(advice), [PRODUCER_CUPY] = (advice), [PRODUCER_INDUCTOR] = (advice),     \
                                   [PRODUCER_XLA] = (advice)                                       \
    }

/* A producer's own words, or else `fix`. That edits a kernel, so Inductor and XLA get a general
 * sentence in its place, unless the wording sets `holds_for_all`. */
const char *fix_for(const Wording *wording, Producer producer);
const char *why_for(const Wording *wording, Producer producer);
const char *tradeoff_of(const Wording *wording, Producer producer);

/* nvcc's flags for NVIDIA's compilers, clang's for LLVM, and none for other producers. */
FixFlags fix_flags_for(const Wording *wording, Producer producer);

#endif

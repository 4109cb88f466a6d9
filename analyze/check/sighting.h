/* A witness in words, which refers to no Module. */
#ifndef ANALYZE_CHECK_SIGHTING_H
#define ANALYZE_CHECK_SIGHTING_H

#include "analyze/facts/analysis.h"
#include "analyze/witness/witness.h"

/* One thread at one line. */
typedef struct {
    const char *thread; /* "5", or "(0, 1)" */
    Deed deed;
    uint32_t line;      /* in the PTX */
    const char *source; /* "scan.cu:71", or NULL */
    const char *place;  /* for a sentence */
} SightedThread;

typedef struct {
    WitnessKind kind;
    SightedThread threads[2];
    const char *array; /* as the source names it; NULL for a barrier and for local memory */
    int64_t offset;
    const char *block;                          /* "16x16" */
    const char *barrier_before, *barrier_after; /* places, or NULL */
    const char *lone_barrier; /* the place of one that only the other side has, or NULL */
    const char *account; /* "thread 0 writes `s` (k.cu:4) while thread 1 may still read it..." */
    const char *cause;   /* a sentence, such as on the barrier that is missing; or NULL */
    const char *assumes; /* "n is 4,096"; NULL if it holds for every launch */
} Sighting;

/* `side` is "A", "B" or NULL. */
Sighting describe_witness(Arena *arena, const Analysis *analysis, uint32_t kernel,
                          const Witness *witness, const char *side);

/* "k.cu:12", "k.cu:12 in A", or without line info "B line 210". */
const char *sighted_place(Arena *arena, const Module *module, uint32_t statement, const char *side);

/* All of it, as sentences. */
const char *sighting_message(Arena *arena, const Sighting *sighting);

/* "reads", "writes", "updates", "copies", "waits" or "passes". */
const char *deed_name(Deed deed);

#endif

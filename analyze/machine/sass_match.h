/* Which instructions of two functions' machine code are the same. */
#ifndef ANALYZE_MACHINE_SASS_MATCH_H
#define ANALYZE_MACHINE_SASS_MATCH_H

#include "analyze/machine/sass_code.h"
#include "analyze/match/functions.h"

/* Least first. */
typedef enum {
    SASS_EQUIVALENT,  /* but for addresses, padding and one renaming of the registers */
    SASS_REALLOCATED, /* the same instructions in the same order, on other registers */
    SASS_RESCHEDULED, /* the same instructions in another order */
    SASS_CHANGED,
} SassLikeness;

typedef struct {
    SassLikeness likeness;
    uint32_t *partners[SIDES]; /* by step; NONE for one that is shown as changed */
    const bool *is_in_order;   /* by step of A: its pair crosses no other that is */
    uint32_t changed[SIDES];   /* steps without a partner */
    uint32_t reordered, reallocated, respelled; /* pairs */
} SassMatch;

SassMatch match_sass(Arena *arena, const SassCode code[SIDES]);

#endif

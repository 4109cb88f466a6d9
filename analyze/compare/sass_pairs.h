/* Which functions of two sides' machine code go together. */
#ifndef ANALYZE_COMPARE_SASS_PAIRS_H
#define ANALYZE_COMPARE_SASS_PAIRS_H

#include "analyze/facts/request.h"
#include "analyze/machine/sass_code.h"
#include "analyze/match/functions.h"

/* A function, and what decodes its listing. */
typedef struct {
    SassDecoder *decoder;
    const SassFunction *function; /* NULL on a side that lacks it */
} SassEntry;

typedef ARRAY(SassEntry) SassEntries;

typedef struct {
    SassEntry sides[SIDES];
} SassPair;

typedef ARRAY(SassPair) SassPairs;

/* Adds the functions of a listing that --arch, --function and --pair select for a side. */
void select_sass(Arena *arena, const SassListing *listing, const Request *request, int side,
                 SassEntries *entries);

/* Each function is in exactly one pair. */
SassPairs pair_sass(Arena *arena, const SassEntries entries[SIDES]);

#endif

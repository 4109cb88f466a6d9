/* What the stages of function pairing share: the functions that still lack a partner, and two ways
 * to give them one. Both treat the sides alike, so that swapping the files gives the same pairs. */
#ifndef ANALYZE_MATCH_MATCHER_H
#define ANALYZE_MATCH_MATCHER_H

#include "analyze/match/functions.h"
#include "analyze/match/likeness.h"
#include "support/map.h"

/* A function without a partner. */
typedef struct {
    const Analysis *analysis;
    const Function *function;
    uint32_t index; /* of the function */
    bool is_paired; /* it leaves the list when the stage ends */
    /* Filled in on first use: */
    const char *demangled;
    const Bag *bag;
} Single;

typedef struct {
    Arena *arena, scratch;
    ARRAY(Single) singles[SIDES]; /* in the order of their module */
    FunctionPairs pairs;
    Map renamed; /* from a template's name to the first pair that renames it */
} Matcher;

const char *single_name(const Single *single);
const char *single_demangled(Matcher *m, Single *single);
const Bag *single_bag(Matcher *m, Single *single);

/* Whether it is the user's, and not out of libdevice. */
bool is_own_function(const Single *single);

/* Whether a source has a function of that demangled name, be it compiled or inlined away. */
bool source_has_function(Arena *arena, const Analysis *analysis, const char *demangled);

void pair_singles(Matcher *m, Single *a, Single *b);

/* A key of 0 takes a function out of the stage. */
typedef uint64_t KeyFunction(Matcher *m, Single *single);

/* Pairs the functions whose key is unique on both sides. */
void pair_by_key(Matcher *m, KeyFunction *key_of);

/* A possible pair. Neither measure may depend on which side is which. */
typedef struct {
    Single *singles[SIDES];
    uint32_t name_likeness, body_likeness; /* the first decides before the second */
} Offer;

typedef ARRAY(Offer) Offers;

/* Takes the best offer, then the best of those that are still open, and so on. */
void pair_by_offers(Matcher *m, Offers *offers);

#endif

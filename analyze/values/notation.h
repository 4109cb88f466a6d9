/* The one printer of values. It writes them much as C would have them, and "..." for what lies too
 * deep or is not known. */
#ifndef ANALYZE_VALUES_NOTATION_H
#define ANALYZE_VALUES_NOTATION_H

#include "analyze/values/value.h"

enum { MOST_ABRIDGED = 3 };

/* The shapes of the parts that are written `v`, `w` and `u`; 0 for none. */
typedef struct {
    uint64_t shapes[MOST_ABRIDGED];
} Abridgements;

typedef struct {
    Arena *arena;
    Abridgements abridged;
    int64_t carried[4]; /* the numbers of those in the latest value */
    uint32_t carried_count;
    /* The names that were used, and that a sentence has to define: */
    uint32_t counters; /* a bit for each depth of loop */
    uint32_t most_carried;
    uint32_t letters; /* a bit for each abridgement */
    bool has_iteration;
    uint32_t taken, avoided; /* by letter: those of parameters that were written, and not to use */
} Notation;

enum { FULL_DEPTH = 8 };

const char *write_value(Notation *notation, const Value *value, int depth);

const char *abridgement_name(const Notation *notation, uint32_t index);

/* "i" for an outermost loop, and "j" for one inside it. */
const char *counter_name(const Notation *notation, uint32_t depth);

#endif
